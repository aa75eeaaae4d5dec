// Marking where each dial and golden string lies, and showing the camera its states.
import { html, plural, useState } from "../../public/ui.js";

/** @typedef {{x: number, y: number, radius: number}} Circle */
/** @typedef {{wonders: string[], title: string, states: string[], wanted: string}} Indicator */
/** @typedef {{wonders: string[], circle: Circle | null, shown: string[], seen: string | null}} Mark */
/** @typedef {(path: string, body: object, words: {doing: string, done: string}) => Promise<boolean>} Send */

const SMALLEST_RADIUS = 8;
const LARGEST_RADIUS_SHARE = 1 / 6;

/** @param {{wonders: string[]}} named */
const keyOf = ({ wonders }) => wonders.join(" and ");

/** @param {string} text */
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** Drawn over the camera's picture. @param {{marks: Mark[], circle: Circle | null}} props */
export function Circles({ marks, circle }) {
  /** @param {Circle | null} each @param {string} kind */
  const ring = (each, kind) =>
    each &&
    html`<circle class="mark edge" cx=${each.x} cy=${each.y} r=${each.radius} />
      <circle class="mark ${kind}" cx=${each.x} cy=${each.y} r=${each.radius} />`;
  return [...marks.map((mark) => ring(mark.circle, mark.seen ? "known" : "unknown")), ring(circle, "new")];
}

/** @param {{mark: Mark, indicator?: Indicator}} props */
function Finding({ mark, indicator }) {
  if (!indicator) return null;
  const { title, wanted } = indicator;
  const unknown = mark.shown.includes(wanted) ? "cannot tell" : `cannot tell, and was never shown ${wanted}`;
  const finding = mark.seen ? `${mark.seen}${mark.seen === wanted ? "" : `, but the game has ${wanted}`}` : unknown;
  return html`<p class="panel ${mark.seen === wanted ? "fine" : mark.seen ? "fault" : ""}">
    ${capitalised(title)}: <b>${finding}</b>. <span class="quiet">${plural(mark.shown.length, "state")} shown.</span>
  </p>`;
}

/**
 * @param {{camera: {marks: Mark[], size: number[] | null}, indicators: Indicator[], circle: Circle | null,
 *   setCircle: (circle: Circle | null) => void, send: Send, busy: boolean}} props
 */
export function Indicators({ camera: { marks, size }, indicators, circle, setCircle, send, busy }) {
  const [picked, pick] = useState(/** @type {{key?: string, state?: string}} */ ({}));
  const indicator = indicators.find((each) => keyOf(each) === picked.key) ?? indicators[0];
  if (!indicator) return html`<p class="panel">This board has no Wonders.</p>`;
  const { wonders, title, states } = indicator;
  const state = picked.state ?? indicator.wanted;
  const mark = marks.find((each) => keyOf(each) === keyOf(indicator));

  async function teach() {
    if (circle && mark && !confirm(`Mark ${title} afresh? The camera forgets the states that it was shown.`)) return;
    const words = { doing: "Learning…", done: `Learned ${title} as ${state}.` };
    if (await send("indicators/teach", { wonders, state, circle }, words)) setCircle(null);
  }

  /** @param {string[] | null} which */
  function forget(which) {
    if (!confirm(`Stop watching ${which ? title : "every dial and string"}?`)) return;
    send("indicators/forget", { wonders: which }, { doing: "Forgetting…", done: "Forgotten." });
  }

  /** @param {(value: string) => void} take */
  const withValue = (take) => (/** @type {Event} */ event) => take(/** @type {HTMLInputElement} */ (event.target).value);
  return html`
    <label>
      Dial or string
      <select value=${keyOf(indicator)} onChange=${withValue((key) => pick({ key }))}>
        ${indicators.map((each) => html`<option value=${keyOf(each)}>${capitalised(each.title)}</option>`)}
      </select>
    </label>
    <label>
      On the table it is now
      <select value=${state} onChange=${withValue((another) => pick({ key: keyOf(indicator), state: another }))}>
        ${states.map((each) => html`<option value=${each}>${each}${mark?.shown.includes(each) ? " (shown)" : ""}</option>`)}
      </select>
    </label>
    ${circle &&
    size &&
    html`<label>
      ${wonders.length === 1 ? "Fit the circle to the dial" : "Fit the circle round a stretch of the string"}
      <input type="range" min=${SMALLEST_RADIUS} max=${Math.round(Math.max(...size) * LARGEST_RADIUS_SHARE)} value=${circle.radius}
        onInput=${withValue((radius) => setCircle({ ...circle, radius: Number(radius) }))} />
    </label>`}
    <button class="primary teach" disabled=${busy || !(circle || mark)} onClick=${teach}>
      ${circle || mark ? `Learn it as ${state}` : "Tap it in the picture"}
    </button>
    ${marks.map((each) => html`<${Finding} mark=${each} indicator=${indicators.find((other) => keyOf(other) === keyOf(each))} />`)}
    <p class="quiet">
      This is optional. Show the camera each state that you want it to know. One that differs from the game is a chore, and
      never changes the game.
    </p>
    <div class="row wrap">
      <button disabled=${busy || !mark} onClick=${() => forget(wonders)}>Forget this one</button>
      <button disabled=${busy} onClick=${() => forget(null)}>Forget all</button>
    </div>
  `;
}
