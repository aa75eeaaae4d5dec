// A double tap is one tap, whatever the second would have hit: the same button, or the one that took its place.
// Nothing needs to opt in. A button that is meant to be tapped quickly goes inside `data-repeats`.
// A map is left alone, unless it is inside `data-single-taps`.
import { useEffect } from "./ui.js";

/** Longer than a double tap, and shorter than it takes to see a new button and aim at it. */
export const DOUBLE_TAP_MS = 450;

/** Covers the spot that was just tapped, for a moment. @param {MouseEvent} event */
function cover({ target, detail, clientX, clientY }) {
  const tapped = target instanceof Element && target.closest("button, .check, summary, [data-single-taps] .map > svg");
  const byKeyboard = detail === 0;
  if (!tapped || byKeyboard || tapped.closest(".map button, [data-repeats]")) return;
  const spot = Object.assign(document.createElement("div"), { className: "just-tapped" });
  Object.assign(spot.style, { left: `${clientX}px`, top: `${clientY}px` });
  // The field that the first tap opened keeps the keyboard.
  spot.addEventListener("mousedown", (second) => second.preventDefault());
  document.body.append(spot);
  setTimeout(() => spot.remove(), DOUBLE_TAP_MS);
}

/** For the page's root. */
export function useSingleTaps() {
  useEffect(() => {
    addEventListener("click", cover, true);
    return () => removeEventListener("click", cover, true);
  }, []);
}
