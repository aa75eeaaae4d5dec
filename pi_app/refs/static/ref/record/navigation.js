// A sheet is a page of the record that lies over whichever tab opened it, so Back leads to where the ref was.
import { html } from "../../public/ui.js";
import { Heading, Item } from "../controls.js";
import { usePlace } from "../place.js";

/** @typedef {{name: string} & Record<string, unknown>} Address A name in sheets.js, and that sheet's props. */

export function useSheets() {
  const [stored, set] = usePlace("sheets");
  /** @type {Address[]} */
  const stack = stored ?? [];
  return {
    /** @param {Address} address */
    show: (address) => set([...stack, address]),
    back: () => set(stack.slice(0, -1)),
  };
}

/** @param {import("../place.js").Place} place @returns {Address | undefined} */
export const topSheet = (place) => /** @type {Address[] | undefined} */ (place.within[place.tab]?.sheets)?.slice(-1)[0];

/** @param {{title: string, onBack?: () => void, children: unknown}} props */
export function Sheet({ title, onBack, children }) {
  const { back } = useSheets();
  return html`<div class="sheet stack record" key=${title}><${Heading} onBack=${onBack ?? back}>${title}<//>${children}</div>`;
}

/** A line of a menu that opens a sheet. @param {{title: string, detail: string, to: Address}} props */
export function SheetItem({ to, ...props }) {
  const { show } = useSheets();
  return html`<${Item} ...${props} onClick=${() => show(to)} />`;
}

/** @param {{to: Address, children: unknown}} props */
export function SheetButton({ to, ...props }) {
  const { show } = useSheets();
  return html`<button ...${props} onClick=${() => show(to)} />`;
}
