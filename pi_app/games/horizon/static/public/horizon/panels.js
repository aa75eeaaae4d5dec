// The panels that the shared screen and a player's sheet both show.
import { nameOf, say, Who } from "../story/story.js";
import { html, plural } from "../ui.js";
import { Heap, Roll, sum } from "./dice.js";

const VENTURES = { discovery: "Discovery", exploitation: "Exploitation", way_home: "The way home" };

export const journalOf = (tale) => `/public/horizon/journal/${tale.number}`;
export const memberAt = (tale, seat) => tale.play.crew.find((member) => member.seat === seat);
export const spoken = (names) => new Intl.ListFormat("en-GB").format(names);

export function World({ tale, world }) {
  const building = tale.play.step === "worlds";
  const shown = tale.play.statements.filter((each) => each.world === world && (building || each.standing === "ratified"));
  return html`<section class="world panel stack" aria-label="The ${world} World">
    <h2>${world === "old" ? "The Old World" : "The New World"}</h2>
    ${shown.map(
      ({ label, author, standing }) => html`<p key=${label} class=${building ? standing : ""}>
        <span class="spoken">${say(tale, label)}</span>
        ${building && html` <small>${nameOf(tale, author)}, ${standing === "open" ? "not yet ratified" : standing}</small>`}
      </p>`,
    )}
    ${!shown.length && html`<p class="quiet">${world === "old" ? "What is true at home?" : "What do the rumours say?"}</p>`}
  </section>`;
}

export function Supplies({ tale }) {
  const { supplies, stocked, could_be_last: low, step } = tale.play;
  if (!stocked || tale.over) return null;
  const warning = step === "narrate" ? "The next turn could be the last." : "They are nearly gone.";
  return html`<section class="supplies panel stack" aria-label="Supplies">
    <h3>Supplies: ${supplies.length} of ${stocked}</h3>
    <${Heap} dice=${supplies} />
    ${low && html`<p class="error">${warning}</p>`}
    ${!supplies.length && html`<p class="error">The last die is drawn.</p>`}
  </section>`;
}

function notes(tale, { seat, tag, claim, for_colony, returning, roll = [] }) {
  const cited = roll.flatMap(({ die }) => (die.cites ? [say(tale, die.cites)] : []));
  const about = claim?.about ? `, about ${say(tale, claim.about)}` : "";
  return [
    tag && tag !== "other" && `a ${tag}`,
    claim && `claims as ${memberAt(tale, seat).character.role}${about}`,
    for_colony && "for the colony",
    returning && `aboard: ${spoken(returning.map((each) => nameOf(tale, each)))}`,
    cited.length && `cites ${spoken(cited)}`,
    roll.some(({ entered }) => entered) && "real dice",
  ].filter(Boolean);
}

function Part({ tale, part, subject }) {
  const verdict = { true: "accepted", false: "rejected" }[part.accepted];
  const sign = { accepted: "+", rejected: "−" }[verdict] ?? "";
  return html`<li class="part ${verdict ?? ""}">
    <div class="row"><${Who} tale=${tale} seat=${part.seat} /><b>${part.roll ? sign + sum(part.roll) : "…"}</b></div>
    ${part.roll && html`<${Roll} roll=${part.roll} />`}
    ${part.label !== subject && html`<p class="spoken">${say(tale, part.label)}</p>`}
    <small>${[verdict, ...notes(tale, part)].filter(Boolean).join(" · ")}</small>
  </li>`;
}

export function Turn({ tale }) {
  const { turn, total } = tale.play;
  if (!turn) return null;
  const verdict = { true: "stands", false: "fails" }[turn.succeeded];
  const rollOff = turn.roll_offs.at(-1);
  return html`<section class="turn panel stack" aria-label="This turn">
    <header class="row">
      <h3 class="grow">${turn.number === 1 ? "Landfall" : `Turn ${turn.number} · ${VENTURES[turn.venture]}`}</h3>
      ${turn.parts[0].roll &&
      html`<p class="total ${verdict ?? ""}"><small>${verdict ? `It ${verdict}` : "So far"}</small> <b>${total}</b></p>`}
    </header>
    <h2>${say(tale, turn.subject)}</h2>
    <ul>
      ${turn.parts.map((part) => html`<${Part} key=${part.label} tale=${tale} part=${part} subject=${turn.subject} />`)}
    </ul>
    ${rollOff &&
    html`<p class="row wrap">
      <span class="quiet">Roll-off:</span>
      ${rollOff.tied.map(
        (seat) => html`<${Who} tale=${tale} seat=${seat} /><${Roll} roll=${rollOff.rolls[seat] ?? []} />`,
      )}
    </p>`}
  </section>`;
}

export const ScoreItems = ({ score }) =>
  html`<table class="score">
    ${score.items.map(
      ({ rule, each, discoveries, points }) => html`<tr>
        <td>${rule}</td>
        <td class="quiet">${discoveries.length} × ${each}</td>
        <td>${points}</td>
      </tr>`,
    )}
  </table>`;

export const points = (score) => plural(score.total, "point");
