// A move by hand: character, city, concept, Paid. The map can be tapped at any step.
import { html, useState } from "../../public/ui.js";
import { useMap, useTable } from "../context.js";
import { Concept, ConceptChoices, RoleplayTimer, Send } from "../controls.js";
import { NamePrompt } from "../own-name.js";
import { CharacterPicker, CityPicker } from "../pickers.js";
import { Checkout } from "./checkout.js";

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
  return html`<div class="row"><h2 class="grow">Who is attuning?</h2><${NamePrompt} /></div>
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

// `since` cannot tell of a move that was entered just before this one was begun, or of one that is about to be.
function handledElsewhere({ doc, view, me }, { city, concept }) {
  const isSame = (other) => other.city === city && other.concept === concept;
  const handler = doc.handlers[doc.proposals.find(({ choices }) => choices.some(isSame))?.id];
  if (handler && handler !== me) return `${handler} is handling this move as a proposal.`;
  const last = view.last_move;
  const card = last?.kind === "attune" && isSame({ city: last.cities[0], concept: last.concepts[0] }) && view.cards.find(({ seq }) => seq === last.seq);
  return card?.ref && card.ref !== me && `${card.ref} still has the card for “${card.title}”. Is this a second move?`;
}

export function Pay({ move, begun }) {
  const table = useTable();
  const warning = handledElsewhere(table, move);
  const pay = (command) => table.act(command, begun);
  return html`<${Checkout} move=${{ do: "attune", ...move }} draft=${begun} onPaid=${pay} beside=${html`<${RoleplayTimer} seconds=${10} />`}>
    ${warning && html`<p class="caution">${warning}</p>`}
  <//>`;
}

// `Finish` is the last step: `Pay`, which needs the draft as `begun`, or another for moves that are only written down.
export function HandMove({ draft, onDraft, Finish, ...forFinish }) {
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
    return html`<${Finish} move=${{ by, city, concept }} ...${forFinish} />`;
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
