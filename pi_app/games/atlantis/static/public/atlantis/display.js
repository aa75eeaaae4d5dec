// The shared screen: the island, the conflict, the crew, and whom the table is waiting for.
import { Instruction, KeepsakeCode, storyDisplay } from "../story/display.js";
import { Fitted } from "../story/fitted.js";
import { Bead, UndoQuestion, Who, nameOf, say } from "../story/story.js";
import { addStylesheet, html, plural } from "../ui.js";
import { Conflict, Island, IslandKey, chronicleAddress, names } from "./parts.js";

addStylesheet("/static/public/atlantis/display.css", "atlantis");

const ROOMY = 3;
const PROPOSALS = { drift: "drift to a new island", end: "end the voyage" };

function headline(tale) {
  const { voyage, doing } = tale.play;
  if (tale.over) return voyage.arrived.length ? `${names(tale, voyage.arrived)} reached Atlantis` : "The voyage is over";
  const proposal = voyage.vote ? `: ${PROPOSALS[voyage.vote.way]}?` : "";
  const who = tale.up.length > ROOMY && tale.up.length === voyage.crew.length ? "Everyone" : names(tale, tale.up);
  return `${who} to ${doing}${proposal}`;
}

function Course({ play }) {
  const { unlocks } = play.voyage;
  const underSail = play.atlantis_open ? "Atlantis is within reach" : `Quarter ${unlocks + 1} of 4`;
  return html`<div class="course">
    <span>${play.ended ? "The voyage has ended" : underSail}</span>
    <progress value=${play.progress} aria-label="The way to Atlantis" />
  </div>`;
}

function Sailor({ tale, seat }) {
  const { voyage, points } = tale.play;
  const { corners, log } = voyage.sheets[seat];
  // As they lie on the sheet, where the corners run clockwise.
  const laidOut = [1, 2, 4, 3].map((corner) => corners[corner]).filter(Boolean);
  return html`<li class="sailor ${tale.up.includes(seat) ? "up" : ""}" data-seat=${seat}>
    <p class="row">
      <${Bead} seat=${seat} />
      <span class="quiet">${plural(points[seat], "point")}</span>
      ${seat === voyage.captain && html`<span class="captain">Captain</span>`}
    </p>
    <p class="who">${nameOf(tale, seat)}</p>
    <div class="corners">
      ${laidOut.map(
        ({ label, value, transformed }) =>
          html`<span class=${transformed ? "transformed" : ""}><span>${say(tale, label)}</span>${value > 0 && `+${value}`}</span>`,
      )}
    </div>
    ${log.length > 0 && html`<p class="quiet">Log: ${say(tale, log.at(-1).label)}</p>`}
  </li>`;
}

function Epilogues({ tale }) {
  const { arrived } = tale.play.voyage;
  const told = Object.keys(tale.words).filter((label) => label.startsWith("Epilogue"));
  return html`<section class="stack">
    ${told.length > 0 && html`<h3>Epilogues, latest first</h3>`}
    ${told.reverse().map((label) => {
      const seat = tale.owners[label];
      return html`<article class="panel" key=${label}>
        <p><${Who} tale=${tale} seat=${seat} /> <span class="quiet">${arrived.includes(seat) ? "in Atlantis" : "never arrives"}</span></p>
        <p class="spoken">${say(tale, label)}</p>
      </article>`;
    })}
  </section>`;
}

function Lull({ tale }) {
  const about = tale.teaching ? (tale.lesson?.about ?? []) : [];
  return html`<p class="spoken">${nameOf(tale, tale.play.voyage.captain)} is Captain.</p>
    ${about.map((paragraph) => html`<p class="quiet">${paragraph}</p>`)}`;
}

function VoyageDisplay({ tale, title }) {
  const { ended, undecided, voyage, standings } = tale.play;
  const Story = ended ? Epilogues : undecided || voyage.verdict ? Conflict : Lull;
  return html`<main class="story-display voyage ${standings.length > ROOMY && !ended ? "crowded" : ""}">
    <header>
      <h1>${title}</h1>
      <p class="headline" aria-live="polite">${headline(tale)}</p>
      <${Course} play=${tale.play} />
      <${UndoQuestion} tale=${tale} />
    </header>
    <${Instruction} tale=${tale} />
    <div class="chart">
      <${Island} tale=${tale} />${!ended && html`<${IslandKey} />`}
      ${tale.over && html`<${KeepsakeCode} address=${chronicleAddress(tale)} name="chronicle" />`}
    </div>
    <${Fitted} name="story" label="The story">
      ${tale.play.becalmed && html`<p class="panel">Becalmed. Play on, or all agree to drift or to end.</p>`}
      <${Story} tale=${tale} />
      ${!tale.over && tale.last_move && html`<p class="quiet last-move">Last move: ${tale.last_move.summary}</p>`}
    <//>
    <ul class="crew">${voyage.crew.map((seat) => html`<${Sailor} key=${seat} tale=${tale} seat=${seat} />`)}</ul>
  </main>`;
}

export default storyDisplay(VoyageDisplay);
