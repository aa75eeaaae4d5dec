// Sending a seat's presses: a double tap is one press, and a press whose reply was lost is not reported as failed.
import { post } from "../public/api.js";
import { useEffect, useLayoutEffect, useState } from "../public/ui.js";

/**
 * `ShownScreen` and its parts, from games/ports.py and games/screen.py.
 * @typedef {{id: string, label: string, meta: boolean, prompt?: string, phone?: string, note?: string,
 *   needs_text?: boolean, urgent?: boolean, box_only?: boolean, keeps_words?: boolean}} Option
 * @typedef {{aloud?: string, cost?: string, example?: string, about?: string[]}} Lesson
 * @typedef {{heading: string, details?: string[], lesson?: Lesson, alert?: string, topic?: string,
 *   links?: {label: string, path: string, primary?: boolean}[]}} Wording
 * @typedef {{revision: number, lines: string[], options: Option[], lamp: boolean, phone?: Wording,
 *   answered?: number}} Shown
 */

// New choices take no tap for this long. The second touch of a double tap comes sooner, and nobody reads faster.
const SETTLE_MS = 400;
const REFUSAL_SHOWN_MS = 8000;

/**
 * Whether the choices have stood still for long enough to have been seen.
 * @param {Shown} shown
 */
function useSettled(shown) {
  const choices = JSON.stringify([shown.answered, shown.options.map((option) => [option.id, option.label])]);
  const [settled, setSettled] = useState(choices);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(choices), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [choices]);
  return settled === choices;
}

/** @typedef {{revision: number, done: (counted: boolean) => void, reply: "awaited" | "lost" | "accepted"}} Press */

/**
 * @param {string} url The seat's address in the API.
 * @param {Shown} shown
 */
export function usePress(url, shown) {
  const [sent, setSent] = useState(/** @type {Press | null} */ (null));
  const [refusal, setRefusal] = useState("");
  const settled = useSettled(shown);
  const onThisScreen = sent?.revision === shown.revision;

  // The next screen says whether the press counted, whatever became of its reply.
  useLayoutEffect(() => {
    if (!sent || onThisScreen) return;
    const counted = shown.answered === sent.revision;
    if (!counted && sent.reply === "awaited") return;
    sent.done(counted || sent.reply === "accepted");
    setSent(null);
  }, [sent, shown.revision]);

  useEffect(() => {
    const timer = setTimeout(() => setRefusal(""), REFUSAL_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [refusal]);

  /**
   * @param {Option} option
   * @param {string} text
   * @param {Press["done"]} done Is told whether the press counted, once that is known.
   */
  async function press(option, text, done) {
    /** @type {Press} */
    const mine = { revision: shown.revision, done, reply: "awaited" };
    /** @param {Press | null} next */
    const update = (next) => setSent((now) => (now === mine ? next : now));
    setSent(mine);
    setRefusal("");
    try {
      await post(url, { revision: mine.revision, option: option.id, text: text || null });
      update({ ...mine, reply: "accepted" });
    } catch (thrown) {
      const failure = /** @type {Error & {code?: string}} */ (thrown);
      if (failure.code === "no_answer") return update({ ...mine, reply: "lost" });
      update(null);
      done(false);
      setRefusal(failure.message);
    }
  }

  const lost = onThisScreen && sent.reply === "lost";
  return {
    press,
    settled,
    sending: onThisScreen && !lost,
    error: lost ? "The table did not answer. Try again." : refusal,
    dismiss: () => setRefusal(""),
  };
}
