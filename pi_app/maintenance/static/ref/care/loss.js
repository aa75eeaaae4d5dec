// What to do about a damaged journal: go back to the best backup, or play on from what is whole.
import { useFetched } from "../../public/live.js";
import { html, plural } from "../../public/ui.js";

/**
 * @typedef {{played: number | null, whole: number | null}} Loss
 * @typedef {{id: string, place: string, commands: number}} Backup
 * @typedef {{title: string, commands: number, url: string, body: object}} Choice
 */

const AFTERWARDS = "Enter what is missing under Map, Moves from paper. A ref's paper sheet shows where play had got to.";

/**
 * @param {{loss: Loss, best_backup: Backup | null}} found
 * @returns {Choice[]} whichever keeps most comes first
 */
function choices({ loss, best_backup: backup }) {
  const all = [];
  if (loss.whole !== null) {
    all.push({ title: "Play on from what is whole", commands: loss.whole, url: "/ref/care/salvage", body: {} });
  }
  if (backup) {
    const title = `Restore the best backup (${backup.place})`;
    all.push({ title, commands: backup.commands, url: "/ref/care/restore", body: { backup: backup.id } });
  }
  return all.sort((one, other) => other.commands - one.commands);
}

/** @param {{restartBy: (question: string, url: string, body: object) => void}} props */
export function LossChoices({ restartBy }) {
  /** @type {{loss: Loss, best_backup: Backup | null} | null} */
  const found = /** @type {any} */ (useFetched("/ref/care/loss", true));
  if (!found?.loss) return null;
  const { played } = found.loss;
  /** @param {number} kept */
  const cost = (kept) =>
    `Keeps ${plural(kept, "command")}` + (played === null ? "." : `, and loses ${Math.max(0, played - kept) || "none"}.`);
  return html`<section class="panel stack">
    <h2>Carry on</h2>
    ${choices(found).map(
      ({ title, commands, url, body }, at) => html`<button class=${at ? "" : "primary"}
        onClick=${() => restartBy(`${title}? ${cost(commands)} The damaged files are kept.`, url, body)}>
        <span><strong>${title}</strong><br />${cost(commands)}</span>
      </button>`,
    )}
    <p class="quiet">${choices(found).length ? AFTERWARDS : "There is no backup here. Restore one from a file, or start a new event."}</p>
  </section>`;
}
