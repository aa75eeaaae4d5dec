// Sending commands: once each, with a preview where a change would clear cities.
import { newId, post } from "../public/api.js";
import { plural, useRef, useState } from "../public/ui.js";

const TOAST_MS = { said: 2000, error: 6000 };
const RETRY_WITHIN_MS = 5 * 60 * 1000;
const OVERRIDABLE = ["lacks_skill", "resting", "road_used"];

export function useActions() {
  const [toast, setToast] = useState(null);
  const [question, setQuestion] = useState(null);
  const [busy, setBusy] = useState(false);
  const unanswered = useRef(null);

  function say(text, kind = "said") {
    const shown = { text, kind };
    setToast(shown);
    setTimeout(() => setToast((current) => (current === shown ? null : current)), TOAST_MS[kind]);
  }

  const ask = (asked) =>
    new Promise((resolve) => setQuestion({ ...asked, onAnswer: (yes) => (setQuestion(null), resolve(yes)) }));

  // Resolves to the answer, or to null once the ref has been told why there is none.
  async function request(url, body) {
    setBusy(true);
    try {
      return await post(url, body);
    } catch (refusal) {
      if (OVERRIDABLE.includes(refusal.code) && !body.override && !body.moves) {
        const sure = await ask({ title: "Override the check?", text: refusal.message, yes: "Override" });
        return sure ? request(url, { ...body, override: true }) : null;
      }
      const lost = refusal.code === "no_answer";
      say(lost ? "No answer from the table. Tap again: it cannot count twice." : refusal.message, "error");
      return null;
    } finally {
      setBusy(false);
    }
  }

  // A command whose answer was lost keeps its id, so that tapping again cannot double it.
  async function act(command) {
    const [text, last] = [JSON.stringify(command), unanswered.current];
    const retrying = last?.text === text && Date.now() - last.at < RETRY_WITHIN_MS;
    unanswered.current = retrying ? last : { text, id: newId(), at: Date.now() };
    const outcome = await request("/api/commands", { ...command, id: unanswered.current.id });
    if (outcome) unanswered.current = null;
    return outcome;
  }

  async function change(command) {
    const preview = await request("/api/preview", command);
    if (!preview) return null;
    if (preview.cleared.length) {
      const title = `This clears ${plural(preview.cleared.length, "city", "cities")}`;
      if (!(await ask({ title, text: preview.cleared.join(", "), yes: "Go ahead", danger: true }))) return null;
    }
    const outcome = await act(command);
    if (outcome) say(outcome.card ? `${outcome.summary}. Its card is under Play.` : outcome.summary);
    return outcome;
  }

  return { toast, question, busy, say, ask, request, act, change };
}
