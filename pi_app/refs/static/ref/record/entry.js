// One entry of the history: what was entered, what became of it, and the ways to put it right.
import { get } from "../../public/api.js";
import { html, plural } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Send } from "../controls.js";
import { CardLines } from "../play/cards.js";
import { Waiting, useAnswer } from "./answers.js";
import { Why, transfersOf } from "./card.js";
import { Sheet, SheetButton, useSheets } from "./navigation.js";
import { giveBack } from "./paper.js";
import { besideUtc, dayAndTime, joined, verdictInWords } from "./wording.js";

/** @import {Entry, LineVerdict, Mark} from "./answers.js" */

/** @type {Record<string, string>} */
const MARKS = {
  undone: "Undone",
  inserted: "Inserted",
  amended: "Amended",
  voided: "Voided",
  restored: "Restored",
  rejudged: "Judged again",
  dropped: "Dropped",
};

/** @param {Entry} entry */
function standing({ now, outcome, undone }) {
  const [voided, dropped] = [now?.command === null, now?.outcome.result === "refused"];
  const inForce = !(undone || voided || dropped);
  return { voided, dropped, inForce, outcome: inForce && now ? now.outcome : outcome };
}

/** @param {Entry} entry */
export function lookOf(entry) {
  const { inForce, outcome } = standing(entry);
  return inForce ? outcome.result : "undone";
}

/** @param {{entry: Entry, zone: string}} props */
export function EntryTitle({ entry, zone }) {
  const { outcome } = standing(entry);
  const tags = [...new Set(entry.marks.map(({ mark }) => MARKS[mark])), ...(entry.redone ? ["Redone"] : [])];
  const facts = [`#${entry.seq}`, besideUtc(entry.wall, zone), outcome.result !== "done" && outcome.result, entry.by];
  return html`<strong>${outcome.summary}</strong>
    <span class="quiet">${tags.map((tag) => html`<b class="tag">${tag}</b> `)}${joined(facts)}</span>`;
}

/** @param {{mark: Mark, zone: string}} props */
const Marked = ({ mark, zone }) => html`<div class="change">
  <p>
    ${MARKS[mark.mark]} by ${mark.by}${mark.verdicts_kept && ", keeping the verdicts"}${mark.reason && `: “${mark.reason}”`}
    ${" "}<span class="quiet">${joined([`#${mark.seq}`, mark.wall && dayAndTime(mark.wall, zone)])}</span>
  </p>
  ${mark.was && html`<p class="quiet">Was: ${mark.was}</p><p class="quiet">Became: ${mark.now}</p>`}
</div>`;

/** It is judged as things stand now, so the ref sees that first. @param {{seq: number}} props */
function Redo({ seq }) {
  const { request, ask, act, open, latestSeq } = useTable();
  async function redo() {
    const command = { do: "redo", target: seq, since: latestSeq() };
    const outcome = await request("/api/preview", command);
    if (!outcome) return;
    const text = joined([
      outcome.summary,
      outcome.cost > 0 && verdictInWords(outcome),
      outcome.cleared.length > 0 && `clears ${outcome.cleared.join(", ")}`,
      outcome.changed?.length > 0 && `changes ${plural(outcome.changed.length, "later verdict")}`,
    ]);
    if ((await ask({ title: "Redo this?", text, yes: "Redo" })) && (await act(command))) open("Play");
  }
  return html`<${Send} onClick=${redo}>Redo<//>`;
}

/** Verdicts that an amendment judged again go back only if they are judged again. @param {number} seq @param {string} reason */
const reversal = (seq, reason, keepFirst = false) => ({ name: "void", seq, verb: "Reverse", reason, keepFirst });

/** @param {{entry: Entry}} props */
function Fixes({ entry }) {
  const { latestSeq } = useTable();
  const { show } = useSheets();
  const { seq, command, marks, follows } = entry;
  if (entry.undoes) return html`<${Redo} seq=${entry.undoes} />`;
  if (entry.undone) {
    const editList = () => (giveBack(entry, latestSeq()), show({ name: "paper" }));
    if (entry.redone) return null;
    return html`<${Redo} seq=${seq} />${command.do === "batch" && html`<button onClick=${editList}>Edit the list</button>`}`;
  }
  if (standing(entry).voided) {
    const voiding = marks.filter(({ mark }) => mark === "voided").slice(-1)[0];
    return html`<${SheetButton} to=${reversal(voiding.seq, "It did happen", voiding.verdicts_kept)}>Bring it back<//>`;
  }
  const inserting = html`${!entry.inserted &&
    html`<${SheetButton} class="plain" to=${{ name: "insert", after: follows, title: `Insert before #${seq}` }}>Insert before<//>`}
    <${SheetButton} class="plain" to=${{ name: "insert", after: seq, title: `Insert after #${seq}` }}>Insert after<//>`;
  if (command.do === "amend") {
    return html`${entry.amends?.map((amended) => html`<${SheetButton} to=${{ name: "entry", seq: amended }}>See #${amended}<//>`)}
      <${SheetButton} to=${reversal(seq, "It was right before", command.keep_verdicts)}>Reverse<//>`;
  }
  return html`<${SheetButton} to=${{ name: "amend", seq }}>Amend<//>
    <${SheetButton} to=${{ name: "void", seq, verb: "Void", reason: "Never happened" }}>Void<//>
    ${inserting}`;
}

/** @param {{entry: Entry, zone: string}} props */
export function EntryBody({ entry, zone }) {
  const { view } = useTable();
  const { outcome, inForce } = standing(entry);
  const { card, summary } = entry.outcome;
  const open = view.cards.find((/** @type {{seq: number}} */ each) => each.seq === entry.seq);
  /** @type {LineVerdict[]} */
  const lines = (entry.now && inForce && outcome.moves) || [];
  return html`<div class="stack entry-body">
    <div class="choices fixes">
      <${Fixes} entry=${entry} />
      ${open && transfersOf(open).length > 0 && html`<${SheetButton} to=${{ name: "owe", seq: entry.seq }}>Keep as owed<//>`}
    </div>
    ${summary !== outcome.summary && html`<p>First entered as: ${summary}</p>`}
    ${outcome.also_corrected && html`<p>Also ${outcome.also_corrected.join(", ")}</p>`}
    ${entry.marks.map((mark) => html`<${Marked} mark=${mark} zone=${zone} />`)}
    ${entry.now && inForce && outcome.cost > 0 && html`<p>As it stands: ${verdictInWords(outcome)}</p>`}
    ${lines.map((line, at) => html`<p class="quiet">${at + 1}. ${line.summary}: ${verdictInWords(line)}</p>`)}
    ${card && html`${entry.now && html`<h3>Its card at the time</h3>`}<${CardLines} card=${card} />`}
    <${Why} faults=${outcome.faults} why=${entry.now ? [] : card?.why} />
  </div>`;
}

/** @param {{seq: number}} props */
export function EntrySheet({ seq }) {
  const { doc } = useTable();
  const { answer, refusal } = useAnswer(seq, () => get(`/api/history/${seq}`), doc.undo?.seq);
  return html`<${Sheet} title="Put it right">
    ${answer
      ? html`<div class="entry ${lookOf(answer.entry)}">
          <div class="entry-title"><${EntryTitle} ...${answer} /></div>
          <${EntryBody} ...${answer} />
        </div>`
      : html`<${Waiting} refusal=${refusal} />`}
  <//>`;
}
