// Sending commands: once each, with a preview where a change would clear cities.
import { get, newId, post } from "../public/api.js";
import { plural, useRef, useState } from "../public/ui.js";

const TOAST_MS = { said: 2000, error: 6000 };
const ASK_AGAIN_MS = 1000;
const NO_ANSWER = "No answer from the table. Try again when it is back.";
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
  async function request(url, body, whenUnanswered = () => Promise.reject(new Error(NO_ANSWER))) {
    setBusy(true);
    try {
      return await post(url, body).catch((refusal) => (refusal.code === "no_answer" ? whenUnanswered() : Promise.reject(refusal)));
    } catch (refusal) {
      if (OVERRIDABLE.includes(refusal.code) && !body.override && !body.moves) {
        const sure = await ask({ title: "Override the check?", text: refusal.message, yes: "Override" });
        return sure ? request(url, { ...body, override: true }, whenUnanswered) : null;
      }
      say(refusal.message, "error");
      return null;
    } finally {
      setBusy(false);
    }
  }

  // Nothing more can be sent until the table says whether a command was stored. It is asked, never sent again
  // unbidden, since by then the ref may have played it on paper.
  async function fateOf(id) {
    setToast({ text: "No answer yet. Waiting to hear whether that was stored…", kind: "error" });
    for (;;) {
      const answer = await get(`/api/commands/${id}`).catch((refusal) => refusal);
      if (answer.status === 404) throw new Error("That was not stored. Tap again if you still want it.");
      if (answer.seq) return setToast(null), answer;
      await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
    }
  }

  // Tapping again uses the same id, in case the first request is still on its way.
  async function act(command) {
    const text = JSON.stringify(command);
    if (unanswered.current?.text !== text) unanswered.current = { text, id: command.id ?? newId() };
    const { id } = unanswered.current;
    const outcome = await request("/api/commands", { ...command, id }, () => fateOf(id));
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
