// The Wheel's finale on the display. It keeps time with the lights: the arcs catch fire one by one, the fire closes
// on the middle of the map, and each surviving city is named as it comes through.
import { isFirstTime, soundIsWanted } from "./announcements.js";
import { play } from "./sound.js";
import { finaleTune } from "./tunes.js";
import { addStylesheet, html, plural, useEffect, useState } from "./ui.js";
import { SIGNS, Wheel } from "./wheel.js";

/**
 * @typedef {{arcs: number, cities: number, ends: number}} Times
 * @typedef {{box: number[], cities: Record<string, {x: number, y: number}>}} Chart
 * @typedef {object} View
 * @property {boolean} wheel_started
 * @property {{kind: string, at: number} | null} marvel
 * @property {Record<string, string>} attunements
 * @property {string[]} golden_arcs
 * @property {string[]} cities
 */

const FRAME_MS = 200;

addStylesheet("/static/public/finale.css", "attunement");

/**
 * The surviving cities that the fire has reached, outermost first.
 * @param {View} view @param {Chart} chart @param {number} closed How far in it has come, from 0 to 1.
 */
function reached(view, { box: [x, y, width, height], cities }, closed) {
  /** @param {string} city */
  const out = (city) => Math.hypot(cities[city].x - x - width / 2, cities[city].y - y - height / 2) / (Math.max(width, height) / 2);
  return Object.keys(view.attunements)
    .filter((city) => closed > 0 && city in cities && out(city) >= 1 - closed)
    .sort((one, other) => out(other) - out(one));
}

/**
 * Gives the `attunements` to show on the map, and a `panel` to stand beside it once the Wheel has started.
 * @param {View} view @param {Chart | null} chart @param {Times} times @param {() => number} now
 */
export function useFinale(view, chart, times, now) {
  const began = view.marvel?.kind === "wheel" ? view.marvel.at : -Infinity;
  const age = now() - began;
  const playing = view.wheel_started && age < times.ends;
  const [, redraw] = useState({});

  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(() => redraw({}), FRAME_MS);
    const sounds = soundIsWanted() && isFirstTime("finale", began);
    const stop = sounds ? play(finaleTune(times), { from: Math.max(0, age) }) : null;
    return () => (clearInterval(timer), stop?.());
  }, [playing, began]);

  if (!view.wheel_started || !chart) return { attunements: view.attunements, panel: null };
  const golden = SIGNS.filter((sign, index) => view.golden_arcs.includes(sign) && age >= (index * times.arcs) / SIGNS.length);
  const survivors = reached(view, chart, (age - times.arcs) / (times.cities - times.arcs));
  const caption = `${plural(survivors.length, "city", "cities")} of ${view.cities.length} ${survivors.length === 1 ? "survives" : "survive"}`;
  const panel = html`<aside class="finale" data-over=${age >= times.cities}>
    <h2>The Wheel of Fire</h2>
    <${Wheel} golden=${golden} />
    <p class="survivors">${age < times.arcs ? "The Wheel turns…" : caption}</p>
    <ul data-many=${Object.keys(view.attunements).length > 40} tabindex="0" aria-label="Surviving cities">
      ${survivors.map((city) => html`<li key=${city}>${city}</li>`)}
    </ul>
  </aside>`;
  return { attunements: Object.fromEntries(survivors.map((city) => [city, view.attunements[city]])), panel };
}
