// The cash box and the stock: what should be there, counting it, and who is owed.
import { get } from "../../public/api.js";
import { html } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Group, Send } from "../controls.js";
import { useDraft } from "../draft.js";
import { Waiting, useAnswer } from "./answers.js";
import { CommandForm } from "./form.js";
import { Debt } from "./ledger.js";
import { Sheet, SheetButton, useSheets } from "./navigation.js";
import { joined, signed } from "./wording.js";

/** @import {Command, Transfer} from "./answers.js" */
/** @typedef {{what: string, event: number, owed: number, counted: number | null, minutes_ago: number, left: number, low: boolean}} Stock */

/** @type {Record<string, string>} */
const NAMES = { drachma: "Drachma", Any: "Any element" };

/** @param {number} minutes */
const ago = (minutes) => (minutes < 1 ? "just now" : minutes < 120 ? `${minutes} min ago` : `${Math.round(minutes / 60)} h ago`);

/** @param {Stock} stock */
function StockRow({ what, event, owed, counted, minutes_ago, left, low }) {
  const note = joined([counted === null ? "not counted" : `counted ${counted.toLocaleString("en")} ${ago(minutes_ago)}`, owed > 0 && `${owed} owed`]);
  return html`<tr data-stock=${what}>
    <th scope="row">${NAMES[what] ?? what}<small class="quiet">${note}</small></th>
    <td class=${low ? "error" : ""}><strong>${counted === null ? "–" : left.toLocaleString("en")}</strong>${low && html`<small>low</small>`}</td>
    <td>${counted === null ? "–" : signed(left - counted)}</td>
    <td>${signed(event)}</td>
  </tr>`;
}

export function CashBox() {
  const { doc, view } = useTable();
  const { answer, refusal } = useAnswer("box", () => get("/api/cash-box"), doc.undo?.seq);
  return html`<${Sheet} title="Cash box and stock">
    ${answer
      ? html`<table class="stock">
          <thead><tr><td></td><th>Should be there</th><th>Since the count</th><th>All event</th></tr></thead>
          <tbody>${answer.box.map(StockRow)}</tbody>
        </table>`
      : html`<${Waiting} refusal=${refusal} />`}
    <${SheetButton} to=${{ name: "count" }}>Count the box…<//>
    ${view.debts.length > 0 &&
    html`<${Group} title="Not yet handed over">${view.debts.map((/** @type {Transfer} */ debt) => html`<${Debt} key=${debt.character} debt=${debt} />`)}<//>`}
    <${SheetButton} class="plain" to=${{ name: "ledger", character: null }}>Ledger of moves with no character<//>
  <//>`;
}

export function Count() {
  const { view, act, ask, say } = useTable();
  const { back } = useSheets();
  const draft = useDraft("count", /** @type {Command} */ ({ do: "count" }));
  const any = [draft.value.drachma, ...Object.values(draft.value.quintessence ?? {})].some((count) => count !== undefined);
  /** @param {Command} command */
  async function record(command) {
    const outcome = await act(command, draft);
    if (!outcome) return;
    say(outcome.summary);
    back();
  }
  async function stop() {
    const elements = Object.keys(view.box).filter((what) => what !== "drachma");
    const text = "The table will no longer warn of a shortage, or make a debt of one.";
    if (!(await ask({ title: "Stop counting?", text, yes: "Stop" }))) return;
    await record({ do: "count", drachma: null, quintessence: Object.fromEntries(elements.map((each) => [each, null])) });
  }
  const foot = () => html`<${Send} class="primary grow" disabled=${!any} onClick=${() => record(draft.value)}>Record the count<//>`;
  return html`<${Sheet} title="Count the box">
    <p class="quiet">Enter what is there now, after any top-up. Leave blank what you did not count.</p>
    ${view.cards.length > 0 && html`<p class="caution">Deal with the open cards first: the table takes them as done.</p>`}
    <${CommandForm} command=${draft.value} onChange=${draft.set} foot=${foot}>
      ${Object.keys(view.box).length > 0 && html`<${Send} class="plain" onClick=${stop}>Stop counting…<//>`}
    <//>
  <//>`;
}
