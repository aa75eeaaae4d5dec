// A character's ledger: totals, what is owed, every line with running totals, and a view to show the player.
import { get } from "../../public/api.js";
import { html, plural, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Group, Send } from "../controls.js";
import { useDraft } from "../draft.js";
import { NameField } from "../pickers.js";
import { sameName } from "../search.js";
import { Waiting, useAnswer } from "./answers.js";
import { Why } from "./card.js";
import { CommandForm } from "./form.js";
import { Sheet, SheetButton, useSheets } from "./navigation.js";
import { NOBODY, amountsOf, besideUtc, changes, dayAndTime, debtInWords, joined, side } from "./wording.js";

/** @import {Amounts, Command, Payout, Transfer} from "./answers.js" */
/** @typedef {{drachma: number, credit: number, quintessence: Amounts, blood: number}} Sums */
/** @typedef {{result: string, faults?: string[], why?: string[], payouts?: Payout[]}} Move */
/** @typedef {Sums & {seq: number, wall: number | null, ref: string | null, kind: string, text: string, move: Move | null, owed: Transfer | null}} Line */
/**
 * @typedef {object} Statement
 * @property {string | null} character
 * @property {Sums & {moves: number, failures: number}} total
 * @property {number} paid
 * @property {Amounts} handed
 * @property {Transfer} owed
 * @property {{line: Line, total: Sums}[]} lines
 * @property {(Sums & {wall: number | null, text: string, result: string | null})[]} for_player
 */

/** @param {string | null} character @returns {Promise<{ledger: Statement, zone: string}>} */
export const loadLedger = (character) => get(`/api/ledger?${new URLSearchParams({ character: character ?? "" })}`);

/** A line from the player's side, so a cost is below 0. @param {Sums} line */
const effect = ({ drachma, credit, quintessence, blood }) => changes({ drachma: -drachma, credit, ...quintessence, blood: -blood });

/** @param {Amounts} amounts */
const held = (amounts) => [side(amounts), side(amounts, -1) && `less ${side(amounts, -1)}`].filter(Boolean).join(", ") || "nothing";

/** @param {{ledger: Statement}} props */
function Totals({ ledger: { total, paid, handed, owed } }) {
  const rows = {
    Moves: total.moves > 0 && `${total.moves}, of which ${total.failures} failed`,
    Paid: `${paid.toLocaleString("en")} drachma${total.credit ? `, of which ${total.credit} is unspent credit` : ""}`,
    Received: held(handed),
    Blood: total.blood > 0 && `${total.blood} given`,
    "Still owed": side(amountsOf(owed)),
    "Still to pay": side(amountsOf(owed), -1),
  };
  return html`<dl class="totals">
    ${Object.entries(rows).map(([name, value]) => value && html`<div class="line"><dt>${name}</dt><dd>${value}</dd></div>`)}
  </dl>`;
}

/** @param {{debt: Transfer}} props */
export function Debt({ debt }) {
  const { act, ask, open, say } = useTable();
  const { character } = debt;
  const words = `${character ?? "A player with no name"} ${debtInWords(debt)}`;
  const settle = async () => (await act({ do: "settle", character })) && open("Play");
  async function waive() {
    const sure = await ask({ title: "Waive it?", text: `${words}. Nothing will change hands.`, yes: "Waive", danger: true });
    if (sure && (await act({ do: "settle", character, waive: true }))) say("Waived.");
  }
  return html`<div class="row caution debt">
    <p class="grow">${words}</p>
    <${Send} means=${words} onClick=${settle}>Settle<//><${Send} class="plain" means=${words} onClick=${waive}>Waive<//>
  </div>`;
}

/** @param {{line: Line, total: Sums, zone: string}} props */
function LedgerLine({ line, total, zone }) {
  const { move } = line;
  // A move stored by release 0.1.0 has its payouts, but not the sums behind them.
  const why = move?.why ?? move?.payouts?.map(({ city, amount, element }) => `${city ?? "The chain"}: ${amount} ${element}`);
  const soFar = `So far: cost ${total.drachma}${total.credit ? `, credit ${total.credit}` : ""}, earned ${held(total.quintessence)}`;
  return html`<div class="row entry ${move?.result ?? ""}">
    <${SheetButton} class="entry-title grow" to=${{ name: "entry", seq: line.seq }}>
      ${line.owed
        ? html`<strong>Owed to them: ${changes(amountsOf(line.owed))}</strong><span class="quiet">${line.text}</span>`
        : html`<strong>${line.kind === "adjustment" ? `Adjustment: ${line.text}` : line.text}</strong>`}
      ${effect(line) && html`<span>${joined([move?.result === "failure" && "Failure", effect(line)])}</span>`}
      <span class="quiet">${joined([`#${line.seq}`, besideUtc(line.wall, zone), line.ref])}</span>
      ${effect(line) && html`<span class="quiet">${soFar}</span>`}
    <//>
    <${Why} label="Why" faults=${move?.faults} why=${why} />
  </div>`;
}

/** It covers the whole screen, since the streak and the undo button are not for players. @param {{ledger: Statement, zone: string}} props */
function ForPlayer({ ledger, zone }) {
  const { back } = useSheets();
  return html`<section class="for-player" aria-label="Ledger of ${ledger.character ?? NOBODY}">
    <div class="narrow stack">
      <header class="row"><h1 class="grow">${ledger.character ?? NOBODY}</h1><button class="plain" onClick=${back}>Close</button></header>
      <div class="panel"><${Totals} ledger=${ledger} /></div>
      ${[...ledger.for_player].reverse().map(
        (line) => html`<div class="entry ${line.result ?? ""}">
          <div class="entry-title">
            <strong>${line.text}</strong><span>${effect(line)}</span>
            <span class="quiet">${joined([line.wall && dayAndTime(line.wall, zone), line.result])}</span>
          </div>
        </div>`,
      )}
    </div>
  </section>`;
}

/** @param {{character: string | null, forPlayer?: boolean}} props */
export function Ledger({ character, forPlayer }) {
  const { doc } = useTable();
  const { answer, refusal } = useAnswer(character, () => loadLedger(character), doc.undo?.seq);
  const title = `Ledger of ${character ?? "moves with no character"}`;
  if (!answer) return html`<${Sheet} title=${title}><${Waiting} refusal=${refusal} /><//>`;
  if (forPlayer) return html`<${ForPlayer} ...${answer} />`;
  const { ledger, zone } = answer;
  return html`<${Sheet} title=${title}>
    <${Totals} ledger=${ledger} />
    ${debtInWords(ledger.owed) && html`<${Debt} debt=${ledger.owed} />`}
    <div class="choices">
      <${SheetButton} to=${{ name: "ledger", character, forPlayer: true }}>Show the player<//>
      <${SheetButton} to=${{ name: "adjust", character }}>Adjust…<//>
      ${character &&
      html`<${SheetButton} class="plain" to=${{ name: "history", character }}>Their history<//>
        <${SheetButton} class="plain" to=${{ name: "rename", character }}>Rename or merge…<//>`}
    </div>
    <${Group} title="${plural(ledger.lines.length, "line")}, latest first">
      ${[...ledger.lines].reverse().map((each) => html`<${LedgerLine} ...${each} zone=${zone} />`)}
    <//>
  <//>`;
}

/** @param {{character: string | null}} props */
export function Adjust({ character }) {
  const { act, say } = useTable();
  const { back } = useSheets();
  const draft = useDraft(`adjust ${character}`, /** @type {Command} */ ({ do: "adjust", character }));
  const { drachma, amount, element } = draft.value;
  async function record() {
    const outcome = await act({ ...draft.value, element: amount ? element : null }, draft);
    if (!outcome) return;
    say(outcome.summary);
    back();
  }
  /** @param {boolean} whole */
  const foot = (whole) => html`<${Send} class="primary grow" disabled=${!whole || !(amount ? element : drachma)} onClick=${record}>
    ${amount && !element ? "Choose its element" : "Record it"}
  <//>`;
  return html`<${Sheet} title="Adjust: ${character ?? NOBODY}">
    <p class="quiet">For what has changed hands outside the rules. To fix a move, amend it.</p>
    <${CommandForm} command=${draft.value} onChange=${draft.set} without=${["Character"]} foot=${foot} />
  <//>`;
}

/** @param {{character: string}} props */
export function Rename({ character }) {
  const { view, board, act, ask, open, say } = useTable();
  const [to, setTo] = useState(character);
  const taken = [...Object.keys(view.characters), ...(board.roster[character] ? Object.keys(board.roster) : [])];
  const other = taken.find((name) => name !== character && sameName(name, to));
  async function rename() {
    const text = `${other} keeps their draw, pass and seat. Skills, credit and ledgers add up, and ${character} is no more.`;
    if (other && !(await ask({ title: `Merge ${character} into ${other}?`, text, yes: "Merge", danger: true }))) return;
    const outcome = await act({ do: "rename", character, to, merge: Boolean(other) });
    if (!outcome) return;
    say(outcome.summary);
    open("People");
  }
  return html`<${Sheet} title="Rename ${character}">
    <div>
      <${NameField} name="to" label="The right name" value=${to}
        onInput=${(/** @type {Event} */ event) => setTo(/** @type {HTMLInputElement} */ (event.target).value)} />
    </div>
    <p class="quiet">If one character has two records, give the name of the one to keep, and they are merged.</p>
    <${Send} class="primary" disabled=${!to.trim() || to.trim() === character} onClick=${rename}>
      ${other ? `Merge into ${other}…` : "Rename"}
    <//>
  <//>`;
}

/** For a character's own page. @param {{name: string}} props */
export function LedgerLink({ name }) {
  const { view } = useTable();
  const debt = view.debts.find((/** @type {Transfer} */ each) => each.character === name);
  if (!debt && !view.characters[name]) return null;
  return html`<div class="choices">
      <${SheetButton} to=${{ name: "ledger", character: name }}>Ledger<//>
      <${SheetButton} to=${{ name: "history", character: name }}>History<//>
    </div>
    ${debt && html`<${Debt} debt=${debt} />`}`;
}

/** For someone whose channels are open already. @param {{target: string}} props */
export function OfferToAmendCasting({ target }) {
  const { answer } = useAnswer(target, () => loadLedger(target));
  const first = answer?.ledger.lines.find(({ line }) => line.kind === "channels")?.line;
  return html`<div class="caution stack">
    <p>Casting again takes blood and gives the same result. Was the roster wrong, or are they a Master Builder?</p>
    <${SheetButton} disabled=${!first} to=${{ name: "amend", seq: first?.seq }}>Amend the first casting<//>
  </div>`;
}
