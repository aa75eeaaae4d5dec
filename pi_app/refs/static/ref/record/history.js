// The history, newest first: everything, or one character's or one city's own list.
import { get } from "../../public/api.js";
import { html, useEffect, useRef, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { useDraft } from "../draft.js";
import { SearchField } from "../pickers.js";
import { Waiting, useAnswer } from "./answers.js";
import { EntryBody, EntryTitle, lookOf } from "./entry.js";
import { Sheet } from "./navigation.js";

/** @import {Entry} from "./answers.js" */
/** @typedef {Record<string, string>} Filters The parameters of /api/history. */
/** @typedef {{entries: Entry[], next: number | null, zone: string}} Page */

const TYPING_MS = 200;
const KINDS = {
  Moves: "attune,oscillate,road",
  "Moves from paper": "batch",
  Oscillations: "oscillate",
  "Skills and names": "grant,revoke,open_channels,rename",
  "Credit, debts and counts": "prepay,adjust,owe,settle,count",
  Boosts: "boost",
  Claims: "claim",
  "Roads and routes": "road,route",
  "Magisteria and boards": "allow,annex,adopt",
  Wonders: "wonder,link,start_wheel",
  "House rules": "house_rules,make_available",
  Corrections: "correct",
  "Amendments and undos": "amend,undo",
  "Seats and stakes": "seat,sit,leave_seat,stake,withdraw",
  "The queue and passes": "queue,leave_queue,replace_pass,retire",
  "Notes and pauses": "note,remove_note,pause",
};

/** @param {Filters} filters @returns {Promise<Page>} */
const load = (filters) => get(`/api/history?${new URLSearchParams({ ...filters, inserted: "1" })}`);

/** @param {string} text */
function useOnceTyped(text) {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/** @param {{filters: Filters, onFilters: (filters: Filters) => void, zone?: string}} props */
function FilterForm({ filters, onFilters, zone }) {
  const { view, board } = useTable();
  const refs = useAnswer("refs", () => get("/api/history/refs")).answer?.refs ?? [];
  /** @param {string} key */
  const bound = (key) => ({
    value: filters[key] ?? "",
    onChange: (/** @type {Event} */ event) => onFilters({ ...filters, [key]: /** @type {HTMLInputElement} */ (event.target).value }),
  });
  /** @param {string[]} names */
  const sorted = (names) => names.sort((one, other) => one.localeCompare(other)).map((name) => [name, name]);
  /** @param {string} key @param {string} label @param {string[][]} options */
  const select = (key, label, options) => html`<label>${label}
    <select aria-label=${label} ...${bound(key)}>
      <option value="">Any</option>
      ${options.map(([text, value]) => html`<option value=${value}>${text}</option>`)}
    </select>
  </label>`;
  const characters = new Set([...Object.keys(view.characters), filters.character].filter(Boolean));
  return html`<div class="filters">
    ${select("character", "Character", sorted([...characters]))} ${select("city", "City", sorted(Object.keys(board.cities)))}
    ${select("ref", "Ref", sorted([...refs]))} ${select("kind", "Kind", Object.entries(KINDS))}
    <label>From<input type="datetime-local" ...${bound("from")} /></label>
    <label>Until<input type="datetime-local" ...${bound("until")} /></label>
    ${zone && html`<p class="quiet">Times are in ${zone.replace(/_/g, " ")}.</p>`}
  </div>`;
}

/** @param {{character?: string, city?: string}} props */
export function History({ character, city }) {
  const { doc, say } = useTable();
  const own = character ?? city;
  const draft = useDraft(`history of ${own}`, /** @type {Filters} */ ({ character: character ?? "", city: city ?? "" }));
  const [filtering, setFiltering] = useState(false);
  const filters = { ...draft.value, q: useOnceTyped(draft.value.q ?? "") };
  const asked = JSON.stringify(filters);
  const [reading, setReading] = useState({ asked, open: "", earlier: /** @type {Page[]} */ ([]) });
  const { open, earlier } = reading.asked === asked ? reading : { open: "", earlier: [] };

  // New entries would push the list down, so they wait while the ref is reading it.
  const version = useRef(0);
  if (!open && !earlier.length) version.current = doc.undo?.seq;
  const { answer, refusal } = useAnswer(asked, () => load(filters), version.current);
  const pages = answer ? [answer, ...earlier] : [];
  const next = pages[pages.length - 1]?.next;
  const loadEarlier = () =>
    load({ ...filters, before: String(next) }).then(
      (page) => setReading({ asked, open, earlier: [...earlier, page] }),
      (refused) => say(refused.message, "error"),
    );

  const narrowed = Object.entries(draft.value).filter(([key, value]) => key !== "q" && value && value !== own).length;
  /** @param {Entry} entry */
  function row(entry) {
    const key = `${entry.seq}${entry.inserted ? " inserted" : ""}`;
    return html`<article key=${key} class="entry ${lookOf(entry)}">
      <button class="entry-title" aria-expanded=${key === open} onClick=${() => setReading({ asked, earlier, open: key === open ? "" : key })}>
        <${EntryTitle} entry=${entry} zone=${answer?.zone} />
      </button>
      ${key === open && html`<${EntryBody} entry=${entry} zone=${answer?.zone} />`}
    </article>`;
  }
  return html`<${Sheet} title=${own ? `History of ${own}` : "History"}>
    <div class="row">
      <${SearchField} label="A city, a name, “failure”…" text=${draft.value.q ?? ""}
        onText=${(/** @type {string} */ q) => draft.set({ ...draft.value, q })} />
      <button class="filter" aria-expanded=${filtering} aria-pressed=${narrowed > 0} onClick=${() => setFiltering(!filtering)}>
        Filter${narrowed > 0 && ` (${narrowed})`}
      </button>
    </div>
    ${filtering && html`<${FilterForm} filters=${draft.value} onFilters=${draft.set} zone=${answer?.zone} />`}
    ${narrowed > 0 && html`<button class="plain" onClick=${draft.clear}>Clear the filters</button>`}
    ${!answer && html`<${Waiting} refusal=${refusal} />`}
    ${pages.flatMap((page) => page.entries).map(row)}
    ${answer?.entries.length === 0 && html`<p class="quiet">Nothing found.</p>`}
    ${next && html`<button onClick=${loadEarlier}>Earlier</button>`}
  <//>`;
}
