// The Pi has no clock of its own, so a ref's phone tells it the time.
import { post } from "../public/api.js";
import { html, useEffect, useState } from "../public/ui.js";

/** @typedef {{wall: number | null, last_entry_wall: number | null}} TableTime */

/** @param {number} wall */
const shown = (wall) =>
  new Date(wall * 1000).toLocaleString([], { weekday: "long", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

/**
 * @param {boolean} [right] the ref's word on this phone's time
 * @returns {Promise<TableTime | null>}
 */
const tell = (right) => post("/ref/clock", { wall: Date.now() / 1000, right }).catch(() => null);

/**
 * Tells the table whenever it is found, since it may have restarted, and asks the ref if the table doubts this phone.
 * @param {boolean} lost
 * @param {(question: {title: string, text: string, yes: string}) => Promise<boolean>} ask
 */
export function useTellTheTime(lost, ask) {
  useEffect(() => {
    if (lost) return;
    tell().then(async (table) => {
      if (table?.wall !== null || !table.last_entry_wall) return;
      const text =
        `The table has restarted. Its last command was on ${shown(table.last_entry_wall)}. ` +
        "If this phone is right, boosts and rests are counted on to now.";
      const right = await ask({ title: `Is it ${shown(Date.now() / 1000)}?`, text, yes: "Yes, it is" });
      await tell(right);
    });
  }, [lost]);
}

/** @param {{doubted: boolean}} props */
export function ClockControls({ doubted }) {
  const [said, setSaid] = useState("");
  async function correct() {
    if (!confirm(`Is it ${shown(Date.now() / 1000)}? The table will take this phone's time.`)) return;
    setSaid((await tell(true)) ? "The table has this phone's time." : "The table did not answer. Try again.");
  }
  return html`<div class="row">
      <button class="grow ${doubted ? "" : "plain"}" onClick=${correct}>Set the clock from this phone…</button>
      ${doubted && html`<button class="grow" onClick=${() => tell(false)}>That phone is wrong</button>`}
    </div>
    ${said && html`<p class="quiet" aria-live="polite">${said}</p>`}`;
}
