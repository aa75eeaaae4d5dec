// A double tap is one tap, whatever the second would have hit: the same button, or the one that took its place.
// Nothing needs to opt in. A button that is meant to be tapped quickly goes inside `data-repeats`.
// A map opts out with the `repeats` of `MapView`.

/** Longer than a double tap, and shorter than it takes to see a new button and aim at it. */
export const DOUBLE_TAP_MS = 450;
const TAP_SLOP_PX = 8;

/** Whether a finger has stayed close enough to be tapping, not dragging. @param {MouseEvent} down @param {MouseEvent} now */
export const isTap = (down, now) => Math.hypot(down.clientX - now.clientX, down.clientY - now.clientY) < TAP_SLOP_PX;

/** Covers the spot that was just tapped, for a moment. @param {MouseEvent} event */
function cover({ clientX, clientY }) {
  const spot = Object.assign(document.createElement("div"), { className: "just-tapped" });
  Object.assign(spot.style, { left: `${clientX}px`, top: `${clientY}px` });
  document.body.append(spot);
  setTimeout(() => spot.remove(), DOUBLE_TAP_MS);
  return spot;
}

/** @param {Event} event @param {string} selector */
const isWithin = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

/** @param {MouseEvent} event */
function onClick(event) {
  const byKeyboard = event.detail === 0;
  if (byKeyboard || !isWithin(event, "button, .check, summary") || isWithin(event, ".map, [data-repeats]")) return;
  // The field that the first tap opened keeps the keyboard.
  cover(event).addEventListener("mousedown", (second) => second.preventDefault());
}

/** `mount` calls this for every page. */
export function ignoreSecondTaps() {
  const options = { capture: true };
  /** @type {PointerEvent | null} */
  let down = null;
  addEventListener("click", onClick, options);
  // The map moves to show the city that was tapped, so a second tap would pick another.
  addEventListener("pointerdown", (event) => (down = isWithin(event, ".map:not([data-repeats]) > svg") ? event : null), options);
  addEventListener("pointerup", (event) => down && isTap(down, event) && cover(event), options);
}
