// Refs' notes to each other: on a city, on a character or, with neither, on the table.
import { html } from "../public/ui.js";
import { useTable } from "./context.js";
import { Group, Send } from "./controls.js";
import { useDraft } from "./draft.js";

/** @typedef {{seq: number, text: string, ref: string | null, city: string | null, character: string | null}} Note */

/** @param {Note} note */
export const noteHeading = ({ ref, city, character }) => `${ref ?? "A ref"} on ${city ?? character ?? "the table"}`;

/** The notes that bear on a move. @param {{cities: string[], by: string | null}} props */
export function NotesOnMove({ cities, by }) {
  /** @type {Note[]} */
  const notes = useTable().view.notes;
  return notes
    .filter(({ city, character }) => (city ? cities.includes(city) : !character || character === by))
    .map((note) => html`<p class="note" key=${note.seq}><span class="quiet">${noteHeading(note)}:</span> ${note.text}</p>`);
}

/**
 * The notes on one subject, and a field for another. With `all`, those on every subject are listed.
 * @param {{city?: string | null, character?: string | null, all?: boolean}} props
 */
export function Notes({ city = null, character = null, all = false }) {
  const { view, act, ask } = useTable();
  const draft = useDraft(`note ${city} ${character}`, "");
  /** @type {Note[]} */
  const notes = view.notes.filter((/** @type {Note} */ note) => all || (note.city === city && note.character === character));
  const label = `A note on ${city ?? character ?? "the table"}`;

  /** @param {Event} event */
  function add(event) {
    event.preventDefault();
    act({ do: "note", text: draft.value, city, character }, draft);
  }

  /** Undo passes over notes, so this asks first. @param {Note} note */
  async function remove({ seq, text }) {
    if (await ask({ title: "Remove this note?", text, yes: "Remove" })) act({ do: "remove_note", note: seq });
  }

  return html`<${Group} title="Notes">
    ${notes.map(
      (note) => html`<div class="row" key=${note.seq}>
        <p class="note grow"><span class="quiet">${noteHeading(note)}:</span> ${note.text}</p>
        <${Send} class="plain" aria-label="Remove the note: ${note.text}" onClick=${() => remove(note)}>✕<//>
      </div>`,
    )}
    <form class="row" onSubmit=${add}>
      <input aria-label=${label} placeholder=${label} maxlength="500" autocomplete="off" value=${draft.value}
        onInput=${(/** @type {{target: HTMLInputElement}} */ { target }) => draft.set(target.value)} />
      <${Send} disabled=${!draft.value.trim()}>Post<//>
    </form>
  <//>`;
}
