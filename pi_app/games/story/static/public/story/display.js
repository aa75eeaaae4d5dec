// What the shared screen shows in any story game: the gathering, the present instruction and the keepsake's code.
import { html } from "../ui.js";
import { Bead } from "./story.js";

/**
 * `StoryView` and its parts, from games/story/views.py.
 * @typedef {{aloud?: string, cost?: string, example?: string}} Lesson
 * @typedef {{lesson: Lesson | null}} Tale
 * @typedef {{tale: Tale | null, gathering: number[], names: Record<number, string>, premise: string[],
 *   sizes: number[]}} View
 */

/** @param {{view: View, title: string}} props */
function Gathering({ view: { gathering, names, premise, sizes }, title }) {
  const ready = sizes.includes(gathering.length);
  const steps = [
    gathering.length < Math.max(...sizes) && "To play, pick Join at your own seat, then Sit down.",
    gathering.some((seat) => !names[seat]) && "Type your name on your phone.",
    ready ? "When everyone is here, anyone picks Begin." : `It takes at least ${sizes[0]} players.`,
  ];
  return html`<main class="gathering">
    <h1>${title}</h1>
    <div class="premise">${premise.map((sentence) => html`<p>${sentence}</p>`)}</div>
    <h2>Who is playing?</h2>
    <ul>
      ${gathering.map(
        (seat) => html`<li key=${seat} class="who"><${Bead} seat=${seat} />${names[seat] ?? `Seat ${seat}`}</li>`,
      )}
    </ul>
    <p class="instruction" role="status">${steps.filter(Boolean).join(" ")}</p>
  </main>`;
}

/**
 * A game's display: `Game` is drawn, with a `tale`, unless players are gathering for the next.
 * @param {(props: {tale: Tale, title: string}) => unknown} Game
 */
export const storyDisplay =
  (Game) =>
  /** @param {{view: View, title: string}} props */
  ({ view, title }) =>
    view.gathering.length
      ? html`<${Gathering} view=${view} title=${title} />`
      : view.tale && html`<${Game} tale=${view.tale} title=${title} />`;

/**
 * The lesson for whoever is up. With the teaching off there is none, and the headline alone says who must do what.
 * @param {{tale: Tale}} props
 */
export const Instruction = ({ tale: { lesson } }) =>
  lesson?.aloud &&
  html`<section class="instruction" aria-label="What to do">
    <p>${lesson.aloud}</p>
    <p class="quiet">
      ${lesson.example && html`<i>For example: ${lesson.example}</i> `}
      ${lesson.cost && html`<span><b>Cost:</b> ${lesson.cost}</span>`}
    </p>
  </section>`;

/** @param {{address: string, name: string}} props `name` is the game's word for its keepsake. */
export const KeepsakeCode = ({ address, name }) =>
  html`<section class="keepsake-code">
    <img src="${address}.svg" alt="QR code for the ${name}" />
    <div class="stack">
      <p>Scan this to keep the ${name} of your game.</p>
      <a class="button" href="${address}?back=${location.pathname}">Read the ${name}</a>
    </div>
  </section>`;
