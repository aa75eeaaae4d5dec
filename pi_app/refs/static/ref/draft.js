// A half-entered command. It survives a reload, a change of tab and Back, and knows when it was begun:
//
//   const draft = useDraft("chain", { cities: [] });
//   draft.set({ ...draft.value, cities });
//   await act({ do: "oscillate", ...draft.value }, draft);
//
// `act` and `change` then send the draft's `since`, and clear the draft once it is stored or dropped.
import { useState } from "../public/ui.js";
import { useTable } from "./context.js";

const PREFIX = "draft:";

/**
 * @template T
 * @typedef {object} Draft
 * @property {T} value Anything that JSON can hold.
 * @property {number | undefined} since The journal's seq when the value stopped being blank.
 * @property {(value: T) => void} set
 * @property {() => void} clear
 * @property {() => void} renew Makes it as if begun now, when the ref insists.
 */

/** @template T @param {string} key @param {T} blank @returns {Draft<T>} */
export function useDraft(key, blank) {
  const { latestSeq } = useTable();
  const [, redraw] = useState({});

  /** @returns {{value: T, since?: number}} */
  function read() {
    const stored = JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null");
    // One that was begun after the journal's end belongs to a game that has since been replaced or restored.
    return stored && stored.since <= latestSeq() ? stored : { value: blank };
  }

  /** @param {T} value @param {number} since */
  function write(value, since = latestSeq()) {
    if (JSON.stringify(value) === JSON.stringify(blank)) sessionStorage.removeItem(PREFIX + key);
    else sessionStorage.setItem(PREFIX + key, JSON.stringify({ value, since }));
    redraw({});
  }

  const { value, since } = read();
  return {
    value,
    since,
    set: (changed) => write(changed, read().since),
    clear: () => write(blank),
    renew: () => write(read().value),
  };
}
