// The Map tab: the rarer moves, and everything about one city.
import { html } from "../../public/ui.js";
import { useMap, useTable } from "../context.js";
import { Heading, Item } from "../controls.js";
import { CityPicker } from "../pickers.js";
import { usePlace } from "../place.js";
import { SheetItem } from "../record/navigation.js";
import { Chain } from "./chain.js";
import { CitySheet } from "./city.js";
import { Road, RouteChange } from "./routes.js";

const TOOLS = {
  "Oscillate a chain": { Tool: Chain, detail: "Swap two concepts along it" },
  "Build or break a road": { Tool: Road, detail: "A Master Builder's move" },
  "Change a route": { Tool: RouteChange, detail: "An outside change, by land or sea" },
};

function Menu({ onTool, onCity }) {
  useMap({ onTap: onCity });
  return html`<${CityPicker} label="Type or tap a city to change it" onPick=${onCity} />
    ${Object.entries(TOOLS).map(
      ([title, { detail }]) => html`<${Item} title=${title} detail=${detail} onClick=${() => onTool(title)} />`,
    )}
    <${SheetItem} title="Moves from paper" detail="Catch up quietly after a power cut" to=${{ name: "paper" }} />
    <${SheetItem} title="Put the whole map right" detail="By tapping, by camera or from a photo" to=${{ name: "whole map" }} />`;
}

export function MapTools() {
  const { act, open } = useTable();
  const [tool, setTool] = usePlace("tool");
  const [city, setCity] = usePlace("city");
  const submit = async (command, draft) => (await act(command, draft)) && open("Play");
  return html`<div class="sheet stack" key=${tool ?? city}>
    ${(tool || city) && html`<${Heading} onBack=${() => (setTool(null), setCity(null))}>${tool ?? city}<//>`}
    ${tool && html`<${TOOLS[tool].Tool} onMove=${submit} />`}
    ${city && html`<${CitySheet} city=${city} onCity=${setCity} />`}
    ${!tool && !city && html`<${Menu} onTool=${setTool} onCity=${setCity} />`}
  </div>`;
}
