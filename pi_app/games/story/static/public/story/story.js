// What the story games' shared screens and sheets have in common. A `tale` is the game on the table.
import { addStylesheet, html } from "../ui.js";

addStylesheet("/static/public/story/story.css");

// Light enough to carry dark text, and to be read on the dark page.
const COLOURS = ["#f2a65a", "#7cc6f2", "#9bd67d", "#f296b8", "#c4a7f5", "#f0dc6e", "#6fdccb", "#d9c3ad"];

// Someone who gave up a seat to a newcomer has an id that ends in its number.
const seatOf = (player) => player % 10;

export const seatColour = (seat) => COLOURS[seatOf(seat) - 1];
export const nameOf = (tale, seat) => tale.names[seat] ?? `Player ${seat}`;
export const say = (tale, label) => tale.words[label] || label;

// A player's mark. It carries their seat's number, so that colour is never the only sign.
export const Bead = ({ seat }) => html`<span class="bead" style=${{ background: seatColour(seat) }}>${seatOf(seat)}</span>`;

export const Who = ({ tale, seat }) => html`<span class="who"><${Bead} seat=${seat} />${nameOf(tale, seat)}</span>`;

export const UndoQuestion = ({ tale }) =>
  tale.last_move?.asked_by &&
  html`<p class="undo-question" role="status">
    ${nameOf(tale, tale.last_move.asked_by)} asks to undo “${tale.last_move.summary}”. A second seat must agree.
  </p>`;

// A game's module exports `ofTale(Part)`: `Part` is drawn, with a `tale`, only while there is one.
// A seat that is waiting to start the next game no longer shows the last.
export const ofTale = (Part) => (props) =>
  props.view.tale && !props.view.gathering.includes(props.view.seat)
    ? html`<${Part} ...${props} tale=${props.view.tale} />`
    : null;
