// One city: its claim, and the corrections and changes that a ref can make to it.
import { html, plural } from "../../public/ui.js";
import { useMap, useTable } from "../context.js";
import { Choices, Concept, ConceptChoices, Group, NumberField, Send } from "../controls.js";
import { Notes } from "../notes.js";
import { NameField } from "../pickers.js";
import { SheetButton } from "../record/navigation.js";
import { useSpellingCheck } from "../spelling.js";
import { Boost } from "./boost.js";

function Claim({ city }) {
  const { view, board, act, open } = useTable();
  const { note } = board.cities[city];
  const checkSpelling = useSpellingCheck();
  async function submit(event) {
    event.preventDefault();
    const by = await checkSpelling(event.target.elements.by.value, { askIfNew: true });
    if (by && (await act({ do: "claim", city, by }))) open("Play");
  }
  return html`<${Group} title="Claim">
    ${note && html`<p class="caution">${note}</p>`}
    ${view.claims[city]
      ? html`<p>Claimed by ${view.claims[city]}.</p>`
      : html`<form class="row field" onSubmit=${submit}><${NameField} name="by" label="Claimant" /><${Send}>Claim<//></form>`}
  <//>`;
}

export function CitySheet({ city, onCity }) {
  const { view, board, change } = useTable();
  useMap({ onTap: onCity, ring: [city], focus: city });
  if (!board.cities[city]) return null;
  const { magisterium, element, claimable } = board.cities[city];
  const concept = view.attunements[city];
  const routes = board.routes.filter((route) => route.includes(city)).length;
  const correct = (changes) => change({ do: "correct", ...changes });
  return html`<div class="row">
      <p class="grow">${concept ? html`<${Concept} name=${concept} />` : "Bare"} · ${element} · ${plural(routes, "route")}</p>
      <${SheetButton} to=${{ name: "history", city }}>History<//>
    </div>
    ${claimable && html`<${Claim} city=${city} />`}
    <${Group} title="Correct its concept, with no cost or payout">
      <${ConceptChoices} options=${[null, ...Object.keys(board.concepts)]} chosen=${concept ?? null}
        label=${(name) => html`<${Concept} name=${name ?? "Bare"} />`}
        onChoose=${(chosen) => correct({ cities: { [city]: chosen } })} />
    <//>
    <${NumberField} label="Times that it has paid" value=${view.times_paid[city] ?? 0}
      onSet=${(times) => correct({ times_paid: { [city]: times } })} />
    <${Boost} city=${city} />
    <${Notes} city=${city} />
    <${Group} title="Magisterium">
      <${Choices} options=${[...Object.keys(board.magisteria), null]} chosen=${magisterium}
        label=${(name) => name ?? "None"} onChoose=${(chosen) => change({ do: "annex", city, magisterium: chosen })} />
    <//>`;
}
