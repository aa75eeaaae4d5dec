// The Board page: the board in play, and the ways to change it.
import { post } from "../../public/api.js";
import { useFetched } from "../../public/live.js";
import { html, mount, plural, useState } from "../../public/ui.js";
import { FileButton, List, OfferView, SLOW, useOffer } from "./offer.js";

const LARGEST_UPLOAD_MB = 36;

function upload(files, name) {
  if (files.reduce((total, file) => total + file.size, 0) > LARGEST_UPLOAD_MB * 2 ** 20) {
    throw new Error(`That is over the limit of ${LARGEST_UPLOAD_MB} MB. Save the picture smaller.`);
  }
  const form = new FormData();
  for (const file of files) form.append("files", file, name ?? file.name);
  return post("/ref/board/offer", form, SLOW);
}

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

function Uploads({ onChanged }) {
  const offer = useOffer(onChanged);
  return html`<section class="panel stack">
    <h2>Upload</h2>
    <p class="quiet">
      Send only the files that you edited, and everything else stays as play has left it. A whole folder or zip replaces
      the board. You see what would change first.
    </p>
    <div class="halves">
      <${FileButton} onFiles=${(files) => offer.make(() => upload(files, "roster.csv"))}>A roster<//>
      <${FileButton} multiple onFiles=${(files) => offer.make(() => upload(files))}>Files or a zip<//>
    </div>
    <${OfferView} offer=${offer} />
  </section>`;
}

function Texts({ texts, onChanged }) {
  const [edits, setEdits] = useState({ concepts: {}, faults: {} });
  const [said, setSaid] = useState({});
  const count = Object.keys(edits.concepts).length + Object.keys(edits.faults).length;

  async function save() {
    try {
      await post("/ref/board/texts", edits, SLOW);
      for (const kind in edits) Object.assign(texts[kind], edits[kind]);
      setEdits({ concepts: {}, faults: {} });
      setSaid({ good: "Saved. The next card reads the new words." });
      onChanged();
    } catch (error) {
      setSaid({ error: error.message });
    }
  }

  const fields = (kind) =>
    Object.entries(texts[kind]).map(([name, text]) => {
      const edit = ({ target }) => {
        setEdits({ ...edits, [kind]: { ...edits[kind], [name]: target.value } });
        setSaid({});
      };
      const value = edits[kind][name] ?? text;
      return html`<label>${name}<textarea class="spoken" rows="3" maxlength="2000" value=${value} onInput=${edit} /></label>`;
    });

  return html`<section class="panel stack">
    <h2>What you read aloud</h2>
    <details><summary>Each concept’s effect</summary><div class="stack">${fields("concepts")}</div></details>
    <details><summary>Each fault’s effect (secret)</summary><div class="stack">${fields("faults")}</div></details>
    ${(count > 0 || said.good) &&
    html`<div class="afloat stack">
      ${said.error && html`<p class="error" role="alert">${said.error}</p>`}
      ${said.good
        ? html`<p class="good" role="status">${said.good}</p>`
        : html`<button class="primary" onClick=${save}>Save ${plural(count, "text")}</button>`}
    </div>`}
  </section>`;
}

function Page() {
  const [changes, setChanges] = useState(0);
  const board = useFetched("/ref/board/summary", changes);
  const onChanged = () => setChanges((count) => count + 1);
  return html`<main class="board-page">
    <header class="row"><a class="button plain" href="/ref">‹ Ref’s page</a><h1>Board</h1></header>
    ${board &&
    html`<${InPlay} board=${board} />
      <div class="stack">
        <section class="panel stack">
          <h2>Your own map</h2>
          <p class="quiet">From a photo, the table finds the cities, paints and routes. You name them and mend the rest.</p>
          <a class="button primary" href="/ref/board/tracing">Trace a map</a>
        </section>
        <${Uploads} onChanged=${onChanged} />
        <${Texts} texts=${board.texts} onChanged=${onChanged} />
      </div>`}
  </main>`;
}

mount(Page);
