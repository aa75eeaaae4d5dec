// Moves that the seats and the camera propose. The ref takes the coins and taps once.
import { html, useState } from "../../public/ui.js";
import { useMap, useTable } from "../context.js";
import { Concept, Send, useSettled } from "../controls.js";
import { CharacterPicker } from "../pickers.js";

const DOUBTS = {
  two_stakes: "Two players staked this concept. Whose sticker is it?",
  two_stickers: "Two stickers match one stake. Is this the one?",
  uncovered: "This concept lay here before. Is it a new sticker, or an old one uncovered?",
  differs: "The sticker differs from the stake. Which did they mean?",
};

function Evidence({ sighting }) {
  const [missing, setMissing] = useState(false);
  return html`<img class="evidence" style=${{ visibility: missing ? "hidden" : "visible" }}
    src="/api/camera/evidence/${sighting.id}.jpg" alt="${sighting.city}, before and after" onError=${() => setMissing(true)} />`;
}

function Proposal({ proposal, settled, onJudged }) {
  const { view, request } = useTable();
  const [naming, setNaming] = useState(false);
  const [named, setNamed] = useState(null);
  const { id, doubt, choices, sighting, seat } = proposal;
  const plain = !doubt && { ...choices[0], by: choices[0].by ?? named };
  const subject = sighting ?? choices[0];
  const confirm = async (choice, prepaid = false) =>
    onJudged(await request(`/api/proposals/${id}/confirm`, { choice, prepaid }));

  return html`<article class="proposal stack" data-proposal=${id}>
    <div class="row">
      <h2 class="grow"><${Concept} name=${subject.concept} /> on ${subject.city}</h2>
      ${sighting && html`<${Evidence} key=${sighting.id} sighting=${sighting} />`}
    </div>
    ${doubt && html`<p class="caution">${DOUBTS[doubt]}</p>`}
    ${doubt &&
    choices.map(
      (choice) => html`<${Send} class="item" disabled=${!settled} onClick=${() => confirm(choice)}>
        <strong>${choice.by ?? "No character"} paid ${choice.price}</strong>
        <span class="quiet">${choice.concept} on ${choice.city}</span>
      <//>`,
    )}
    ${plain &&
    html`<div class="row">
      <p class="price grow">Take <strong>${plain.price} drachma</strong>${plain.by && ` from ${plain.by}`}${seat && `, seat ${seat}`}</p>
      ${!choices[0].by && html`<button aria-pressed=${naming} onClick=${() => setNaming(!naming)}>Who?</button>`}
    </div>`}
    ${naming && html`<${CharacterPicker} onPick=${(name) => (setNamed(name), setNaming(false))} />`}
    ${plain && view.characters[plain.by]?.credit >= plain.price &&
    html`<${Send} disabled=${!settled} onClick=${() => confirm(plain, true)}>Use their credit<//>`}
    <div class="row foot">
      <${Send} class="plain" disabled=${!settled} onClick=${() => request(`/api/proposals/${id}/decline`, {})}>Not a move<//>
      ${plain && html`<${Send} class="primary grow" disabled=${!settled} onClick=${() => confirm(plain)}>Paid<//>`}
    </div>
  </article>`;
}

export function Proposals({ onCity, onJudged }) {
  const { proposals } = useTable().doc;
  const settled = useSettled(JSON.stringify(proposals.map(({ id, choices }) => [id, choices])));
  const ring = proposals.map((proposal) => (proposal.sighting ?? proposal.choices[0]).city);
  useMap({ onTap: onCity, ring, focus: ring[0] });
  return html`<div class="sheet stack">
    ${proposals.map((each) => html`<${Proposal} key=${each.id} proposal=${each} settled=${settled} onJudged=${onJudged} />`)}
  </div>`;
}
