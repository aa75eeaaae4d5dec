// Words that have been typed and not yet sent. They belong to one prompt of one topic, and go to no other.
import { useLayoutEffect, useRef, useState } from "../public/ui.js";

/** @typedef {{topic: string, prompt: string, text: string, sending?: boolean}} Draft */

/**
 * @param {string} topic The step of the game that is being decided.
 * @param {string} prompt What the screen asks to have typed, or "".
 */
export function useDrafts(topic, prompt) {
  const [drafts, setDrafts] = useState(/** @type {Draft[]} */ ([]));
  const [overtaken, setOvertaken] = useState("");
  const latest = useRef(drafts);
  latest.current = drafts;
  const here = drafts.filter((draft) => draft.topic === topic);
  /** @param {Draft} draft */
  const isCurrent = (draft) => draft.topic === topic && draft.prompt === prompt;

  // Someone else ended the step, by a skip or an undo. The words are shown once more, to copy or read out.
  useLayoutEffect(() => {
    const lost = latest.current.find((draft) => draft.topic !== topic && !draft.sending && draft.text.trim());
    if (lost) setOvertaken(lost.text.trim());
    setDrafts((all) => all.filter((draft) => draft.topic === topic));
  }, [topic]);

  return {
    text: here.find(isCurrent)?.text ?? "",
    overtaken,
    forget: () => setOvertaken(""),

    /** @param {string} text */
    type: (text) => setDrafts((all) => [...all.filter((draft) => !isCurrent(draft)), { topic, prompt, text }]),

    /**
     * The words that would be lost by ending this step with a choice that asks for `asked`.
     * @param {string | undefined} asked
     */
    unused: (asked) => here.find((draft) => draft.prompt !== asked && draft.text.trim())?.text.trim(),

    /**
     * Set aside `all` this topic's words, or the `current` prompt's, for a press.
     * @param {{all: boolean, current: boolean}} which
     * @returns {(counted: boolean) => void} Call this with the press's fate: the words then go, or stay.
     */
    spend({ all, current }) {
      const spent = here.filter((draft) => all || (current && isCurrent(draft)));
      for (const draft of spent) draft.sending = true;
      setOvertaken("");
      return (counted) => {
        for (const draft of spent) draft.sending = false;
        if (counted) setDrafts((now) => now.filter((draft) => !spent.includes(draft)));
        else setOvertaken(spent.find((draft) => !latest.current.includes(draft))?.text.trim() ?? "");
      };
    },
  };
}
