// Editing what refs read aloud, and the writers' notes on claimable cities. Unsaved edits outlive the page.
import { post } from "../../public/api.js";
import { storageKey } from "../../public/practice.js";
import { html, plural, useLayoutEffect, useState } from "../../public/ui.js";
import { SLOW } from "./offer.js";

const STORED = storageKey("board-texts");
const LONGEST_TEXT = 2000;
const TITLES = {
  concepts: "Each concept’s effect",
  faults: "Each fault’s effect (secret)",
  notes: "What each claim needs (for refs)",
};

/**
 * @typedef {keyof typeof TITLES} Kind
 * @typedef {Record<Kind, Record<string, string>>} Texts
 */

const KINDS = /** @type {Kind[]} */ (Object.keys(TITLES));

/** The edits that change a text that the board still has. @param {Partial<Texts>} edits @param {Texts} saved */
function unsaved(edits, saved) {
  const changing = (/** @type {Kind} */ kind) =>
    Object.entries(edits[kind] ?? {}).filter(([name, text]) => name in saved[kind] && text !== saved[kind][name]);
  return /** @type {Texts} */ (Object.fromEntries(KINDS.map((kind) => [kind, Object.fromEntries(changing(kind))])));
}

/** @param {{texts: Texts, onChanged: () => void}} props */
export function TextEditor({ texts, onChanged }) {
  const [typed, setTyped] = useState(() => /** @type {Partial<Texts>} */ (JSON.parse(sessionStorage.getItem(STORED) ?? "{}")));
  const [said, setSaid] = useState(/** @type {{good?: string, error?: string, busy?: boolean}} */ ({}));
  const edits = unsaved(typed, texts);
  const count = KINDS.flatMap((kind) => Object.keys(edits[kind])).length;
  const [resumed] = useState(KINDS.filter((kind) => Object.keys(edits[kind]).length));

  // An iPhone never asks before leaving a page, so the edits are stored as well.
  sessionStorage.setItem(STORED, JSON.stringify(edits));
  useLayoutEffect(() => {
    const askFirst = (/** @type {Event} */ event) => count > 0 && event.preventDefault();
    addEventListener("beforeunload", askFirst);
    return () => removeEventListener("beforeunload", askFirst);
  }, [count]);

  async function save() {
    setSaid({ busy: true });
    try {
      const { reprint } = await post("/ref/board/texts", edits, SLOW);
      // What was typed meanwhile stays, unsaved.
      for (const kind of KINDS) Object.assign(texts[kind], edits[kind]);
      setTyped((latest) => unsaved(latest, texts));
      setSaid({ good: ["Saved.", ...reprint].join(" ") });
      onChanged();
    } catch (error) {
      setSaid({ error: /** @type {Error} */ (error).message });
    }
  }

  /** @param {Kind} kind @param {string} name */
  function field(kind, name) {
    const edit = (/** @type {{target: HTMLTextAreaElement}} */ { target }) => {
      setTyped({ ...edits, [kind]: { ...edits[kind], [name]: target.value } });
      setSaid({});
    };
    return html`<label key=${name}>${name}
      <textarea class=${kind === "notes" ? "" : "spoken"} rows="3" maxlength=${LONGEST_TEXT}
        value=${edits[kind][name] ?? texts[kind][name]} onInput=${edit} />
    </label>`;
  }

  return html`<section class="panel stack">
    <h2>Texts and notes</h2>
    ${KINDS.filter((kind) => Object.keys(texts[kind]).length).map(
      (kind) => html`<details key=${kind} open=${resumed.includes(kind)}>
        <summary>${TITLES[kind]}</summary>
        <div class="stack">${Object.keys(texts[kind]).map((name) => field(kind, name))}</div>
      </details>`,
    )}
    ${(count > 0 || said.good) &&
    html`<div class="afloat stack">
      ${said.error && html`<p class="error" role="alert">${said.error}</p>`}
      ${count > 0
        ? html`<div class="row">
            <button disabled=${said.busy} onClick=${() => confirm(`Discard ${plural(count, "edit")}?`) && setTyped({})}>Discard</button>
            <button class="primary grow" disabled=${said.busy} onClick=${save}>Save ${plural(count, "text")}</button>
          </div>`
        : html`<p class="good" role="status">${said.good}</p>`}
    </div>`}
  </section>`;
}
