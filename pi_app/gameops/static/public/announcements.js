// The display's part in what the tent hears: refs' announcements, and the quiet sounds of moves.
import { usePresence } from "./presence.js";
import { arm, play, useSound } from "./sound.js";
import { ANNOUNCEMENTS, MOVES } from "./tunes.js";
import { storageKey } from "./practice.js";
import { addStylesheet, html, useEffect, useState } from "./ui.js";

/**
 * @typedef {{id: string, at: number, sound: keyof ANNOUNCEMENTS, lines: string[], sensations: string[]}} Announcement
 * @typedef {{announcement: Announcement | null, sounds: Record<keyof MOVES, boolean>}} Announcer
 * @typedef {{at: number, result: string, reward: Record<string, number>}} SeenMove
 */

const SOUND_KEY = "display-sound";
// A move's sound would mean nothing later than this.
const MOVE_SOUND_SECONDS = 3;

addStylesheet("/static/public/announcements.css");

/** Players' phones show the display too, so a screen makes no sound until someone has asked it to. */
export const soundIsWanted = () => localStorage.getItem(SOUND_KEY) != null;

/**
 * True only the first time that this browser is given that `id`, however often the page is reloaded.
 * @param {string} what
 * @param {string | number} id
 */
export function isFirstTime(what, id) {
  const key = storageKey(`played-${what}`);
  const first = localStorage.getItem(key) !== String(id);
  localStorage.setItem(key, String(id));
  return first;
}

/** @param {SeenMove} move @returns {keyof MOVES} */
const soundOf = ({ result, reward }) => (result === "failure" ? "failure" : Object.keys(reward).length ? "payout" : "success");

/** @param {{announcer: Announcer, move?: SeenMove | null, now: () => number}} props */
export function Announcements({ announcer: { announcement, sounds }, move, now }) {
  const [wanted, setWanted] = useState(soundIsWanted);
  const audible = useSound(wanted);
  usePresence(wanted ? "/public/display" : null, audible);

  useEffect(() => {
    if (announcement && wanted && isFirstTime("announcement", announcement.id)) play(ANNOUNCEMENTS[announcement.sound]);
  }, [announcement?.id]);

  useEffect(() => {
    const fresh = move && wanted && now() - move.at < MOVE_SOUND_SECONDS && isFirstTime("move", move.at);
    if (fresh && sounds[soundOf(move)]) play(MOVES[soundOf(move)]);
  }, [move?.at]);

  function toggle() {
    if (audible) {
      localStorage.removeItem(SOUND_KEY);
    } else {
      localStorage.setItem(SOUND_KEY, "on");
      arm().then(() => play(MOVES.success));
    }
    setWanted(!audible);
  }

  return html`<button class="display-sound ${wanted && !audible ? "danger" : "plain"}" onClick=${toggle}>
      ${audible ? "Sound is on" : "Turn sound on"}
    </button>
    ${announcement &&
    html`<section class="announcement" key=${announcement.id} data-sound=${announcement.sound} role="alert">
      ${announcement.lines.map((line) => html`<p class="headline" data-long=${line.length > 80}>${line}</p>`)}
      ${announcement.sensations.map((sensation) => html`<p class="sensation">${sensation}</p>`)}
    </section>`}`;
}
