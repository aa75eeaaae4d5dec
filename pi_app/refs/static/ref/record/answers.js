// What the record's pages ask the table, and the shapes of its answers.
import { html, useEffect, useState } from "../../public/ui.js";

/** @typedef {Record<string, any>} Command As in docs/reference/commands.md. */
/** @typedef {Record<string, any>} Outcome */
/** @typedef {Record<string, number>} Amounts By element, or as "drachma". */
/** @typedef {{character: string | null, drachma: number, quintessence: Amounts}} Transfer */
/** @typedef {{element: string, amount: number, city?: string | null}} Payout */
/** @typedef {{summary: string, result: string, cost: number, payouts: Payout[]}} LineVerdict */
/** @typedef {Error & {code?: string}} Refusal */
/**
 * @typedef {object} Mark
 * @property {string} mark
 * @property {number} seq
 * @property {string} by
 * @property {number | null} wall
 * @property {string} [reason]
 * @property {string} [was]
 * @property {string} [now]
 * @property {boolean} [verdicts_kept]
 */
/**
 * @typedef {object} Entry
 * @property {number} seq
 * @property {string} id
 * @property {number | null} wall
 * @property {string} by
 * @property {Command} command
 * @property {Outcome} outcome
 * @property {{command: Command | null, outcome: Outcome}} [now]
 * @property {Mark[]} marks
 * @property {number} follows
 * @property {number | null} undoes
 * @property {boolean} undone
 * @property {boolean} [redone]
 * @property {boolean} [inserted]
 * @property {number[]} [amends]
 */

/**
 * The answer to a question, or its refusal. Neither is given until the answer to this very `question` has come.
 * It is asked again whenever `version` changes, and the old answer stays meanwhile.
 *
 * @template T
 * @param {unknown} question
 * @param {() => Promise<T>} load
 * @param {unknown} [version]
 * @returns {{answer?: T, refusal?: Refusal}}
 */
export function useAnswer(question, load, version) {
  const key = JSON.stringify(question);
  const [held, setHeld] = useState(/** @type {{key?: string, answer?: T, refusal?: Refusal}} */ ({}));
  useEffect(() => {
    let wanted = true;
    load().then(
      (answer) => wanted && setHeld({ key, answer }),
      (refusal) => wanted && setHeld({ key, refusal }),
    );
    return () => void (wanted = false);
  }, [key, version]);
  return held.key === key ? held : {};
}

/** Stands in for an answer that has not come. @param {{refusal?: Refusal}} props */
export const Waiting = ({ refusal }) =>
  refusal ? html`<p class="error" role="alert">${refusal.message}</p>` : html`<p class="quiet">Asking the table…</p>`;
