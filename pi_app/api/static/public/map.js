// The map, with a sticker on each attuned city.
import { useFetched } from "./live.js";
import { html, useLayoutEffect, useRef } from "./ui.js";
import { Viewport } from "./viewport.js";

const FINGER_PX = 28;
const READABLE_STICKER_PX = 22;

export const useChart = (version) => useFetched("/public/chart", version);
// It also has the looks of concepts that players do not yet know of.
export const useStaffChart = (version) => useFetched("/api/chart", version);

export function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? "#000" : "#fff";
}

// A concept's colour never stands alone: its glyph is on it.
export const Swatch = ({ look }) =>
  html`<span class="swatch" aria-hidden="true" style=${{ background: look.colour, color: inkOn(look.colour) }}
    >${look.glyph}</span
  >`;

function Sticker({ city, concept, chart }) {
  const [spot, look, size] = [chart.cities[city], chart.looks[concept], chart.sticker_diameter];
  if (!spot || !look) return null;
  return html`<g class="sticker" data-city=${city} data-concept=${concept} transform="translate(${spot.x} ${spot.y})">
    <circle r=${size * 0.55} fill=${look.colour} stroke="#14110c" stroke-width=${size / 14} />
    <text dy="0.35em" font-size=${size / 2} fill=${inkOn(look.colour)}>${look.glyph}</text>
  </g>`;
}

function nearestCity(chart, point, reach) {
  const away = ([, spot]) => Math.hypot(spot.x - point.x, spot.y - point.y);
  const nearest = Object.entries(chart.cities).reduce((best, each) => (away(each) < away(best) ? each : best));
  return away(nearest) <= reach ? nearest[0] : null;
}

// `onTap(city, point)` gets null for a tap far from any city. `focus` is a city to bring into view.
// Children are drawn over the map, in its own units. `picture` replaces the drawing of the map.
// `repeats` is for work that takes quick taps close together, which would otherwise count as double taps.
export function MapView({ chart, attunements = {}, onTap, focus, centred, picture, repeats, controls = true, children }) {
  const svg = useRef();
  const viewport = useRef();
  const latest = useRef();
  latest.current = { chart, onTap };

  useLayoutEffect(() => {
    viewport.current = new Viewport(svg.current, chart.box, (point) => {
      const { chart, onTap } = latest.current;
      const reach = Math.max(chart.sticker_diameter, FINGER_PX / viewport.current.pixelsPerUnit);
      onTap?.(Object.keys(chart.cities).length ? nearestCity(chart, point, reach) : null, point);
    });
    return () => viewport.current.close();
  }, [chart.box.join()]);

  useLayoutEffect(() => {
    const spot = chart.cities[focus];
    if (spot) viewport.current.reveal(spot, READABLE_STICKER_PX / chart.sticker_diameter, centred);
  }, [focus]);

  const [x, y, width, height] = chart.box;
  return html`<div class="map" data-repeats=${repeats}>
    <svg ref=${svg} role="img" aria-label="Map: ${chart.name}">
      <image href=${picture ?? `/public/map.svg?v=${chart.version}`} x=${x} y=${y} width=${width} height=${height} />
      ${Object.entries(attunements).map(
        ([city, concept]) => html`<${Sticker} key=${city} city=${city} concept=${concept} chart=${chart} />`,
      )}
      ${children}
    </svg>
    ${controls &&
    html`<div class="map-controls">
      <button aria-label="Zoom in" onClick=${() => viewport.current.zoom(2)}>+</button>
      <button aria-label="Zoom out" onClick=${() => viewport.current.zoom(1 / 2)}>−</button>
    </div>`}
  </div>`;
}
