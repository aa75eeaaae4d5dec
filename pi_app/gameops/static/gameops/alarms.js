// Open alerts, a table at a time, and word of those that were undone.
import { post } from "../public/api.js";
import { html, pageData, useEffect, useRef, useState } from "../public/ui.js";
import { ago, openAlerts } from "./words.js";

const RETRACTION_SECONDS = 5 * 60;
const keysOf = (alerts) => alerts.map((alert) => alert.key);

// Tells each table which of its alerts this page has shown, until the table says that it knows.
export function useReceipts(tables, attended) {
  const asking = useRef(new Set());
  useEffect(() => {
    for (const tile of attended ? tables : []) {
      const keys = keysOf(openAlerts(tile).filter((alert) => alert.stage === "sent"));
      if (!keys.length || asking.current.has(tile.name)) continue;
      asking.current.add(tile.name);
      post("/gameops/receive", { table: tile.name, keys })
        .catch(() => {})
        .then(() => asking.current.delete(tile.name));
    }
  });
}

function Alarm({ tile, now }) {
  const [error, setError] = useState(null);
  const alerts = openAlerts(tile);

  async function acknowledge(event) {
    event.preventDefault();
    const { note } = event.target.elements;
    try {
      await post("/gameops/acknowledge", { table: tile.name, keys: keysOf(alerts), note: note.value });
      setError(null);
    } catch (refusal) {
      setError(refusal.message);
    }
  }

  const undated = tile.lost && tile.heard == null ? "over " : "";
  const calling = alerts.some((alert) => alert.call);
  return html`<section class="alarm stack" data-table=${tile.name} data-call=${calling}
    data-quiet=${alerts.every((alert) => alert.quiet)}>
    <h2 role="alert">${pageData.console && `${tile.name}: `}${calling ? "GameOps is called" : "Notice"}</h2>
    ${pageData.role === "gameops"
      ? html`<form class="row wrap" onSubmit=${acknowledge}>
          <input class="grow" name="note" aria-label="Note for the ref" placeholder="Note for the ref, if any"
            maxlength=${pageData.longestNote} autocomplete="off" />
          <button class="primary">${alerts.length > 1 ? `Acknowledge all ${alerts.length}` : "Acknowledge"}</button>
        </form>`
      : html`<p>Only GameOps can acknowledge this.</p>`}
    ${error && html`<p role="alert"><strong>Not acknowledged.</strong> ${error}</p>`}
    <ul>
      ${alerts.map(
        (alert) => html`<li key=${alert.key} class="alert" data-seq=${alert.seq} data-call=${alert.call}>
          <strong>${alert.text}</strong> <span>${alert.cause} · ${undated}${ago(now - tile.offset - alert.at)}</span>
        </li>`,
      )}
      ${tile.unlisted > 0 && html`<li>${tile.unlisted} more will follow once these are answered.</li>`}
    </ul>
  </section>`;
}

export function Alarms({ tables, now }) {
  const calls = (tile) => Number(openAlerts(tile).some((alert) => alert.call));
  const sounding = tables.filter((tile) => openAlerts(tile).length).sort((one, other) => calls(other) - calls(one));
  const retractions = tables.flatMap((tile) =>
    tile.alerts
      .filter((alert) => alert.stage === "retracted" && now - tile.offset - alert.settled < RETRACTION_SECONDS)
      .map(
        (alert) => html`<p key=${alert.key} class="retraction panel" role="status">
          <strong>${pageData.console && `${tile.name}: `}Retracted by the ref.</strong> <s>${alert.text}</s>
        </p>`,
      ),
  );
  return html`${sounding.map((tile) => html`<${Alarm} key=${tile.name} tile=${tile} now=${now} />`)}${retractions}`;
}
