// The lines of a batch, each with the verdict that it would get. They can be edited, inserted, moved and removed.
import { html, useEffect, useRef, useState } from "../../public/ui.js";
import { useDraft } from "../draft.js";
import { useAnswer } from "./answers.js";
import { blank } from "./commands.js";
import { CommandForm } from "./form.js";
import { Sheet } from "./navigation.js";
import { moveInWords, verdictInWords } from "./wording.js";

/** @import {Command, LineVerdict, Refusal} from "./answers.js" */
/** @typedef {(moves: Command[]) => Promise<LineVerdict[]>} Judge */
/** @typedef {{at: number, move: Command, isNew: boolean}} Editing */

const KINDS = { attune: "Attune", oscillate: "Chain", road: "Road" };
// The table takes no more in one batch.
const MOST_LINES = 200;

/**
 * The table refuses a whole batch for its first bad line, which it names. The lines before that are judged alone.
 *
 * @param {Command[]} moves
 * @param {Judge} judge
 * @returns {Promise<{verdicts: LineVerdict[], bad?: string}>}
 */
async function judgeLines(moves, judge) {
  try {
    return { verdicts: moves.length ? await judge(moves) : [] };
  } catch (refusal) {
    const [, number, bad] = /** @type {Refusal} */ (refusal).message.match(/^Move (\d+): (.*)/) ?? [];
    if (!bad) throw refusal;
    return { bad, ...(await judgeLines(moves.slice(0, Number(number) - 1), judge)) };
  }
}

/** @param {{editing: Editing, onChange: (editing: Editing) => void, onSave: (another: boolean) => void}} props */
function LineForm({ editing, onChange, onSave }) {
  const { move, isNew, at } = editing;
  /** @param {Command} changed */
  const setMove = (changed) => onChange({ ...editing, move: changed });
  /** @param {boolean} whole */
  const foot = (whole) => html`${isNew && html`<button class="grow" disabled=${!whole} onClick=${() => onSave(true)}>Add, then another</button>`}
    <button class="primary grow" disabled=${!whole} onClick=${() => onSave(false)}>${isNew ? "Add it" : "Save"}</button>`;
  return html`<div class="choices tight kinds">
      ${Object.entries(KINDS).map(
        ([kind, label]) => html`<button aria-pressed=${kind === move.do}
          onClick=${() => kind !== move.do && setMove({ ...blank(kind), by: move.by })}>${label}</button>`,
      )}
    </div>
    <${CommandForm} key="${at} ${move.do}" command=${move} onChange=${setMove} foot=${foot} />`;
}

/** @param {{number: number, move: Command, note: string, look: string, chosen: boolean, onChoose: () => void, children: unknown}} props */
function Line({ number, move, note, look, chosen, onChoose, children }) {
  return html`<li class="batch-line ${look}">
    <button class="item" aria-expanded=${chosen} onClick=${onChoose}>
      <strong>${number}. ${moveInWords(move)}</strong><span class=${look === "bad" ? "error" : "quiet"}>${note}</span>
    </button>
    ${chosen && children}
  </li>`;
}

/**
 * A whole sheet. `name` keeps a half-entered line apart from another list's, and `foot` is given whether all are judged.
 *
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.name
 * @param {Command[]} props.moves
 * @param {(moves: Command[]) => void} props.onMoves
 * @param {Judge} props.judge
 * @param {unknown} [props.version] The lines are judged again when this changes.
 * @param {(judged: boolean) => unknown} props.foot
 * @param {unknown} [props.children]
 */
export function Lines({ title, name, moves, onMoves, judge, version, foot, children }) {
  const draft = useDraft(`line of ${name}`, /** @type {Editing | null} */ (null));
  const [chosen, setChosen] = useState(-1);
  const { answer, refusal } = useAnswer(moves, () => judgeLines(moves, judge), version);
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const lastSaved = useRef(-1);
  const badAt = answer?.bad ? answer.verdicts.length : -1;
  /** @param {number} at */
  const reveal = (at) => list.current?.children[at]?.scrollIntoView({ block: "nearest" });
  useEffect(() => void reveal(chosen >= 0 ? chosen : lastSaved.current), [chosen, Boolean(draft.value)]);

  /** @param {number} at @returns {Editing} */
  const adding = (at) => ({ at, move: blank("attune"), isNew: true });
  const editing = draft.value ?? (moves.length ? null : adding(0));
  if (editing) {
    const { at, move, isNew } = editing;
    /** @param {boolean} another */
    const save = (another) => {
      onMoves([...moves.slice(0, at), move, ...moves.slice(isNew ? at : at + 1)]);
      draft.set(another && moves.length + 1 < MOST_LINES ? adding(at + 1) : null);
      lastSaved.current = at;
      setChosen(-1);
    };
    return html`<${Sheet} title="${title}: line ${at + 1}" onBack=${moves.length ? draft.clear : undefined}>
      <${LineForm} editing=${editing} onChange=${draft.set} onSave=${save} />
    <//>`;
  }

  /** @param {number} at @param {number} to */
  function swap(at, to) {
    onMoves(moves.map((move, place) => (place === at ? moves[to] : place === to ? moves[at] : move)));
    setChosen(to);
  }
  const full = moves.length >= MOST_LINES;
  /** @param {number} at */
  const tools = (at) => html`<div class="row tools">
    <button onClick=${() => draft.set({ at, move: moves[at], isNew: false })}>Edit</button>
    <button aria-label="Move up" disabled=${at === 0} onClick=${() => swap(at, at - 1)}>↑</button>
    <button aria-label="Move down" disabled=${at === moves.length - 1} onClick=${() => swap(at, at + 1)}>↓</button>
    <button disabled=${full} onClick=${() => draft.set(adding(at))}>Insert above</button>
    <button onClick=${() => (onMoves(moves.filter((_, place) => place !== at)), setChosen(-1))}>Remove</button>
  </div>`;
  /** @param {number} at */
  function verdictOf(at) {
    const verdict = answer?.verdicts[at];
    if (verdict) return { look: verdict.result, note: verdictInWords(verdict) };
    if (at === badAt) return { look: "bad", note: answer?.bad };
    return { look: "", note: badAt >= 0 ? `Judged once line ${badAt + 1} is put right` : "Not judged yet" };
  }
  return html`<${Sheet} title=${title}>
    ${refusal && html`<p class="caution" role="alert">${refusal.message}</p>`}
    <ol class="stack batch" ref=${list}>
      ${moves.map(
        (move, at) => html`<${Line} number=${at + 1} move=${move} ...${verdictOf(at)} chosen=${at === chosen}
          onChoose=${() => setChosen(at === chosen ? -1 : at)}>${tools(at)}<//>`,
      )}
    </ol>
    <p class="quiet">${full ? `A list holds ${MOST_LINES} moves at most.` : "Tap a line to edit, move or remove it."}</p>
    ${children}
    <div class="row foot">
      <button disabled=${full} onClick=${() => draft.set(adding(moves.length))}>Add a move</button>
      ${badAt >= 0 ? html`<button class="danger grow" onClick=${() => setChosen(badAt)}>See line ${badAt + 1}</button>` : foot(Boolean(answer))}
    </div>
  <//>`;
}
