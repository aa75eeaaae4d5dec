// The map, marked with whatever the open panel is working on.
import { MapView } from "../public/map.js";
import { html } from "../public/ui.js";
import { useTable } from "./context.js";

export function RefMap({ onTap, ring = [], path = [], focus, stickers }) {
  const { chart, view } = useTable();
  const spots = (cities) => cities.map((city) => chart.cities[city]).filter(Boolean);
  return html`<${MapView} chart=${chart} attunements=${stickers ?? view.attunements} onTap=${onTap} focus=${focus}>
    <polyline class="mark" points=${spots(path).map(({ x, y }) => `${x},${y}`).join(" ")} />
    ${spots([...ring, ...path]).map(
      ({ x, y }) => html`<g transform="translate(${x} ${y})">
        <circle class="mark edge" r=${chart.sticker_diameter * 0.66} />
        <circle class="mark" r=${chart.sticker_diameter * 0.66} />
      </g>`,
    )}
  <//>`;
}
