// Moves that were made on paper. The list stays on this phone until the table has taken it, and an undo gives it back.
import { get, newId, post } from "../../public/api.js";
import { storageKey } from "../../public/practice.js";
import { html, plural, useEffect, useRef, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Check, Send } from "../controls.js";
import { Lines } from "./lines.js";

/** @import {Command, Entry} from "./answers.js" */
/**
 * The `id` is kept with the list, so that a reload cannot enter it twice.
 *
 * @typedef {object} PaperList
 * @property {Command[]} moves
 * @property {string} [id]
 * @property {number} [since] The journal's seq when the list was begun.
 * @property {string} [sent] The `id` that was last sent, whether or not an answer came.
 * @property {{seq: number, id?: string}} [entered] The last list that this phone entered.
 */

const STORED = storageKey("paper-moves");

/** @returns {PaperList} */
const read = () => JSON.parse(localStorage.getItem(STORED) ?? "null") ?? { moves: [] };

/** @param {Partial<PaperList>} changes */
function write(changes) {
  localStorage.setItem(STORED, JSON.stringify({ ...read(), ...changes }));
  dispatchEvent(new Event("storage"));
}

/** @param {Command[]} moves @param {number} seq */
const writeMoves = (moves, seq) => write({ moves, id: newId(), since: read().moves.length ? read().since : seq });

/** @param {number} seq @param {string} [id] */
const markEntered = (seq, id) => read().id === id && write({ moves: [], sent: undefined, entered: { seq, id } });

/** Puts an undone batch's lines back, ahead of any that are waiting. @param {Entry} entry @param {number} seq */
export function giveBack(entry, seq) {
  const lines = JSON.stringify(entry.command.moves);
  const { moves, entered } = read();
  if (entered?.id === entry.id) write({ entered: undefined });
  const alreadyThere = JSON.stringify(moves.slice(0, entry.command.moves.length)) === lines;
  if (!alreadyThere) writeMoves([...entry.command.moves, ...moves], seq);
}

export function usePaperList() {
  const [list, setList] = useState(read);
  useEffect(() => {
    const refresh = () => setList(read());
    addEventListener("storage", refresh);
    return () => removeEventListener("storage", refresh);
  }, []);
  return list;
}

/** The page may have been closed before the table answered, and a list that was stored must not seem to be waiting. */
export function useListEntered() {
  const { doc } = useTable();
  useEffect(() => {
    const { id, sent } = read();
    if (!sent || sent !== id) return;
    get(`/api/commands/${id}`).then(
      ({ seq }) => markEntered(seq, id),
      () => {},
    );
  }, [doc.seq]);
}

/** Whoever undoes it, the list returns to the phone that entered it. */
export function useListReturned() {
  const { doc, say, latestSeq } = useTable();
  const seen = useRef({ undoable: Infinity, seq: 0 });
  useEffect(() => {
    const [{ entered }, was] = [read(), seen.current];
    seen.current = { undoable: doc.undo?.seq ?? 0, seq: doc.seq };
    // A phone that missed some entries may have missed an undo among them.
    if (!entered || (seen.current.undoable >= was.undoable && doc.seq <= was.seq + 1)) return;
    get(`/api/history/${entered.seq}`).then(
      (/** @type {{entry: Entry}} */ { entry }) => {
        if (entry.id !== read().entered?.id || !entry.undone || entry.redone) return;
        giveBack(entry, latestSeq());
        say("The list is back under Map, Moves from paper.");
      },
      () => {},
    );
  }, [doc.seq]);
}

export function Paper() {
  const { doc, act, ask, open, latestSeq } = useTable();
  const { moves, id, since } = usePaperList();
  /** @param {Command[]} changed */
  const setMoves = (changed) => writeMoves(changed, latestSeq());
  /** @param {Command[]} lines */
  const judge = async (lines) => (await post("/api/preview", { do: "batch", moves: lines })).moves;

  async function enter() {
    write({ sent: id });
    const outcome = await act({ do: "batch", id, since, moves });
    if (!outcome) return;
    markEntered(outcome.seq, id);
    open("Play");
  }

  async function discard() {
    const text = "They have not been entered, and are nowhere else but on your paper.";
    if (await ask({ title: `Discard ${plural(moves.length, "move")}?`, text, yes: "Discard", danger: true })) setMoves([]);
  }

  const foot = () => html`<${Send} class="primary grow" onClick=${enter}>Enter ${plural(moves.length, "move")}<//>`;
  return html`<${Lines} title="Moves from paper" name="paper" moves=${moves} onMoves=${setMoves} judge=${judge}
    version=${doc.seq} foot=${foot}>
    <${Check} checked=${moves.every((move) => move.override)}
      onChange=${(/** @type {boolean} */ override) => setMoves(moves.map((move) => ({ ...move, override })))}>
      Skip the checks on skills and cooldowns for all
    <//>
    <button class="plain" onClick=${discard}>Discard the list…</button>
  <//>`;
}
