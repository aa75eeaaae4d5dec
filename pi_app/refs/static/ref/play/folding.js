// Cards and proposals are open one at a time, so that the button at the foot belongs to what is being read.
// The rest are folded below it.
import { html, useRef, useState } from "../../public/ui.js";

/**
 * Which of `ids` is open. It stays open whatever arrives. When the ref has dealt with it (`finish`), the first
 * of the rest opens. When it goes by another's hand, none of them slips into its place.
 * @template T @param {T[]} ids @param {T | null} [preferred] Opens as soon as it is among them.
 * @returns {{open: T | null, show: (id: T) => void, finish: (id: T) => void}}
 */
export function useOpenOne(ids, preferred = null) {
  const [, redraw] = useState({});
  /** @type {{open: T | null, wanted: T | null, preferred: T | null, finished: T | null, passedOver: T[]}} */
  const blank = { open: null, wanted: null, preferred: null, finished: null, passedOver: [] };
  const state = useRef({ ...blank, before: ids }).current;

  if (preferred !== state.preferred) state.wanted = state.preferred = preferred;
  if (state.open !== null && !ids.includes(state.open)) {
    state.passedOver = state.open === state.finished ? [] : state.before;
    state.open = null;
  }
  if (state.wanted !== null && ids.includes(state.wanted)) [state.open, state.wanted] = [state.wanted, null];
  state.open ??= ids.find((id) => !state.passedOver.includes(id)) ?? null;
  state.before = ids;

  return {
    open: state.open,
    show(id) {
      state.wanted = id;
      redraw({});
    },
    finish(id) {
      state.finished = id;
    },
  };
}

/** @param {{title: unknown, detail: string, children: unknown}} props `children` are its buttons. */
export const Folded = ({ title, detail, children }) =>
  html`<div class="folded row">
    <div class="grow"><strong>${title}</strong><p class="quiet">${detail}</p></div>
    ${children}
  </div>`;

/** For the open one's foot: it scrolls to the folded ones. @param {{count: number}} props */
export function MoreBelow({ count }) {
  const scroll = () => document.querySelector(".dock .folded")?.scrollIntoView({ behavior: "smooth" });
  return count > 0 && html`<button class="plain" onClick=${scroll}>${count} more</button>`;
}
