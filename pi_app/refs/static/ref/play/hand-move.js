// A move by hand: character, city, concept, Paid. The map can be tapped at any step.
import { html, useState } from "../../public/ui.js";
import { useMap, useTable } from "../context.js";
import { Concept, ConceptChoices, RoleplayTimer, Send, useSettled } from "../controls.js";
import { CharacterPicker, CityPicker } from "../pickers.js";

function Stories() {
  const { doc, ask, act } = useTable();
  async function putAway({ game, title }) {
    const text = "Its seats and the lights return to the map. Its players can resume it later.";
    if (await ask({ title: `Put ${title} away?`, text, yes: "Put it away" })) act({ game, do: "put_away" });
  }
  return doc.stories.map((story) => html`<${Send} class="plain" onClick=${() => putAway(story)}>${story.title} is out: put it away…<//>`);
}

function Who({ onPick }) {
  const { view, open } = useTable();
  const [last] = useState(view.last_move);
  const again = last?.kind === "attune" && last.by && Object.hasOwn(view.characters, last.by);
  return html`<h2>Who is attuning?</h2>
    ${again &&
    html`<button class="again" onClick=${() => onPick({ by: last.by, concept: last.concepts[0] })}>
      Same again: ${last.by} <${Concept} name=${last.concepts[0]} />
    </button>`}
    <${CharacterPicker} onPick=${(by) => onPick({ by })} />
    <${Stories} />
    ${!Object.keys(view.characters).length &&
    html`<p class="quiet">Nobody has a skill yet.</p>
      <button onClick=${() => open("People")}>Open someone's channels</button>`}`;
}

function WhichConcept({ known, onPick }) {
  const [all, setAll] = useState(!known.length);
  return html`<${ConceptChoices} options=${all ? null : known} onChoose=${onPick} />
    ${!all && html`<button class="plain" onClick=${() => setAll(true)}>Another concept…</button>`}`;
}

function Pay({ move, onPaid }) {
  const { view } = useTable();
  // The table refuses the move if this is not its price.
  const price = Object.hasOwn(view.attunements, move.city) ? view.house_rules.reattune_cost : view.house_rules.attune_cost;
  const credit = view.characters[move.by]?.credit ?? 0;
  const settled = useSettled(price);
  const pay = (prepaid) => onPaid({ ...move, price, prepaid });
  return html`<p class="price">Take <strong>${price} drachma</strong></p>
    ${credit >= price && html`<${Send} disabled=${!settled} onClick=${() => pay(true)}>Use credit (${credit} left)<//>`}
    <div class="row foot">
      <${RoleplayTimer} seconds=${10} />
      <${Send} class="primary grow" disabled=${!settled} onClick=${() => pay(false)}>Paid<//>
    </div>`;
}

// `Finish` takes the place of paying, for moves that are only being written down.
export function HandMove({ draft, onDraft, onPaid, Finish = Pay }) {
  const { view, board } = useTable();
  const { by, city, concept } = draft;
  const conceptsOf = (name) => (view.characters[name]?.skills ?? []).filter((skill) => board.concepts[skill]);
  const set = (changes) => onDraft({ ...draft, ...changes });
  const unset = (part) => onDraft(Object.fromEntries(Object.entries(draft).filter(([key]) => key !== part)));
  useMap({ onTap: (tapped) => set({ city: tapped }), ring: city ? [city] : [], focus: city });

  function pickCharacter(picked) {
    const known = conceptsOf(picked.by);
    set({ ...(known.length === 1 && { concept: known[0] }), ...picked });
  }

  function step() {
    if (by === undefined) return html`<${Who} onPick=${pickCharacter} />`;
    if (!city) return html`<${CityPicker} focused onPick=${(picked) => set({ city: picked })} />`;
    if (!concept) return html`<${WhichConcept} known=${conceptsOf(by)} onPick=${(picked) => set({ concept: picked })} />`;
    return html`<${Finish} move=${{ by, city, concept }} onPaid=${onPaid} />`;
  }

  if (view.wheel_started) return html`<p class="sheet quiet">The Wheel of Fire has started, so there are no more moves.</p>`;
  return html`<div class="sheet stack">
    ${Object.keys(draft).length > 0 &&
    html`<div class="row draft">
      ${by !== undefined && html`<button onClick=${() => unset("by")}><span>${by ?? "No character"}</span></button>`}
      ${city && html`<button onClick=${() => unset("city")}><span>${city}</span></button>`}
      ${concept && html`<button onClick=${() => unset("concept")}><${Concept} name=${concept} /></button>`}
      <button class="plain cancel" aria-label="Cancel this move" onClick=${() => onDraft({})}>✕</button>
    </div>`}
    ${step()}
  </div>`;
}
