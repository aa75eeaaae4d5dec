// Which LED is where: what is known, what is missing, and the two ways to find out.
import { html, pageData, plural, useState } from "../../public/ui.js";

export function nameOf({ place }) {
  const [, kind, name] = place.match(/^(\w+):(.*)$/s);
  return { dial: `the ${name} dial`, arc: `the arc after ${name}` }[kind] ?? name;
}

function runsOf(numbers) {
  const runs = [];
  for (const number of numbers) {
    if (runs.at(-1)?.last === number - 1) runs.at(-1).last = number;
    else runs.push({ first: number, last: number });
  }
  return runs;
}

// Its neighbours on the string say where to look for an LED that cannot be seen.
function whereabouts({ first, last }, leds) {
  const [before, after] = [leds.slice(0, first).findLast(Boolean), leds.slice(last + 1).find(Boolean)];
  if (last === leds.length - 1 && first < last) return "the string ends or is broken here";
  if (before && after) return `between ${nameOf(before)} and ${nameOf(after)}`;
  return before || after ? `next to ${nameOf(before ?? after)}` : "nowhere in sight";
}

function Findings({ string: { leds, unseen, unlit }, light }) {
  const placed = leds.filter(Boolean).length;
  return html`<p role="status">${placed} of ${plural(leds.length, "LED")} placed.</p>
    ${unseen.length > 0 &&
    html`<h3>Dead or hidden: tap to light</h3>
      ${runsOf(unseen).map(
        (run) => html`<button class="plain finding" key=${run.first} onClick=${() => light(run.first)}>
          ${run.first === run.last ? `LED ${run.first + 1}` : `LEDs ${run.first + 1}–${run.last + 1}`}: ${whereabouts(run, leds)}
        </button>`,
      )}`}
    ${unlit.length > 0 &&
    html`<details>
      <summary>${plural(unlit.length, "place")} with no LED, ringed on the map</summary>
      <p class="quiet">${unlit.map(nameOf).join(", ")}</p>
    </details>`}`;
}

function Length({ leds, act }) {
  const [typed, setTyped] = useState(null);
  function submit(event) {
    event.preventDefault();
    act("/ref/lights/length", { leds: Number(typed) }).then((done) => done && setTyped(null));
  }
  return html`<form class="row length" onSubmit=${submit}>
    <label class="grow"
      >LEDs on the string
      <input type="number" required min="1" max=${pageData.mostLeds} value=${typed ?? leds}
        onInput=${(event) => setTyped(event.target.value)} />
    </label>
    <button disabled=${typed === null}>Set</button>
  </form>`;
}

export function LayoutPanel({ string, act }) {
  const { progress, trouble } = string.mapping;
  const light = (led) => act(`/ref/lights/leds/${led}/light`);
  const survey = () =>
    (!string.mapped || confirm("Replace the present places with what the camera finds?")) && act("/ref/lights/survey");
  return html`<section class="panel stack">
    <h2>Which LED is where</h2>
    ${progress === null
      ? html`<${Length} leds=${string.leds.length} act=${act} />
          <div class="row">
            <button class=${string.mapped ? "grow" : "grow primary"} onClick=${survey}>Map by camera</button>
            <button class="grow" onClick=${() => light(string.mapped ? Math.max(string.leds.indexOf(null), 0) : 0)}>
              Map by tapping
            </button>
          </div>
          ${trouble && html`<p class="error" role="alert">${trouble}</p>`}
          ${string.mapped && html`<${Findings} string=${string} light=${light} />`}`
      : html`<p>The LEDs are blinking their codes. Keep hands off the map for half a minute, or two with a slow camera.</p>
          <progress value=${progress} />
          <button onClick=${() => act("/ref/lights/stop")}>Stop</button>`}
  </section>`;
}

export function LayoutMarks({ string, chart, walking }) {
  if (!string.mapped) return null;
  const size = chart.sticker_diameter;
  const marks = (spots, kind, radius) =>
    spots.map(({ x, y }) => html`<circle class=${kind} cx=${x} cy=${y} r=${radius} stroke-width=${size / 6} />`);
  return walking ? marks(string.leds.filter(Boolean), "placed", size * 0.45) : marks(string.unlit, "unlit", size * 0.8);
}
