import { LightsLayer } from "../lights.js";
import { MapView, Swatch, useChart } from "../map.js";
import { addStylesheet, html } from "../ui.js";

addStylesheet("/static/public/attunement/display.css", "attunement");

export default function MapDisplay({ view, title, chartVersion }) {
  const chart = useChart(chartVersion);
  const attuned = Object.values(view.attunements);
  const onMap = Object.entries(view.looks).filter(([concept]) => attuned.includes(concept));
  return html`<main class="map-display">
    <header>
      <h1>${title}</h1>
      <p>${attuned.length} of ${view.cities.length} cities ${view.wheel_started ? "survive" : "attuned"}</p>
    </header>
    ${chart && html`<${MapView} chart=${chart} attunements=${view.attunements}><${LightsLayer} chart=${chart} /><//>`}
    <ul class="legend">
      ${onMap.map(([concept, look]) => html`<li key=${concept}><${Swatch} look=${look} /> ${concept}</li>`)}
    </ul>
  </main>`;
}
