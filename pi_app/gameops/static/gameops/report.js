// The event's report, with a slider that replays the map.
import { MapView, useChart } from "../public/map.js";
import { html, mount, pageData, plural, useEffect, useState } from "../public/ui.js";
import { Heading } from "./frame.js";
import { span } from "./words.js";

const { account, frames, sheets } = pageData;
const REPLAY_SECONDS = 30;
const SLOWEST_STEP_MS = 400;
const QUICKEST_STEP_MS = 50;

function attunementsAfter(count) {
  const cities = {};
  for (const frame of frames.slice(0, count)) Object.assign(cities, frame.cities);
  return Object.fromEntries(Object.entries(cities).filter(([, concept]) => concept));
}

function Replay() {
  const chart = useChart(pageData.chart);
  const [count, setCount] = useState(frames.length);
  const [playing, setPlaying] = useState(false);

  useEffect(() => {
    if (!playing) return;
    if (count >= frames.length) return setPlaying(false);
    const even = (1000 * REPLAY_SECONDS) / frames.length;
    const stride = Math.ceil(QUICKEST_STEP_MS / even);
    const timer = setTimeout(() => setCount(Math.min(frames.length, count + stride)), Math.min(SLOWEST_STEP_MS, even * stride));
    return () => clearTimeout(timer);
  }, [playing, count]);

  function toggle() {
    if (!playing && count === frames.length) setCount(0);
    setPlaying(!playing);
  }

  function slide(event) {
    setPlaying(false);
    setCount(Number(event.target.value));
  }

  const frame = frames[count - 1];
  const attunements = attunementsAfter(count);
  return html`<section class="panel stack replay">
    <h2>The map's history</h2>
    ${chart && html`<${MapView} chart=${chart} attunements=${attunements} />`}
    <div class="row">
      <button onClick=${toggle} disabled=${!frames.length}>${playing ? "Pause" : "Play"}</button>
      <input type="range" aria-label="Changes to the map" min="0" max=${frames.length} value=${count} onInput=${slide} />
    </div>
    <p class="caption">
      <b>${plural(Object.keys(attunements).length, "city", "cities")} attuned.</b>
      ${" "}${frame ? `${span(frame.table_time)} into play: ${frame.summary}` : "Before the first move."}
    </p>
  </section>`;
}

function Section({ title, passages, columns, rows }) {
  const kind = (index) => (typeof rows[0][index] === "number" ? "number" : null);
  return html`<section class="panel stack">
    <h2>${title}</h2>
    ${passages.map(([lead, text]) => html`<p><b>${lead}</b> ${text}</p>`)}
    ${rows.length > 0 &&
      html`<div class="scroller" tabindex="0"><table>
          <thead><tr>${columns.map((column, index) => html`<th class=${kind(index)}>${column}</th>`)}</tr></thead>
          <tbody>
            ${rows.map(
              (row) => html`<tr>${row.map((cell, index) => html`<td class=${kind(index)}>${cell.toLocaleString()}</td>`)}</tr>`,
            )}
          </tbody>
        </table></div>`}
  </section>`;
}

const Report = () =>
  html`<main class="gameops stack report">
    <${Heading} title=${account.title} />
    <p class="quiet">${account.standing}</p>
    <div class="figures">
      ${account.figures.map(([label, figure]) => html`<p class="panel"><b>${figure}</b> ${label}</p>`)}
    </div>
    <div class="row wrap">
      <a class="button primary" href="/gameops/export/report.pdf">PDF</a>
      ${sheets.map((sheet) => html`<a class="button" href="/gameops/export/${sheet}.csv">${sheet}.csv</a>`)}
      <a class="button" href="/gameops/export/event.json">event.json</a>
    </div>
    <${Replay} />
    ${account.sections.map((section) => html`<${Section} ...${section} />`)}
  </main>`;

mount(Report);
