// Putting the whole map right in one correction: by tapping cities, or from the camera's reading or a photo.
import { get, post } from "../../public/api.js";
import { html, plural, useState } from "../../public/ui.js";
import { useMap, useTable } from "../context.js";
import { Check, Concept, Send } from "../controls.js";
import { useDraft } from "../draft.js";
import { CityPicker } from "../pickers.js";
import { Sheet, useSheets } from "./navigation.js";

/** @typedef {Record<string, string | null>} Stickers A concept for each city, or null for bare. */
/** @typedef {{cities: Stickers, unsure: string[], brush?: string | null, streak?: number, paid?: boolean}} Plan */

const UNSURE = "?";
const PHOTO_PATIENCE_MS = 60_000;
/** @type {Plan} */
const BLANK = { cities: {}, unsure: [] };

/** @param {Stickers} stickers @param {import("./commands.js").Game} game @returns {Stickers} */
const differing = (stickers, { view, board }) =>
  Object.fromEntries(
    Object.entries(stickers)
      .filter(([city, concept]) => board.cities[city] && concept !== (view.attunements[city] ?? null))
      .sort(),
  );

/** The cities that differ from the game, and the map with those put right. @param {Plan} plan */
function usePlanned(plan) {
  const game = useTable();
  const all = Object.entries({ ...game.view.attunements, ...plan.cities }).filter(([, concept]) => concept);
  return { cities: differing(plan.cities, game), stickers: Object.fromEntries(all) };
}

/** @param {{onReading: (reading: Stickers) => void}} props */
function Readings({ onReading }) {
  const { say } = useTable();
  const [busy, setBusy] = useState(false);
  /** @param {Promise<{camera: {reading: Stickers, health: {detail: string}}}>} asked */
  async function take(asked) {
    setBusy(true);
    try {
      const { reading, health } = (await asked).camera;
      if (Object.values(reading).some((seen) => seen !== UNSURE)) onReading(reading);
      else say(`The camera has no reading. ${health.detail}`, "error");
    } catch (refusal) {
      say(/** @type {Error} */ (refusal).message, "error");
    }
    setBusy(false);
  }
  /** @param {Event} event */
  function upload(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (input.files?.[0]) take(post("/api/camera/photo", input.files[0], { patience: PHOTO_PATIENCE_MS }));
    input.value = "";
  }
  return html`<div class="choices">
    <${Send} disabled=${busy} onClick=${() => take(get("/api/camera", { patience: PHOTO_PATIENCE_MS }))}>${busy ? "Reading…" : "Use the camera"}<//>
    <label class="button upload">Use a photo<input type="file" accept="image/*" disabled=${busy} onChange=${upload} /></label>
  </div>`;
}

export function WholeMap() {
  const game = useTable();
  const { board, view, say } = game;
  const { show } = useSheets();
  const draft = useDraft("whole map", BLANK);
  const plan = draft.value;
  const { cities, stickers } = usePlanned(plan);
  const [last, setLast] = useState(/** @type {string | undefined} */ (undefined));

  /** A second tap takes the first back. @param {string} city */
  function paint(city) {
    if (plan.brush === undefined) return say("First choose a concept, or Bare.");
    const concept = cities[city] === plan.brush ? (view.attunements[city] ?? null) : plan.brush;
    draft.set({ ...plan, cities: { ...cities, [city]: concept }, unsure: plan.unsure.filter((each) => each !== city) });
  }
  useMap({ onTap: paint, ring: Object.keys(cities), focus: last, stickers });

  /** @param {Stickers} reading */
  function takeReading(reading) {
    const read = Object.fromEntries(Object.entries(reading).filter(([, concept]) => concept !== UNSURE));
    const unsure = Object.keys(board.cities).filter((city) => !(city in read || city in cities));
    draft.set({ ...plan, cities: differing({ ...cities, ...read }, game), unsure });
    show({ name: "differences" });
  }

  const count = Object.keys(cities).length;
  return html`<${Sheet} title="Put the whole map right">
    <${Readings} onReading=${takeReading} />
    <h3>Or choose a concept, then tap its cities</h3>
    <div class="choices brushes">
      ${[null, ...Object.keys(board.concepts)].map(
        (brush) => html`<button aria-pressed=${brush === plan.brush} onClick=${() => draft.set({ ...plan, brush })}>
          <${Concept} name=${brush ?? "Bare"} />
        </button>`,
      )}
    </div>
    <${CityPicker} label="Or type a city" onPick=${(/** @type {string} */ city) => (paint(city), setLast(city))} />
    <div class="row foot">
      <button class="primary grow" disabled=${!count} onClick=${() => show({ name: "differences" })}>See ${plural(count, "difference")}</button>
    </div>
  <//>`;
}

/** Cities that are complete on this map, and that the game has never seen pay. @param {Stickers} stickers */
function useUnpaid(stickers) {
  const { board, view } = useTable();
  /** @type {[string, string][]} */
  const routes = board.routes;
  return Object.keys(stickers).filter((city) => {
    const own = routes.filter((route) => route.includes(city));
    return !view.times_paid[city] && own.length > 0 && own.every(([one, other]) => stickers[one] && stickers[other]);
  });
}

export function Differences() {
  const { view, change, open } = useTable();
  const draft = useDraft("whole map", BLANK);
  const plan = draft.value;
  const { cities, stickers } = usePlanned(plan);
  const unpaid = useUnpaid(stickers);
  const [focus, setFocus] = useState(/** @type {string | undefined} */ (undefined));
  useMap({ onTap: setFocus, ring: Object.keys(cities), focus, stickers });

  async function correct() {
    const times_paid = Object.fromEntries(plan.paid ? unpaid.map((city) => [city, 1]) : []);
    if (await change({ do: "correct", cities, times_paid, streak: plan.streak }, draft)) open("Play");
  }
  /** @param {string} city */
  const leave = (city) => draft.set({ ...plan, cities: Object.fromEntries(Object.entries(cities).filter(([each]) => each !== city)) });
  /** @param {Event} event */
  function setStreak(event) {
    const { value } = /** @type {HTMLInputElement} */ (event.target);
    draft.set({ ...plan, streak: value ? Number(value) : undefined });
  }

  const count = Object.keys(cities).length;
  return html`<${Sheet} title=${count ? plural(count, "difference") : "No differences"}>
    ${plan.unsure.length > 0 &&
    html`<details class="caution">
      <summary>${plural(plan.unsure.length, "city", "cities")} could not be read, and will stay as the table has them</summary>
      ${plan.unsure.join(", ")}
    </details>`}
    ${Object.entries(cities).map(
      ([city, concept]) => html`<div class="row difference" key=${city}>
        <button class="entry-title grow" onClick=${() => setFocus(city)}>
          <strong>${city}</strong>
          <span><span class="quiet">${view.attunements[city] ?? "Bare"} → </span><${Concept} name=${concept ?? "Bare"} /></span>
        </button>
        <button class="plain" aria-label="Leave ${city} as it is" onClick=${() => leave(city)}>✕</button>
      </div>`,
    )}
    <details>
      <summary>Joining a game that began on paper?</summary>
      <label class="typed">The streak<input type="number" inputmode="numeric" min="0" value=${plan.streak ?? ""} onInput=${setStreak} /></label>
      ${unpaid.length > 0 &&
      html`<${Check} checked=${Boolean(plan.paid)} onChange=${(/** @type {boolean} */ paid) => draft.set({ ...plan, paid })}>
        Count ${plural(unpaid.length, "complete city", "complete cities")} as having paid once
      <//>`}
    </details>
    <div class="row foot">
      <button class="plain" onClick=${() => (draft.clear(), open("Map"))}>Discard</button>
      <${Send} class="primary grow" disabled=${!count} means=${count} onClick=${correct}>Correct ${plural(count, "city", "cities")}<//>
    </div>
  <//>`;
}
