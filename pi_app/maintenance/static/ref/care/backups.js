import { useFetched } from "../../public/live.js";
import { html, plural, useState } from "../../public/ui.js";

const KEPT = "The present game is kept as a past event.";
const NEW_EVENT = "Start a new event? All that you set up stays: the board with your corrections, the roster, texts, sticker colours and house rules. All play is reset: stickers, skills, roads, and changes to Wonders and Magisteria.";
const LISTED_AT_FIRST = 5;
const DATE = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };

function Backup({ id, place, commands, wall, event, restartBy }) {
  const what = [plural(commands, "command"), wall && new Date(wall * 1000).toLocaleString([], DATE)].filter(Boolean).join(", ");
  const restore = () => restartBy(`Go back to ${event || "this game"} (${what})? ${KEPT}`, "/ref/care/restore", { backup: id });
  return html`<div class="row backup">
    <p class="grow"><strong>${place}${event && `: ${event}`}</strong><br /><span class="quiet">${what}</span></p>
    <a class="button plain" href="/ref/care/backups/${id}" aria-label="Download ${place}, ${what}">↓</a>
    <button onClick=${restore}>Restore</button>
  </div>`;
}

export function Backups({ restartBy }) {
  const backups = useFetched("/ref/care/backups", true) ?? [];
  const [all, setAll] = useState(false);

  function upload(event) {
    const [file] = event.target.files;
    if (file) restartBy(`Go back to the game in ${file.name}? ${KEPT}`, "/ref/care/upload", file);
    event.target.value = "";
  }

  return html`<section class="panel stack">
    <h2>Backups and past events</h2>
    <a class="button" href="/api/backup.zip">Download a backup now</a>
    ${backups.slice(0, all ? undefined : LISTED_AT_FIRST).map((each) => html`<${Backup} key=${each.id} ...${each} restartBy=${restartBy} />`)}
    ${!all && backups.length > LISTED_AT_FIRST && html`<button class="plain" onClick=${() => setAll(true)}>Show all ${backups.length}</button>`}
    <label>Restore from a file <input type="file" accept=".zip" onChange=${upload} /></label>
    <button onClick=${() => restartBy(`${NEW_EVENT} ${KEPT}`, "/ref/care/new-event", {})}>
      Start a new event…
    </button>
  </section>`;
}
