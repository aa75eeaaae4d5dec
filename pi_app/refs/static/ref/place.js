// Where the ref is: the tab, and what is open within each tab. It is kept in the browser's history, so it
// survives a reload, and Back steps through it.
//
// `usePlace` is `useState` for what a tab has open. Its value must be JSON, and null is the tab's start:
//
//   const [city, setCity] = usePlace("city");
//
// Tapping the tab that is showing takes it back to its start, and so does `open(tab)` after a finished job.
import { useEffect, useState } from "../public/ui.js";
import { useTable } from "./context.js";

/** @typedef {{tab: string, within: Record<string, Record<string, unknown>>}} Place */
/** @typedef {(change: (place: Place) => Place) => void} Go */

/** @type {Place} */
const START = { tab: "Play", within: {} };

let pushedThisTask = false;

/** Several changes made by one tap are one step of the history. @param {Place} place */
function push(place) {
  history[pushedThisTask ? "replaceState" : "pushState"]({ place }, "");
  pushedThisTask = true;
  queueMicrotask(() => (pushedThisTask = false));
}

/** Another page can link to one of More's by its title, as in /ref#History. @returns {Place} */
const linked = () => (location.hash ? { tab: "More", within: { More: { page: decodeURIComponent(location.hash.slice(1)) } } } : START);

/** @returns {Place} */
const current = () => history.state?.place ?? linked();

/** For the page's root. @returns {[Place, Go]} */
export function useHistory() {
  const [place, setPlace] = useState(current);
  useEffect(() => {
    // The entry that the page was loaded in stays behind the first place, and turns Back round.
    if (!history.state?.place) push(current());
    const onPop = () => (history.state?.place ? setPlace(current()) : history.forward());
    addEventListener("popstate", onPop);
    return () => removeEventListener("popstate", onPop);
  }, []);

  /** @type {Go} */
  function go(change) {
    const next = change(current());
    if (JSON.stringify(next) === JSON.stringify(current())) return;
    push(next);
    setPlace(next);
  }
  return [place, go];
}

/** Shows a tab, with the given tabs back at their start. @param {Place} place @param {string} tab @param {string[]} reset */
export const withTab = (place, tab, reset) => ({
  tab,
  within: Object.fromEntries(Object.entries(place.within).filter(([name]) => !reset.includes(name))),
});

/** @param {string} key @returns {[any, (value: unknown) => void]} */
export function usePlace(key) {
  /** @type {{place: Place, go: Go}} */
  const { place, go } = useTable();
  const { tab } = place;
  /** @param {unknown} value */
  const set = (value) => go((now) => ({ ...now, within: { ...now.within, [tab]: { ...now.within[tab], [key]: value } } }));
  return [place.within[tab]?.[key] ?? null, set];
}
