// A player's own page, which their pass opens: a seat or their place in the queue, and what their character has.
import { StaleBanner, useLive } from "../live.js";
import { Swatch } from "../map.js";
import { Countdown } from "../queue.js";
import { html, mount, plural } from "../ui.js";
import { Seating } from "./seating.js";

/**
 * `CharacterView` and its parts, from games/attunement/character_view.py.
 * @typedef {Record<string, number>} Amounts
 * @typedef {{at: number, text: string, result: string | null, drachma: number, credit: number, blood: number,
 *   quintessence: Amounts}} Line
 * @typedef {{name: string, skills: {concept: string, look: object, sensation: string}[], rests_until: number | null,
 *   road_used: boolean | null, credit: number, spent: number, rewards: Amounts,
 *   owed: {drachma: number, quintessence: Amounts}, lines: Line[], earlier_lines: number, seat: number | null,
 *   place: number | null, lost: "idle" | "passed_over" | null, paused: boolean, wheel_started: boolean}} Character
 */

// A key that is nobody's gets the sign-in page, which says that the code is out of date.
const PASS_ENDED = "/signin?key=";

/** Those on one side of 0, as in "2 drachma, 6 Fire". @param {Amounts} amounts */
const inWords = (amounts, sign = 1) =>
  Object.entries(amounts)
    .filter(([, amount]) => amount * sign > 0)
    .map(([what, amount]) => `${Math.abs(amount).toLocaleString("en")} ${what}`)
    .join(", ");

/** @param {number} seconds */
function ago(seconds) {
  const minutes = Math.floor(seconds / 60);
  return minutes < 1 ? "just now" : minutes < 90 ? `${minutes} min ago` : `${Math.round(minutes / 60)} h ago`;
}

/** @param {{character: Character, now: () => number}} props */
function Standing({ character, now }) {
  const { rests_until: rested, road_used: roadUsed } = character;
  const owed = { drachma: character.owed.drachma, ...character.owed.quintessence };
  const rows = {
    Credit: `${character.credit} drachma`,
    Spent: `${character.spent} drachma`,
    Rewards: inWords(character.rewards) || "None yet",
    "Owed to you": inWords(owed),
    "You owe": inWords(owed, -1),
    Oscillation: rested !== null && (rested > now() ? html`Rest for <${Countdown} until=${rested} now=${now} />` : "Ready"),
    Road: roadUsed !== null && (roadUsed ? "Used" : "Not used yet"),
  };
  return html`<dl class="panel standing">
    ${Object.entries(rows).map(([name, value]) => value && html`<dt>${name}</dt><dd>${value}</dd>`)}
  </dl>`;
}

/** @param {{line: Line, now: number}} props */
function LedgerLine({ line, now }) {
  const gained = { drachma: -line.drachma, blood: -line.blood, ...line.quintessence };
  const effects = [
    inWords(gained, -1) && `${line.drachma > 0 || line.blood ? "Cost" : "Gave back"} ${inWords(gained, -1)}`,
    inWords(gained) && `Gained ${inWords(gained)}`,
    line.credit && `${Math.abs(line.credit)} drachma ${line.credit > 0 ? "added" : "taken off"}`,
    ago(now - line.at),
  ];
  return html`<li class=${line.result}>
    <strong>${line.result && (line.result === "success" ? "Success: " : "Failure: ")}${line.text}</strong>
    <span class="quiet">${effects.filter(Boolean).join(" · ")}</span>
  </li>`;
}

function OwnPage() {
  const { data, stale, now } = useLive("/api/player/live", { turnedAwayTo: PASS_ENDED });
  if (!data) return html`<${StaleBanner} stale=${stale} />`;
  /** @type {{character: Character, queue: import("../queue.js").Queue}} */
  const { character, queue } = data;
  return html`<${StaleBanner} stale=${stale} />
    <main class="narrow stack own">
      <h1>${character.name}</h1>
      <${Seating} character=${character} queue=${queue} stale=${stale} now=${now} />
      <${Standing} character=${character} now=${now} />
      <h2>Skills</h2>
      ${character.skills.map(
        ({ concept, look, sensation }) => html`<article class="panel" key=${concept}>
          <strong class="row"><${Swatch} look=${look} /> ${concept}</strong>
          <p class="spoken">${sensation}</p>
        </article>`,
      )}
      ${!character.skills.length && html`<p class="quiet">You cannot attune yet.</p>`}
      ${character.lines.length > 0 &&
      html`<h2>Ledger</h2>
        <ol class="ledger">${character.lines.map((line) => html`<${LedgerLine} line=${line} now=${now()} />`)}</ol>`}
      ${character.earlier_lines > 0 && html`<p class="quiet">A ref can show you ${plural(character.earlier_lines, "earlier line")}.</p>`}
      <a class="button plain" href="/display">See the table</a>
    </main>`;
}

mount(OwnPage);
