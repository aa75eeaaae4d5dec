// The Board page: the board in play, and the ways to change it.
import { useFetched } from "../../public/live.js";
import { html, mount, plural, useState } from "../../public/ui.js";
import { List } from "./offer.js";
import { TextEditor } from "./texts.js";
import { Uploads } from "./uploads.js";

const InPlay = ({ board }) =>
  html`<section class="panel stack">
    <h2>${board.name}</h2>
    <a href="/public/map.svg?v=${board.map}"><img class="sheet" src="/public/map.svg?v=${board.map}" alt="The map" /></a>
    <p class="quiet">
      ${plural(board.cities, "city", "cities")} · ${plural(board.routes, "route")} · ${plural(board.wonders, "Wonder")} ·
      ${" "}${board.roster} on the roster
    </p>
    <${List} items=${board.warnings} kind="warning" />
    <a class="button" href="/ref/board/board.zip" download>Download as spreadsheets</a>
  </section>`;

function Page() {
  const [changes, setChanges] = useState(0);
  const board = useFetched("/ref/board/summary", changes);
  const onChanged = () => setChanges((count) => count + 1);
  return html`<main class="board-page">
    <header class="row"><a class="button plain" href="/ref">‹ Ref’s page</a><h1>Board</h1></header>
    ${board &&
    html`<${InPlay} board=${board} />
      <div class="stack">
        <${Uploads} onChanged=${onChanged} />
        <section class="panel stack">
          <h2>Your own map</h2>
          <p class="quiet">From a photo, the table finds the cities, paints and routes. You name them and mend the rest.</p>
          <a class="button" href="/ref/board/tracing">Trace a map</a>
        </section>
        <${TextEditor} texts=${{ ...board.texts, notes: board.notes }} onChanged=${onChanged} />
      </div>`}
  </main>`;
}

mount(Page);
