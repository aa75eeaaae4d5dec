// All that a ref who is coming on shift needs to know, on one page.
import { html, plural } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Group, useTicking } from "../controls.js";
import { Notes } from "../notes.js";
import { CONSEQUENCES, amounts, minutesUntil, owedOn } from "../words.js";

/** @typedef {ReturnType<typeof useTable>} Table */
/** @typedef {(string | false | null)[]} Lines */

/** @param {Record<string, any>} record */
const entries = (record) => Object.entries(record);

/** @param {Table} table @returns {Lines} */
function trouble({ doc, view }) {
  /** @type {{name: string, status: string, detail: string}[]} */
  const devices = doc.health;
  const unanswered = entries(doc.alerts).filter(([, alert]) => alert.settled == null).length;
  return [
    doc.trouble,
    ...devices.map(({ name, status, detail }) => status === "trouble" && `${name}: ${detail}`),
    unanswered > 0 && `GameOps has not answered ${plural(unanswered, "alert")}.`,
    view.low_stock.length > 0 && `Running low: ${view.low_stock.join(", ")}.`,
  ];
}

/** @param {any} card */
const cardLine = (card) => [card.title, owedOn(card), card.ref && `With ${card.ref}`].filter(Boolean).join(". ");

/** @param {{city: string, seen: string | null, wanted: string | null}} chore */
const choreLine = ({ city, seen, wanted }) =>
  `${city}: ${[seen && `peel ${seen}`, wanted && `place ${wanted}`].filter(Boolean).join(", ")}`;

/** @param {Table} table @returns {Lines} */
function seats({ view }) {
  const sitters = entries(view.seated).map(([seat, name]) => {
    const stake = view.stakes[seat];
    return `Seat ${seat}: ${name}${stake ? `, staked ${stake.concept} on ${stake.city ?? "no city yet"}` : ""}`;
  });
  return [...sitters, view.queue.length > 0 && `${view.queue.length} in the queue. ${view.queue[0]} is next`];
}

/** @param {Table} table @returns {Lines} */
function timers({ view, now }) {
  /** @type {{level: number, city: string | null, character: string | null, until: number | null}[]} */
  const boosts = view.boosts;
  const left = (/** @type {number | null} */ until) => (until ? `${minutesUntil(until, now())} min left` : "with no end");
  return [
    ...boosts.map(({ level, city, character, until }) => `Boost ${level} on ${city ?? character ?? "the table"}, ${left(until)}`),
    ...entries(view.characters).map(([name, { rests_until }]) => rests_until > now() && `${name} is resting, ${left(rests_until)}`),
  ];
}

/** @param {Table} table @returns {Lines} */
function money({ view }) {
  /** @type {{character: string | null, drachma: number, quintessence: Record<string, number>}[]} */
  const debts = view.debts;
  const holders = entries(view.characters).filter(([, { credit }]) => credit > 0);
  const total = holders.reduce((sum, [, { credit }]) => sum + credit, 0);
  return [
    total > 0 && `${total} drachma of credit: ${holders.map(([name, { credit }]) => `${name} ${credit}`).join(", ")}`,
    ...debts.flatMap((debt) => [
      amounts(debt, 1) && `${debt.character ?? "Someone"} is owed ${amounts(debt, 1)}`,
      amounts(debt, -1) && `${debt.character ?? "Someone"} owes ${amounts(debt, -1)}`,
    ]),
  ];
}

export function Handover() {
  const table = useTable();
  const { doc, view } = table;
  useTicking();
  /** @type {(keyof typeof CONSEQUENCES)[]} */
  const next = view.next_failure;
  /** @type {Record<string, Lines>} */
  const parts = {
    Trouble: trouble(table),
    "Open cards": view.cards.map(cardLine),
    Proposals: doc.proposals.map((/** @type {any} */ { id, sighting, choices }) => {
      const { concept, city } = sighting ?? choices[0];
      return `${concept} on ${city}${doc.handlers[id] ? `. With ${doc.handlers[id]}` : ""}`;
    }),
    Chores: doc.chores.map(choreLine),
    "Boosts and rests": timers(table),
    "Credit and debts": money(table),
    Seats: seats(table),
  };
  const sections = Object.entries(parts).map(([title, lines]) => ({ title, lines: lines.filter(Boolean) }));
  const empty = sections.filter(({ lines }) => !lines.length).map(({ title }) => title.toLowerCase());
  return html`<section class="panel stack">
      <h2>Streak ${view.streak}${view.paused && ", and play is paused"}${view.wheel_started && ", and the Wheel has started"}</h2>
      <p class="quiet">Next failure: ${next.map((name) => CONSEQUENCES[name].order).join(" ") || "only the mover feels it."}</p>
    </section>
    <${Notes} all />
    ${sections.map(
      ({ title, lines }) =>
        lines.length > 0 && html`<${Group} title=${title}><ul class="facts">${lines.map((line) => html`<li>${line}</li>`)}</ul><//>`,
    )}
    ${empty.length > 0 && html`<p class="quiet">Nothing to report: ${empty.join("; ")}.</p>`}`;
}
