import { useFinale } from "../finale.js";
import { LightsLayer } from "../lights.js";
import { MapView, Swatch, useChart } from "../map.js";
import { addStylesheet, html } from "../ui.js";

addStylesheet("/static/public/attunement/display.css", "attunement");

export default function MapDisplay({ view, title, chartVersion, announcer, now }) {
  const chart = useChart(chartVersion);
  const finale = useFinale(view, chart, announcer.finale, now);
  const attuned = Object.values(view.attunements);
  const onMap = Object.entries(view.looks).filter(([concept]) => attuned.includes(concept));
  return html`<main class="map-display ${finale.panel ? "with-finale" : ""}">
    <header>
      <h1>${title}</h1>
      ${!finale.panel && html`<p>${attuned.length} of ${view.cities.length} cities attuned</p>`}
    </header>
    ${view.paused && html`<p class="paused" role="status">Play is paused</p>`}
    ${chart && html`<${MapView} chart=${chart} attunements=${finale.attunements}><${LightsLayer} chart=${chart} /><//>`}
    <ul class="legend">
      ${onMap.map(([concept, look]) => html`<li key=${concept}><${Swatch} look=${look} /> ${concept}</li>`)}
    </ul>
    ${finale.panel}
  </main>`;
}
