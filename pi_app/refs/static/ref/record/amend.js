// Amending a past command, or inserting a forgotten one: the form, which leads to the preview.
import { get, post } from "../../public/api.js";
import { html } from "../../public/ui.js";
import { useTable } from "../context.js";
import { useDraft } from "../draft.js";
import { OVERRIDABLE } from "../words.js";
import { Waiting, useAnswer } from "./answers.js";
import { FORMS, blank, likelyReason } from "./commands.js";
import { CommandForm } from "./form.js";
import { Lines } from "./lines.js";
import { Sheet, useSheets } from "./navigation.js";
import { Preview } from "./preview.js";

/** @import {Command, Entry, Refusal} from "./answers.js" */
/** @typedef {{target: number} | {after: number}} Where */

/** @param {{onPick: (command: Command) => void}} props */
const Kinds = ({ onPick }) => html`<h3>What was it?</h3>
  <div class="choices">
    ${Object.entries(FORMS).map(([kind, { title }]) => html`<button onClick=${() => onPick(blank(kind))}>${title}</button>`)}
  </div>`;

/**
 * `was` is the command as it stands, and there is none for an insertion. The draft holds what it is to become.
 *
 * @param {{address: import("./navigation.js").Address, title: string, where: Where, was?: Command, summary?: string, mayBeSame?: boolean}} props
 */
function Amendment({ address, title, where, was, summary, mayBeSame }) {
  const game = useTable();
  const { show } = useSheets();
  // A draft of a command that another ref has since amended is not this command's.
  const name = JSON.stringify([where, was && { ...was, board: undefined }]);
  const draft = useDraft(name, /** @type {Command | null} */ (was ?? null));
  const command = draft.value;
  if (!command) return html`<${Sheet} title=${title} onBack=${was && draft.clear}><${Kinds} onPick=${draft.set} /><//>`;

  if (address.previewing) {
    /** @param {Refusal} refusal */
    const remedy = (refusal) =>
      OVERRIDABLE.includes(refusal.code ?? "") &&
      !command.moves &&
      html`<button onClick=${() => draft.set({ ...command, override: true })}>Override the check</button>`;
    return html`<${Preview} title=${title} verb=${was ? "Amend" : "Insert"} amendment=${{ ...where, with: command }}
      reason=${was ? likelyReason(was, command, game) : "Forgotten"} replaces=${summary} remedy=${remedy} onDone=${draft.clear} />`;
  }

  const changed = draft.since !== undefined;
  /** @param {boolean} whole */
  const foot = (whole) => html`<button class="primary grow" disabled=${!whole || !(changed || mayBeSame)}
    onClick=${() => show({ ...address, previewing: true })}>Preview</button>`;
  const others = html`<div class="row">
    <button class="plain grow" onClick=${() => draft.set(null)}>It was something else…</button>
    ${was && changed && html`<button class="plain" onClick=${draft.clear}>Start again</button>`}
  </div>`;
  if (command.do === "batch") {
    /** @param {Command[]} moves */
    const judge = async (moves) =>
      (await post("/api/preview", { do: "amend", ...where, with: { ...command, moves }, reason: "Preview" })).edited[0].moves;
    return html`<${Lines} title=${title} name=${name} moves=${command.moves} judge=${judge} foot=${foot}
      onMoves=${(/** @type {Command[]} */ moves) => draft.set({ ...command, moves })}>${others}<//>`;
  }
  return html`<${Sheet} title=${title}>
    <${CommandForm} key=${command.do} command=${command} onChange=${draft.set} foot=${foot}>${others}<//>
  <//>`;
}

/** @param {import("./navigation.js").Address & {seq: number}} address */
export function Amend(address) {
  const { seq } = address;
  const title = `Amend #${seq}`;
  const { answer, refusal } = useAnswer(seq, () => get(`/api/history/${seq}`));
  if (!answer) return html`<${Sheet} title=${title}><${Waiting} refusal=${refusal} /><//>`;
  /** @type {Entry} */
  const entry = answer.entry;
  const { command: was, outcome } = entry.now ?? entry;
  if (!was) return html`<${Sheet} title=${title}><p>It has been voided.</p><//>`;
  // Amending it to itself judges again what an earlier amendment had kept.
  const mayBeSame = entry.marks.some((mark) => mark.verdicts_kept);
  return html`<${Amendment} address=${address} title=${title} where=${{ target: seq }} was=${was}
    summary=${outcome.summary} mayBeSame=${mayBeSame} />`;
}

/** @param {import("./navigation.js").Address & {after: number, title: string}} address */
export const Insert = (address) => html`<${Amendment} address=${address} title=${address.title} where=${{ after: address.after }} />`;

/** Voiding an amendment puts back what it changed. @param {{seq: number, verb: string, reason: string, keepFirst?: boolean}} props */
export const Void = ({ seq, verb, reason, keepFirst }) =>
  html`<${Preview} title="${verb} #${seq}" verb=${verb} amendment=${{ target: seq, with: null }} reason=${reason} keepFirst=${keepFirst} />`;
