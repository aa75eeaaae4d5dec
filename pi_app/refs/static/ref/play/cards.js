// Cards: what to take, hand out, read aloud, place and peel.
import { html } from "../../public/ui.js";
import { AlertStatus } from "../alert-status.js";
import { AnnounceCard } from "../announce.js";
import { useMap, useTable } from "../context.js";
import { Concept, HoldToSee, Send, useSettled } from "../controls.js";
import { CONSEQUENCES, FAULTS, quintessence } from "../words.js";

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

export const WhyItFailed = ({ faults = [] }) =>
  faults.length > 0 &&
  html`<${HoldToSee} label="Hold for why">${faults.map((fault) => html`<p>${FAULTS[fault]}</p>`)}<//>`;

function Card({ card, settled }) {
  const { doc, act, now } = useTable();
  return html`<article class="card ${card.result}" data-seq=${card.seq}>
    <h2>${VERDICTS[card.result] && html`<span class="verdict">${VERDICTS[card.result]} </span>`}${card.title}</h2>
    ${card.seq <= doc.opened_at_seq &&
    html`<p class="caution">From before a restart. Ask before you pay: it may have been dealt with.</p>`}
    ${card.notices?.length > 0 && html`<${AlertStatus} alert=${doc.alerts[card.seq]} now=${now} />`}
    <${AnnounceCard} card=${card} />
    <${CardLines} card=${card} />
    <div class="row foot">
      <${WhyItFailed} faults=${card.faults} />
      <${Send} class="primary grow" disabled=${!settled} onClick=${() => act({ do: "dismiss", cards: [card.seq] })}>Done<//>
    </div>
  </article>`;
}

export function Cards({ onCity }) {
  const { view, act } = useTable();
  const cards = [...view.cards].reverse();
  const seqs = cards.map((card) => card.seq);
  const settled = useSettled(seqs.join());
  const ring = [...Object.keys(cards[0]?.place ?? {}), ...(cards[0]?.peel ?? [])];
  useMap({ onTap: onCity, ring, focus: ring[0] });
  return html`<div class="sheet stack" key=${seqs[0]}>
    ${cards.map((card) => html`<${Card} key=${card.seq} card=${card} settled=${settled} />`)}
    ${cards.length > 1 &&
    html`<${Send} class="plain" disabled=${!settled} onClick=${() => act({ do: "dismiss", cards: seqs })}>
      All ${cards.length} are done
    <//>`}
  </div>`;
}
