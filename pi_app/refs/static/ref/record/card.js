// A card's accounts: what to settle, what went into a ledger as owed, why it paid, and keeping it as owed.
import { html, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Check, HoldToSee, Send, toggled } from "../controls.js";
import { FAULTS } from "../words.js";
import { Sheet, SheetButton } from "./navigation.js";
import { amountsOf, side } from "./wording.js";

/** @import {Amounts, Payout, Transfer} from "./answers.js" */
/**
 * @typedef {object} Card
 * @property {number} seq
 * @property {string} title
 * @property {string} [by]
 * @property {number} [take]
 * @property {number} [refund]
 * @property {Payout[]} [hand_out]
 * @property {Payout[]} [take_back]
 * @property {Transfer[]} [settle]
 * @property {Transfer[]} [owed]
 */

/** @param {string | null} character */
const called = (character) => character ?? "the player with no name";

/** A card's lines, as pairs of a verb and what follows it. @param {Card} card @returns {[string, unknown][]} */
export function accountLines({ settle = [], owed = [] }) {
  /** @type {[string, unknown][]} */
  const lines = [];
  for (const transfer of settle) {
    const [give, take, name] = [side(amountsOf(transfer)), side(amountsOf(transfer), -1), called(transfer.character)];
    if (give) lines.push(["Give", html`<strong class="reward">${give}</strong> to ${name}`]);
    if (take) lines.push(["Take", html`<strong>${take}</strong> from ${name}`]);
  }
  for (const change of owed) {
    const [more, less, name] = [side(amountsOf(change)), side(amountsOf(change), -1), called(change.character)];
    if (more) lines.push(["Owed", `${more} to ${name}. It is in the ledger, so do not hand it over now.`]);
    if (less) lines.push(["Ledger", `${less} comes off what ${name} is owed.`]);
  }
  return lines;
}

/** The faults and the sums behind the payouts, which are both secret. @param {{faults?: string[], why?: string[], label?: string}} props */
export function Why({ faults = [], why = [], label = "Hold for why" }) {
  const reasons = [...faults.map((fault) => FAULTS[/** @type {keyof FAULTS} */ (fault)]), ...why];
  return reasons.length > 0 && html`<${HoldToSee} label=${label}>${reasons.map((reason) => html`<p>${reason}</p>`)}<//>`;
}

/** All that a card has change hands. @param {Card} card @returns {{character: string | null, what: string, amount: number}[]} */
export function transfersOf({ by, take = 0, refund = 0, hand_out = [], take_back = [], settle = [] }) {
  /** @type {Amounts} */
  const quintessence = {};
  for (const { element, amount } of hand_out) quintessence[element] = (quintessence[element] ?? 0) + amount;
  for (const { element, amount } of take_back) quintessence[element] = (quintessence[element] ?? 0) - amount;
  return [{ character: by ?? null, drachma: refund - take, quintessence }, ...settle]
    .flatMap((each) => Object.entries(amountsOf(each)).map(([what, amount]) => ({ character: each.character, what, amount })))
    .filter(({ amount }) => amount);
}

/** The player whom an undo or an amendment concerns has often left, so those cards offer to owe. @param {{card: Card}} props */
export const CardFixes = ({ card }) => html`<div class="row card-fixes">
  <${SheetButton} class="plain" to=${{ name: "entry", seq: card.seq }}>${card.title.startsWith("Undone: ") ? "Redo…" : "Fix…"}<//>
  ${Boolean(card.settle || card.take_back || card.refund) &&
  html`<${SheetButton} class="plain" to=${{ name: "owe", seq: card.seq }}>Not here? Keep as owed…<//>`}
</div>`;

/** @param {{card: Card}} props */
function Owing({ card }) {
  const { act, open, say } = useTable();
  const parts = transfersOf(card);
  // With one player it is likely all of it, but for the price of a move, which is taken first.
  const alone = new Set(parts.map((part) => part.character)).size === 1;
  const [kept, setKept] = useState(parts.flatMap(({ what }, at) => (alone && !(card.take && what === "drachma") ? [at] : [])));

  async function keep() {
    for (const character of new Set(kept.map((at) => parts[at].character))) {
      const theirs = kept.filter((at) => parts[at].character === character);
      const { drachma, ...quintessence } = Object.fromEntries(theirs.map((at) => [parts[at].what, parts[at].amount]));
      // With the card's seq as `since`, the table notices if another ref has kept the same.
      if (!(await act({ do: "owe", character, drachma, quintessence, since: card.seq }))) return;
      setKept((all) => all.filter((at) => !theirs.includes(at)));
    }
    if (!(await act({ do: "dismiss", cards: [card.seq] }))) return;
    say("It is in the ledger, under People.");
    open("Play");
  }

  return html`<p>${card.title}</p>
    <p class="quiet">Tick what cannot change hands now. Do the rest of the card, which this closes.</p>
    ${parts.map(({ character, what, amount }, at) => {
      const words = `${amount > 0 ? "to" : "from"} ${called(character)}`;
      return html`<${Check} checked=${kept.includes(at)} onChange=${() => setKept(toggled(kept, at))}>
        ${side({ [what]: Math.abs(amount) })} ${words}
      <//>`;
    })}
    <div class="row foot"><${Send} class="primary grow" disabled=${!kept.length} onClick=${keep}>Keep as owed<//></div>`;
}

/** @param {{seq: number}} props */
export function KeepAsOwed({ seq }) {
  const card = useTable().view.cards.find((/** @type {Card} */ each) => each.seq === seq);
  return html`<${Sheet} title="Keep as owed">
    ${card ? html`<${Owing} card=${card} />` : html`<p class="quiet">That card has been dealt with.</p>`}
  <//>`;
}
