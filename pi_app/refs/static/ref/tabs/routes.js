// Creating or destroying a route: tap its two ends, and the table sees which it must be.
import { html, useState } from "../../public/ui.js";
import { useMap, useTable } from "../context.js";
import { Choices, RoleplayTimer, Send } from "../controls.js";
import { CharacterPicker, CityPicker } from "../pickers.js";

function useEnds(kind) {
  const { board } = useTable();
  const [ends, setEnds] = useState([]);
  const [from, to] = ends;
  const add = (city) => setEnds(ends.length === 1 && from !== city ? [from, city] : [city]);
  useMap({ onTap: add, path: ends, focus: from });
  const exists = board.routes.some((route) => route[2] === kind && route.includes(from) && route.includes(to));
  const label = ends.length === 1 ? `From ${from} to… tap or type` : "Tap one end, or type";
  return {
    picker: html`<${CityPicker} label=${label} onPick=${add} />`,
    route: to && { change: exists ? "destroy" : "create", from, to, kind },
    words: to && `${exists ? "Destroy the" : "Create a"} ${kind} route from ${from} to ${to}`,
  };
}

export function Road({ onMove, onPaper }) {
  const { view } = useTable();
  const [by, setBy] = useState();
  const { picker, route, words } = useEnds("land");
  if (by === undefined) return html`<h3>Who is building?</h3><${CharacterPicker} skill="road" onPick=${setBy} />`;
  return html`${picker}
    ${route && html`<p>${words}.</p>`}
    ${route && !onPaper && html`<p class="price">Take <strong>${view.house_rules.road_cost} drachma</strong>${by && ` from ${by}`}</p>`}
    <div class="row foot">
      ${!onPaper && html`<${RoleplayTimer} seconds=${120} />`}
      <${Send} class="primary grow" disabled=${!route} onClick=${() => onMove({ do: "road", ...route, by })}>
        ${onPaper ? "Add" : "Paid"}
      <//>
    </div>`;
}

export function RouteChange() {
  const { change, open } = useTable();
  const [kind, setKind] = useState("land");
  const { picker, route, words } = useEnds(kind);
  const submit = async () => (await change({ do: "route", ...route })) && open("Play");
  return html`${picker}
    <${Choices} options=${["land", "sea"]} chosen=${kind} onChoose=${setKind} label=${(each) => `By ${each}`} />
    <div class="row foot">
      <${Send} class="primary grow" disabled=${!route} onClick=${submit}>${words ?? "Pick two cities"}<//>
    </div>`;
}
