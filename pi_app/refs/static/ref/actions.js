// Sending commands: once each, with a preview where a change would clear cities.
//
// `act` and `change` send `since`, and ask the ref to drop the command or insist if another got there first.
// `since` is that of the draft given to them (draft.js). With no draft, it is when the ref opened this place
// (place.js) or last stored something.
import { get, newId, post } from "../public/api.js";
import { useEffect, useMemo, useRef, useState } from "../public/ui.js";
import { warningFor } from "./record/warnings.js";
import { CONFLICTS, OVERRIDABLE } from "./words.js";

const TOAST_MS = { said: 2000, error: 6000 };
const ASK_AGAIN_MS = 1000;
const NO_ANSWER = "No answer from the table. Try again when it is back.";
// Buttons wait for the page to show what was just stored, but no longer than this.
const CATCH_UP_MS = 2000;
// Their `since` is that of their preview, which must be looked at again and cannot be insisted on.
const PREVIEWED = ["amend", "redo"];

export function useActions(doc, place) {
  const [toast, setToast] = useState(null);
  const [question, setQuestion] = useState(null);
  const [busy, setBusy] = useState(false);
  const [justStored, setJustStored] = useState(0);
  const [newestCard, setNewestCard] = useState(null);
  const unanswered = useRef(null);
  const seqs = useRef({}).current;
  seqs.latest = Math.max(doc?.seq ?? 0, justStored);
  useMemo(() => (seqs.opened = seqs.latest), [place, doc?.opened_at_seq]);
  const latestSeq = () => seqs.latest;

  useEffect(() => {
    const timer = setTimeout(() => setJustStored(0), CATCH_UP_MS);
    return () => clearTimeout(timer);
  }, [justStored]);
  useEffect(() => question?.onAnswer(null), [place]);

  function say(text, kind = "said") {
    const shown = { text, kind };
    setToast(shown);
    setTimeout(() => setToast((current) => (current === shown ? null : current)), TOAST_MS[kind]);
  }

  // Resolves to true for `yes`, false for `no`, and null if the question was closed. Dialog says what else it can ask.
  const ask = (asked) =>
    new Promise((resolve) => setQuestion({ ...asked, onAnswer: (yes) => (setQuestion(null), resolve(yes)) }));

  // Resolves to the answer, or to null once the ref has been told why there is none. If the request stores a command,
  // `options` gives its `id`, and its `draft` if it has one.
  async function request(url, body, options = {}) {
    const { id, draft } = options;
    const whenUnanswered = () => (id ? fateOf(id) : Promise.reject(new Error(NO_ANSWER)));
    setBusy(true);
    try {
      const answer = await post(url, body).catch((refusal) =>
        refusal.code === "no_answer" ? whenUnanswered() : Promise.reject(refusal),
      );
      if (answer.seq && url !== "/api/preview") {
        seqs.opened = seqs.latest = Math.max(seqs.latest, answer.seq);
        setJustStored(answer.seq);
        if (answer.card) setNewestCard(answer.card.seq);
      }
      return answer;
    } catch (refusal) {
      if (OVERRIDABLE.includes(refusal.code) && !body.override && !body.moves && !PREVIEWED.includes(body.do)) {
        const sure = await ask({ title: "Override the check?", text: refusal.message, yes: "Override" });
        return sure ? await request(url, { ...body, override: true }, options) : null;
      }
      if (CONFLICTS[refusal.code] && !PREVIEWED.includes(body.do)) {
        const insists = await ask({ ...CONFLICTS[refusal.code], text: refusal.message, danger: true });
        if (insists === null) return null;
        seqs.opened = seqs.latest;
        draft?.[insists ? "renew" : "clear"]();
        options.since = seqs.latest;
        return insists ? await request(url, { ...body, since: options.since }, options) : null;
      }
      say(refusal.message, "error");
      return null;
    } finally {
      setBusy(false);
    }
  }

  function sinceOf(command, draft) {
    const namesItsEntry = [...PREVIEWED, "undo"].includes(command.do);
    return command.since ?? draft?.since ?? (namesItsEntry ? undefined : seqs.opened);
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
  async function act(command, draft) {
    const text = JSON.stringify({ ...command, since: undefined });
    if (unanswered.current?.text !== text) unanswered.current = { text, id: command.id ?? newId() };
    const { id } = unanswered.current;
    const body = { ...command, id, since: sinceOf(command, draft) };
    const outcome = await request("/api/commands", body, { id, draft });
    if (!outcome) return null;
    unanswered.current = null;
    draft?.clear();
    return outcome;
  }

  async function change(command, draft) {
    // If the ref insists on the preview, `request` leaves the newer `since` here.
    const begun = { draft, since: sinceOf(command, draft) };
    const preview = await request("/api/preview", { ...command, since: begun.since }, begun);
    if (!preview) return null;
    const warning = warningFor(command, preview);
    if (warning && !(await ask(warning))) return null;
    const outcome = await act({ ...command, since: begun.since }, draft);
    if (outcome) say(outcome.card ? `${outcome.summary}. Its card is under Play.` : outcome.summary);
    return outcome;
  }

  return { toast, question, busy: busy || justStored > doc?.seq, say, ask, request, act, change, latestSeq, newestCard };
}
