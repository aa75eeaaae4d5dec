// Cards: what to take, hand out, read aloud, place and peel.
import { html } from "../../public/ui.js";
import { AlertStatus } from "../alert-status.js";
import { AnnounceCard } from "../announce.js";
import { useMap, useTable } from "../context.js";
import { Concept, Send, useSettled } from "../controls.js";
import { CardFixes, Why, accountLines } from "../record/card.js";
import { CONSEQUENCES, owedOn, quintessence } from "../words.js";
import { Folded, MoreBelow, useOpenOne } from "./folding.js";

const VERDICTS = { success: "Success", failure: "Failure" };

const Line = ({ verb, children }) => html`<div class="line"><dt>${verb}</dt><dd>${children}</dd></div>`;

export function CardLines({ card }) {
  const { board } = useTable();
  const { hand_out = [], take_back = [], peel = [], place = {}, read = [], consequences = [], reminders = [] } = card;
  const textOf = (of) => board.texts.faults[of] ?? board.texts.concepts[of] ?? `The feeling of ${of}.`;
  const listener = (to) => (to === "tent" ? "Read to all" : `Read to ${card.by ?? "the mover"}`);
  return html`<dl>
    ${card.take > 0 && html`<${Line} verb="Take">${card.take} drachma <span class="quiet">(if not yet paid)</span><//>`}
    ${card.refund > 0 && html`<${Line} verb="Refund"><strong>${card.refund} drachma</strong><//>`}
    ${hand_out.length > 0 && html`<${Line} verb="Hand out"><strong class="reward">${quintessence(hand_out)}</strong><//>`}
    ${take_back.length > 0 && html`<${Line} verb="Take back"><strong>${quintessence(take_back)}</strong><//>`}
    ${accountLines(card).map(([verb, what]) => html`<${Line} verb=${verb}>${what}<//>`)}
    ${Object.entries(place).map(
      ([city, concept]) => html`<${Line} verb="Place">
        <${Concept} name=${concept} /> on ${city} <span class="quiet">(${board.concepts[concept]?.sticker})</span>
      <//>`,
    )}
    ${peel.length > 0 && html`<${Line} verb="Peel">${peel.join(", ")}<//>`}
    ${consequences.length > 0 &&
    html`<${Line} verb="Announce">
      <strong class="error">${consequences.map((name) => CONSEQUENCES[name].order).join(" ")}</strong>
    <//>`}
    ${read.map(
      ({ to, of }, at) => html`<${Line} verb=${to === read[at - 1]?.to ? "and" : listener(to)}>
        <span class="spoken">${textOf(of)}</span>
      <//>`,
    )}
    ${reminders.map((reminder) => html`<${Line} verb="Note">${reminder}<//>`)}
    ${(card.notices ?? []).map((notice) => html`<${Line} verb="GameOps">${notice.text}<//>`)}
  </dl>`;
}

function Card({ card, others, onDone }) {
  const { doc, now } = useTable();
  const settled = useSettled(card.seq);
  return html`<article class="card ${card.result}" data-seq=${card.seq}>
    <h2>${VERDICTS[card.result] && html`<span class="verdict">${VERDICTS[card.result]} </span>`}${card.title}</h2>
    ${card.seq <= doc.opened_at_seq &&
    html`<p class="caution">From before a restart. Ask before you pay: it may have been dealt with.</p>`}
    ${card.notices?.some(({ kind }) => kind !== "amendment") && html`<${AlertStatus} alert=${doc.alerts[card.seq]} now=${now} />`}
    <${AnnounceCard} card=${card} />
    <${CardLines} card=${card} />
    <${CardFixes} card=${card} />
    <div class="row foot">
      <${Why} faults=${card.faults} why=${card.why} />
      <${MoreBelow} count=${others} />
      <${Send} class="primary grow" disabled=${!settled} onClick=${onDone}>Done<//>
    </div>
  </article>`;
}

// A card with no ref's name on it is everyone's.
export const isFor = (me, card) => !card.ref || card.ref === me;

export function Cards({ onCity }) {
  const { view, me, newestCard, ask, askName, act } = useTable();
  const cards = [...view.cards].reverse();
  const own = cards.filter((card) => isFor(me, card));
  const { open, show, finish } = useOpenOne(own.map((card) => card.seq), newestCard);
  const reading = own.find((card) => card.seq === open);
  const folded = [...own, ...cards.filter((card) => !isFor(me, card))].filter((card) => card !== reading);
  const clearable = own.filter((card) => card !== reading && !owedOn(card)).map((card) => card.seq);
  const ring = [...Object.keys(reading?.place ?? {}), ...(reading?.peel ?? [])];
  useMap({ onTap: onCity, ring, focus: ring[0] });

  function done() {
    finish(open);
    act({ do: "dismiss", cards: [open] });
  }

  async function takeOver(card) {
    const text = `${owedOn(card)}. Ask ${card.ref} first: it may have been done.`;
    if (owedOn(card) && !(await ask({ title: `Take over ${card.ref}’s card?`, text, yes: "Take it over" }))) return;
    if (!me) await askName();
    if (await act({ do: "take_card", card: card.seq })) show(card.seq);
  }

  const detail = (card) => [!isFor(me, card) && `With ${card.ref}`, VERDICTS[card.result], owedOn(card)].filter(Boolean).join(" · ");
  return html`<div class="sheet stack" key=${open}>
    ${reading && html`<${Card} card=${reading} others=${folded.length} onDone=${done} />`}
    ${folded.map(
      (card) => html`<${Folded} key=${card.seq} title=${card.title} detail=${detail(card)}>
        ${isFor(me, card)
          ? html`<button onClick=${() => show(card.seq)}>Open</button>`
          : html`<${Send} class="plain" onClick=${() => takeOver(card)}>Take over<//>`}
      <//>`,
    )}
    ${clearable.length > 1 &&
    html`<${Send} class="plain" means=${clearable} onClick=${() => act({ do: "dismiss", cards: clearable })}>
      Clear the ${clearable.length} that owe nothing
    <//>`}
  </div>`;
}
