// Where the stickers differ from the journal. Each goes by itself once the camera sees it mended.
import { html } from "../../public/ui.js";
import { useMap, useTable } from "../context.js";
import { Concept, Send } from "../controls.js";

export function Chores({ onCity, onPromoted }) {
  const { doc, request } = useTable();
  useMap({ onTap: onCity, ring: doc.chores.map((chore) => chore.city) });
  const promote = async (city) => (await request("/api/chores/promote", { city })) && onPromoted();
  return html`<ul class="sheet stack">
    ${doc.chores.map(
      ({ city, seen, wanted }) => html`<li class="chore row" key=${city}>
        <div class="grow">
          <strong>${city}</strong>
          ${seen && html`<p>Peel <${Concept} name=${seen} /></p>`}
          ${wanted && html`<p>Place <${Concept} name=${wanted} /></p>`}
        </div>
        ${seen && html`<${Send} class="plain" onClick=${() => promote(city)}>It's a move<//>`}
      </li>`,
    )}
    ${doc.wonder_chores.map((text) => html`<li class="chore row" key=${text}><strong>${text}</strong></li>`)}
  </ul>`;
}
