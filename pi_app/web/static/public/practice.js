// Which game this page belongs to, the real one or a practice, and what to do when the table changes to the other.

export const PRACTICE = "practice" in document.documentElement.dataset;

const PREFIX = "practice-";
const JUST_ENDED = "practice-just-ended";

/** The key under which this page's game keeps something on the phone. @param {string} name */
export const storageKey = (name) => (PRACTICE ? PREFIX + name : name);

/** Loads the page again, without the drafts that were begun in the other game. */
export function changeGame() {
  sessionStorage.clear();
  if (PRACTICE) sessionStorage.setItem(JUST_ENDED, "yes");
  history.replaceState(null, "");
  location.reload();
}

/** A power cut ends a practice too, so whoever is practising must be told before they tap again. */
function announceTheEnd() {
  const notice = Object.assign(document.createElement("button"), {
    className: "banner practice-ended",
    textContent: "The practice is over. This is the real game.",
    onclick: () => notice.remove(),
  });
  // A page's script replaces all that is in its body.
  document.documentElement.append(notice);
  // Nobody is there to tap a display.
  setTimeout(() => notice.remove(), 60_000);
}

if (!PRACTICE) {
  for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
  if (sessionStorage.getItem(JUST_ENDED)) announceTheEnd();
  sessionStorage.removeItem(JUST_ENDED);
}
