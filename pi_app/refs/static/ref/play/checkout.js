// The last step of every paid move. The table is asked first, so that no coin is taken for a move that it will refuse.
import { post } from "../../public/api.js";
import { html, useEffect, useRef, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Send, useSettled } from "../controls.js";
import { useDraft } from "../draft.js";
import { NotesOnMove } from "../notes.js";
import { CONFLICTS, OVERRIDABLE } from "../words.js";

const ASK_AGAIN_MS = 1000;

/** @typedef {{do: string, by: string | null} & Record<string, any>} Move */
/** @typedef {{outcome?: any, refusal?: {code: string, message: string}}} Preview */

/**
 * What the table would say to a command. While it is asked again after a new entry, the last answer stands.
 * @param {object} command @returns {Preview}
 */
function usePreview(command) {
  const { doc } = useTable();
  const text = JSON.stringify(command);
  const [answer, setAnswer] = useState(/** @type {Preview & {text?: string}} */ ({}));
  useEffect(() => {
    let wanted = true;
    async function load() {
      const next = await post("/api/preview", command).then(
        (outcome) => ({ outcome, refusal: undefined }),
        (refusal) => ({ refusal }),
      );
      if (!wanted) return;
      if (next.refusal?.code === "no_answer") setTimeout(load, ASK_AGAIN_MS);
      else setAnswer({ ...next, text });
    }
    load();
    return () => void (wanted = false);
  }, [text, doc.seq]);
  return answer.text === text ? answer : {};
}

/**
 * The price that the ref was first shown for a move, and so may have taken, and a way to accept a new one.
 * @param {string} kind @param {string} move @param {number | undefined} price @returns {[number | undefined, () => void]}
 */
function useFirstPrice(kind, move, price) {
  const shown = useDraft(`price of ${kind}`, /** @type {{move?: string, price?: number}} */ ({}));
  const accept = () => shown.set({ move, price });
  const known = shown.value.move === move;
  useEffect(() => {
    if (!known && price !== undefined) accept();
  }, [move, price]);
  return [known ? shown.value.price : price, accept];
}

/**
 * @param {object} props
 * @param {Move} props.move
 * @param {Pick<import("../draft.js").Draft<unknown>, "since" | "clear" | "renew">} props.draft
 * @param {(move: Move, outcome: any) => void} props.onPaid Given the move to send, and its previewed outcome.
 * @param {string} [props.payer] Words for whom the coins are taken from.
 * @param {unknown} [props.beside] Buttons for the foot, beside Paid.
 * @param {boolean} [props.incomplete] The move has a price, but the ref has more to say before it can be paid.
 * @param {unknown} [props.children] Shown below the price.
 */
export function Checkout({ move, draft, onPaid, payer, beside, incomplete, children }) {
  const { view, busy } = useTable();
  const [overridden, setOverridden] = useState(/** @type {string | null} */ (null));
  const override = move.by !== null && overridden === move.by;
  const latest = usePreview({ ...move, override, since: draft.since });
  // While the move is being stored, the table would say that it has just been entered.
  const [idle] = useState({ preview: latest });
  if (!busy) idle.preview = latest;
  const { outcome, refusal } = idle.preview;

  const identity = JSON.stringify([move, draft.since]);
  const price = outcome?.cost;
  const [firstPrice, acceptPrice] = useFirstPrice(move.do, identity, price);
  const repriced = price !== firstPrice && outcome;
  const settled = useSettled(JSON.stringify([identity, refusal?.code, firstPrice]));
  const ready = Boolean(outcome) && settled && !repriced && !incomplete;

  const attuning = move.do === "attune";
  const credit = (attuning && move.by && view.characters[move.by]?.credit) || 0;
  /** @param {boolean} prepaid */
  const pay = (prepaid) => onPaid({ ...move, override, ...(attuning && { price, prepaid }) }, outcome);
  const conflict = CONFLICTS[/** @type {keyof typeof CONFLICTS} */ (refusal?.code)];

  // On a small phone the table's answer can lie below the fold. A ref who is typing keeps their field in view.
  const answer = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    if (!(document.activeElement instanceof HTMLInputElement)) answer.current?.scrollIntoView({ block: "nearest" });
  }, [refusal?.code, price]);

  return html`<div class="checkout stack" ref=${answer}>
      ${refusal &&
      html`<div class="caution stack" role="alert">
        <p><strong>Take no coins.</strong> ${refusal.message}</p>
        ${conflict &&
        html`<div class="row">
          <${Send} class="grow" disabled=${!settled} onClick=${draft.clear}>${conflict.no}<//>
          <${Send} class="grow" disabled=${!settled} onClick=${draft.renew}>${conflict.yes}<//>
        </div>`}
        ${OVERRIDABLE.includes(refusal.code) &&
        html`<${Send} disabled=${!settled} onClick=${() => setOverridden(move.by)}>Override the check<//>`}
      </div>`}
      ${repriced &&
      html`<div class="caution stack" role="alert">
        <p><strong>The price has changed</strong> from ${firstPrice} to ${price} drachma.</p>
        <button onClick=${acceptPrice}>Charge ${price} instead</button>
      </div>`}
      ${!refusal && !repriced &&
      html`<p class="price">${outcome ? html`Take <strong>${price} drachma</strong>${payer && ` from ${payer}`}` : "\u00a0"}</p>`}
      ${!conflict && children}
      <${NotesOnMove} cities=${move.cities ?? (attuning ? [move.city] : [move.from, move.to])} by=${move.by} />
      ${credit > 0 && credit >= price && html`<${Send} disabled=${!ready} onClick=${() => pay(true)}>Use credit (${credit} left)<//>`}
    </div>
    <div class="row foot">
      ${beside}
      <${Send} class="primary grow" disabled=${!ready} onClick=${() => pay(false)}>Paid<//>
    </div>`;
}
