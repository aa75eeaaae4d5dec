// How an uploaded sheet was read: which tab, which column is which, and its first rows. The ref can change each.
import { html, plural } from "../../public/ui.js";

/**
 * @typedef {Record<string, number | null>} Columns The index of the heading that each column is read from.
 * @typedef {{file?: string, tab?: string, columns?: Columns}} SheetChoice
 * @typedef {object} SheetMatch
 * @property {string} sheet
 * @property {string} file
 * @property {string} tab
 * @property {string[]} tabs
 * @property {string[]} headings
 * @property {Columns} columns
 * @property {string[][]} rows
 * @property {number} count
 */

/** @param {(value: string) => void} onValue @returns {(event: Event) => void} */
const onSelected = (onValue) => (event) => onValue(/** @type {HTMLSelectElement} */ (event.target).value);

/** @param {{name: string, at: number | null, match: SheetMatch, onChoose: (at: number | null) => void}} props */
function Column({ name, at, match, onChoose }) {
  const title = name.replace("_", " ");
  const cells = at === null ? [] : match.rows.map((row) => row[at] || "–");
  return html`<div class="column">
    <label>
      <span>${title}</span>
      <select aria-label="Column for ${title}" value=${at ?? ""} onChange=${onSelected((value) => onChoose(value ? Number(value) : null))}>
        <option value="">Not read</option>
        ${match.headings.map((heading, index) => html`<option value=${index}>${heading || `Column ${index + 1}`}</option>`)}
      </select>
    </label>
    ${cells.length > 0 && html`<p class="quiet" dir="auto">${cells.join(" · ")}</p>`}
  </div>`;
}

/** @param {{match: SheetMatch, choice?: SheetChoice, open: boolean, onChoose: (choice: SheetChoice) => void}} props */
function Sheet({ match, choice, open, onChoose }) {
  const { file, tabs } = match;
  const tab = choice?.tab ?? match.tab;
  /** @param {string} name @returns {(at: number | null) => void} */
  const setColumn = (name) => (at) => onChoose({ file, tab, columns: { ...choice?.columns, [name]: at } });
  return html`<details class="columns" open=${open}>
    <summary>${file}, read as the ${match.sheet}: ${plural(match.count, "row")}</summary>
    <div class="stack">
      ${tabs.length > 1 &&
      html`<div class="column">
        <label>
          <span>tab</span>
          <select aria-label="Tab" value=${tab} onChange=${onSelected((chosen) => onChoose({ file, tab: chosen }))}>
            ${tabs.map((name) => html`<option value=${name}>${name}</option>`)}
          </select>
        </label>
      </div>`}
      ${Object.entries({ ...match.columns, ...choice?.columns }).map(
        ([name, at]) => html`<${Column} key=${name} name=${name} at=${at} match=${match} onChoose=${setColumn(name)} />`,
      )}
    </div>
  </details>`;
}

/**
 * A whole board has too many sheets to show at once, so only a lone one starts open.
 * @param {{matches: SheetMatch[], choices: Record<string, SheetChoice>, onChoose: (choices: Record<string, SheetChoice>) => void}} props
 */
export function Sheets({ matches, choices, onChoose }) {
  const sheets = matches.map(
    (match) => html`<${Sheet} key=${match.sheet} match=${match} choice=${choices[match.sheet]} open=${matches.length === 1}
      onChoose=${(/** @type {SheetChoice} */ choice) => onChoose({ ...choices, [match.sheet]: choice })} />`,
  );
  return sheets.length > 1 ? html`<details><summary>How the ${sheets.length} sheets were read</summary>${sheets}</details>` : sheets;
}
