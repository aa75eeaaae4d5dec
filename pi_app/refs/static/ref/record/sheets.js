// The record's sheets by name, and the notices that lead to them from wherever the map is showing.
import { html, plural } from "../../public/ui.js";
import { useTable } from "../context.js";
import { useDraft } from "../draft.js";
import { Amend, Insert, Void } from "./amend.js";
import { CashBox, Count } from "./box.js";
import { KeepAsOwed } from "./card.js";
import { EntrySheet } from "./entry.js";
import { History } from "./history.js";
import { Adjust, Ledger, Rename } from "./ledger.js";
import { SheetButton, topSheet, useSheets } from "./navigation.js";
import { Paper, useListEntered, useListReturned, usePaperList } from "./paper.js";
import { Differences, WholeMap } from "./whole-map.js";

/** @type {Record<string, (props: any) => unknown>} */
const SHEETS = {
  history: History,
  entry: EntrySheet,
  amend: Amend,
  insert: Insert,
  void: Void,
  paper: Paper,
  "whole map": WholeMap,
  differences: Differences,
  ledger: Ledger,
  adjust: Adjust,
  rename: Rename,
  owe: KeepAsOwed,
  box: CashBox,
  count: Count,
};

/** @param {{address: import("./navigation.js").Address}} props */
export const RecordSheet = ({ address }) => html`<${SHEETS[address.name]} key=${JSON.stringify(address)} ...${address} />`;

/** It covers part of the map, so it goes once tapped, until another element runs low or one runs out. */
function LowStock() {
  const { view } = useTable();
  const { show } = useSheets();
  const seen = useDraft("low stock", /** @type {string[]} */ ([]));
  /** @type {string[]} */
  const low = view.low_stock;
  const warnings = low.map((element) => JSON.stringify([element, view.box[element].at, view.box[element].left > 0]));
  if (warnings.every((warning) => seen.value.includes(warning))) return null;
  const amounts = low.map((element) => `${view.box[element].left > 0 ? view.box[element].left : "no"} ${element}`);
  return html`<button onClick=${() => (seen.set(warnings), show({ name: "box" }))}>Low stock: ${amounts.join(", ")}</button>`;
}

/** They lie over the map, so that nothing shifts when one comes or goes. */
export function RecordNotices() {
  const { place } = useTable();
  const waiting = usePaperList().moves.length;
  useListEntered();
  useListReturned();
  if (topSheet(place)) return null;
  return html`<div class="record-notices">
    ${waiting > 0 && html`<${SheetButton} to=${{ name: "paper" }}>${plural(waiting, "paper move")} to enter<//>`}
    <${LowStock} />
  </div>`;
}
