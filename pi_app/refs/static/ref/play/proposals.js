// Moves that the seats and the camera propose. The ref takes the coins and taps once.
// A ref who has given a name works with others, and is shown the price only once the proposal is theirs.
import { html, useState } from "../../public/ui.js";
import { useMap, useTable } from "../context.js";
import { Concept, Send, useSettled } from "../controls.js";
import { useDraft } from "../draft.js";
import { NotesOnMove } from "../notes.js";
import { CharacterPicker } from "../pickers.js";
import { Checkout } from "./checkout.js";
import { Folded, MoreBelow, useOpenOne } from "./folding.js";

const DOUBTS = {
  two_stakes: "Two players staked this concept. Whose sticker is it?",
  two_stickers: "Two stickers match one stake. Is this the one?",
  two_cities: "The sticker lies between two cities. Which did they mean?",
  uncovered: "This concept lay here before. Is it a new sticker, or an old one uncovered?",
  guessed: "The camera is not sure of this sticker. Is it the one that they staked?",
  differs: "The sticker differs from the stake. Which did they mean?",
};

function Evidence({ sighting }) {
  const [missing, setMissing] = useState(false);
  return html`<img class="evidence" style=${{ visibility: missing ? "hidden" : "visible" }}
    src="/api/camera/evidence/${sighting.id}.jpg" alt="${sighting.city}, before and after" onError=${() => setMissing(true)} />`;
}

const subjectOf = (proposal) => (proposal.doubt && proposal.sighting) || proposal.choices[0];
const whoMightPay = (choices) => [...new Set(choices.map(({ by }) => by ?? "No character"))].join(" or ");
const Title = ({ concept, city }) => html`<${Concept} name=${concept} /> on ${city}`;

export const isOpenTo = (me, doc, proposal) => [undefined, me].includes(doc.handlers[proposal.id]);

// Stakes that wait for a sticker or a city, as [seat, stake].
export const waitingStakes = ({ view, proposals }) =>
  Object.entries(view.stakes).filter(
    ([, stake]) => !proposals.some(({ choices }) => choices.some(({ by }) => by === stake.character)),
  );

function Proposal({ proposal, others, onFinish }) {
  const { doc, view, me, latestSeq, request, say } = useTable();
  const { id, doubt, choices, sighting, seat } = proposal;
  const [naming, setNaming] = useState(false);
  const entered = useDraft(`proposal ${id}`, {});
  const settled = useSettled(JSON.stringify(choices));

  function decline() {
    onFinish();
    request(`/api/proposals/${id}/decline`, {});
  }

  // The move was begun when its city was first known, from the stake or from the sticker.
  const begun = view.stakes[seat]?.city ? view.stakes[seat].seq : sighting?.seq;
  const draft = {
    since: entered.value.since ?? begun,
    clear: decline,
    renew: () => entered.set({ ...entered.value, since: latestSeq() }),
  };

  async function confirm({ city, concept, by, price, prepaid, override }) {
    onFinish();
    const body = { choice: { city, concept, by, price }, prepaid, override, since: draft.since };
    const outcome = await request(`/api/proposals/${id}/confirm`, body, { id, draft });
    const first = outcome?.card.ref;
    if (first && first !== me) say(`${first} had already confirmed that. It was charged once: take no more coins.`, "error");
    if (outcome) entered.clear();
  }

  const { city, concept } = choices[0];
  const by = choices[0].by ?? entered.value.by ?? null;
  const beside = html`<${Send} class="plain" disabled=${!settled} onClick=${decline}>Not a move<//><${MoreBelow} count=${others} />`;
  const payer = by && (seat ? `${by}, seat ${seat}` : by);
  const handling = doc.handlers[id] === me;

  function step() {
    if (me && !handling) {
      return html`<p class="price">${doubt ? whoMightPay(choices) : (payer ?? "No character")}</p>
        <div class="row foot">
          ${beside}
          <${Send} class="primary grow" disabled=${!settled} onClick=${() => request(`/api/proposals/${id}/handle`, {})}>I’m on it<//>
        </div>`;
    }
    if (!doubt) {
      return html`<${Checkout} move=${{ do: "attune", city, concept, by }} draft=${draft} onPaid=${confirm} beside=${beside} payer=${payer} />`;
    }
    return html`<p class="caution">${DOUBTS[doubt]}</p>
      <${NotesOnMove} cities=${choices.map((choice) => choice.city)} by=${by} />
      ${choices.map(
        (choice) => html`<${Send} class="item" disabled=${!settled} onClick=${() => confirm(choice)}>
          <strong>${choice.by ?? "No character"} paid ${choice.price}</strong>
          <span class="quiet">${choice.concept} on ${choice.city}</span>
        <//>`,
      )}
      <div class="row foot">${beside}</div>`;
  }

  return html`<article class="proposal stack" data-proposal=${id}>
    <div class="row wrap">
      <h2 class="grow"><${Title} ...${subjectOf(proposal)} /></h2>
      ${sighting && html`<${Evidence} key=${sighting.id} sighting=${sighting} />`}
      <div class="row">
        ${handling && html`<${Send} class="plain" onClick=${() => request(`/api/proposals/${id}/release`, {})}>Let it go<//>`}
        ${!doubt && !choices[0].by && html`<button aria-pressed=${naming} onClick=${() => setNaming(!naming)}>Who?</button>`}
      </div>
    </div>
    ${naming && html`<${CharacterPicker} onPick=${(name) => (entered.set({ ...entered.value, by: name }), setNaming(false))} />`}
    ${step()}
  </article>`;
}

// `onMove` begins a move by hand from what is known of it.
export function Proposals({ onMove }) {
  const { doc, me, ask, askName, act, request } = useTable();
  const own = doc.proposals.filter((proposal) => isOpenTo(me, doc, proposal));
  const handled = own.find((proposal) => doc.handlers[proposal.id]);
  const { open, show, finish } = useOpenOne(own.map(({ id }) => id), handled?.id);
  const reading = own.find(({ id }) => id === open);
  const folded = doc.proposals.filter((proposal) => proposal !== reading);
  const stakes = waitingStakes(doc);
  const ring = doc.proposals.map((proposal) => subjectOf(proposal).city);
  useMap({ onTap: (city) => onMove({ city }), ring, focus: reading ? subjectOf(reading).city : ring[0] });

  async function takeOver({ id }) {
    const other = doc.handlers[id];
    const question = { title: `Take over from ${other}?`, text: `Ask ${other} first: they may have taken the coins.`, yes: "Take it over" };
    if (!(await ask(question)) || !(me ?? (await askName()))) return;
    if (await request(`/api/proposals/${id}/handle`, { take_over: true })) show(id);
  }

  async function withdraw(seat, { character, concept }) {
    const text = `${character} staked ${concept} at seat ${seat}.`;
    if (await ask({ title: "Withdraw this stake?", text, yes: "Withdraw" })) act({ do: "withdraw", seat: Number(seat) });
  }

  const detail = ({ id, choices }) => (isOpenTo(me, doc, { id }) ? whoMightPay(choices) : `${doc.handlers[id]} is handling it`);
  return html`<div class="sheet stack" key=${open}>
    ${reading &&
    html`<${Proposal} proposal=${reading} others=${folded.length + stakes.length} onFinish=${() => finish(open)} />`}
    ${folded.map(
      (each) => html`<${Folded} key=${each.id} title=${html`<${Title} ...${subjectOf(each)} />`} detail=${detail(each)}>
        ${own.includes(each)
          ? html`<button onClick=${() => show(each.id)}>Open</button>`
          : html`<${Send} class="plain" onClick=${() => takeOver(each)}>Take over<//>`}
      <//>`,
    )}
    ${stakes.map(
      ([seat, stake]) => html`<${Folded} key=${stake.seq} title="${stake.character} staked ${stake.concept}" detail="Seat ${seat}, no city yet">
        <button onClick=${() => onMove({ by: stake.character, concept: stake.concept })}>Pick city</button>
        <${Send} class="plain" aria-label="Withdraw the stake at seat ${seat}" onClick=${() => withdraw(seat, stake)}>✕<//>
      <//>`,
    )}
  </div>`;
}
