// The alarm for when no alarm could arrive: a table that was being heard is lost, or this page is signed out.
import { html, useEffect, useRef, useState } from "../public/ui.js";

// A page that wakes, or a table that restarts, is back sooner than this.
const GRACE_SECONDS = 3;

/**
 * Gives the `names` of the tables that were lost while this page was open, until `silence()` or their return.
 * @param {{name: string, lost: boolean}[]} tables
 */
export function useLosses(tables) {
  /** When each table was last seen not to be lost. */
  const heard = useRef(/** @type {Map<string, number>} */ (new Map())).current;
  const [, redraw] = useState({});
  const now = performance.now() / 1000;
  for (const { name, lost } of tables) if (!lost) heard.set(name, now);
  const names = tables.map((tile) => tile.name).filter((name) => now - (heard.get(name) ?? now) >= GRACE_SECONDS);
  const silence = () => (names.forEach((name) => heard.delete(name)), redraw({}));
  return { names, silence };
}

/** @param {{names: string[], silence: () => void}} losses */
export const Losses = ({ names, silence }) =>
  names.length > 0 &&
  html`<div class="cut row losses">
    <span class="grow" role="alert">Lost: ${names.length > 5 ? `${names.length} tables` : names.join(", ")}. No call can come from there.</span>
    <button onClick=${silence}>Silence</button>
  </div>`;

/** Leaving for the sign-in page would end the sound, so that waits for a tap. */
export function SignedOut() {
  useEffect(() => scrollTo(0, 0), []);
  return html`<div class="cut row signed-out">
    <span class="grow" role="alert">This page has been signed out. No alert can reach it.</span>
    <a class="button primary" href="/signin?next=/gameops">Sign in</a>
  </div>`;
}
