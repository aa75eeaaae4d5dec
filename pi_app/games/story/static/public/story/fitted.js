// Nobody scrolls a shared screen, so a panel's text shrinks to fit it. What still does not fit is shown in turns.
import { html, useEffect, useLayoutEffect, useRef } from "../ui.js";

// Anything smaller cannot be read from across a table.
const SMALLEST_PX = 14;
const STEP_PX = 1;
const PAGE_SHOWN_MS = 7000;
// The last line of one page is the first of the next.
const PAGE_SHARE = 0.85;

/** @param {HTMLElement} panel */
function fit(panel) {
  const content = /** @type {HTMLElement} */ (panel.firstElementChild);
  const scrolled = panel.scrollTop;
  content.style.fontSize = "";
  let size = parseFloat(getComputedStyle(content).fontSize);
  while (panel.scrollHeight > panel.clientHeight && size > SMALLEST_PX) {
    size = Math.max(SMALLEST_PX, size - STEP_PX);
    content.style.fontSize = `${size}px`;
  }
  panel.scrollTop = scrolled;
}

/** @param {HTMLElement} panel */
function turnPage(panel) {
  const atEnd = panel.scrollTop + panel.clientHeight >= panel.scrollHeight - 1;
  panel.scrollTo({ top: atEnd ? 0 : panel.scrollTop + PAGE_SHARE * panel.clientHeight, behavior: "smooth" });
}

/** @param {{name: string, label: string, children: unknown}} props `name` is the panel's class. */
export function Fitted({ name, label, children }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (ref.current) fit(ref.current);
  });
  useEffect(() => {
    const panel = /** @type {HTMLElement} */ (ref.current);
    // The content also changes size when a stylesheet arrives.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => fit(panel)));
    for (const each of [panel, ...panel.children]) observer.observe(each);
    const timer = setInterval(() => turnPage(panel), PAGE_SHOWN_MS);
    return () => {
      observer.disconnect();
      clearInterval(timer);
    };
  }, []);
  return html`<div ref=${ref} class="fitted ${name}" role="region" aria-label=${label} tabindex="0">
    <div>${children}</div>
  </div>`;
}
