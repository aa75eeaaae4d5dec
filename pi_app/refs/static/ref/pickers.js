// Finding a city or a character.
import { html, useLayoutEffect, useRef, useState } from "../public/ui.js";
import { useTable } from "./context.js";
import { search } from "./search.js";

const MOST_CITIES_LISTED = 12;
const MOST_WITHOUT_SEARCH = 10;

export function SearchField({ label, text, onText, onEnter, focused }) {
  const input = useRef();
  useLayoutEffect(() => {
    if (focused) input.current.focus();
  }, []);
  return html`<input
    ref=${input} type="search" aria-label=${label} placeholder=${label} value=${text}
    autocomplete="off" autocapitalize="off" spellcheck=${false}
    onInput=${(event) => onText(event.target.value)}
    onKeyDown=${(event) => event.key === "Enter" && !event.isComposing && text.trim() && onEnter?.()}
  />`;
}

export function CityPicker({ onPick, focused, label = "Type a city, or tap the map" }) {
  const { board } = useTable();
  const [text, setText] = useState("");
  const aliasesOf = (city) => board.cities[city].aliases ?? [];
  const found = text.trim() ? search(text, Object.keys(board.cities).sort(), aliasesOf) : [];
  function pick(city) {
    setText("");
    onPick(city);
  }
  return html`<div class="stack">
    <${SearchField} label=${label} text=${text} onText=${setText} focused=${focused}
      onEnter=${() => found.length && pick(found[0])} />
    ${text.trim() &&
    html`<div class="choices">
      ${found.slice(0, MOST_CITIES_LISTED).map((city) => html`<button key=${city} onClick=${() => pick(city)}>${city}</button>`)}
      ${!found.length && html`<p class="quiet">No city is like that.</p>`}
    </div>`}
  </div>`;
}

// Recent movers come first. The order is fixed while it is showing, so that no name moves under a finger.
export function CharacterPicker({ onPick, skill }) {
  const { view } = useTable();
  const [text, setText] = useState("");
  const order = useRef([]);
  order.current = [...new Set([...order.current, ...Object.keys(view.characters)])];
  const known = order.current.filter((name) => Object.hasOwn(view.characters, name));
  const found = search(text, text || !skill ? known : known.filter((name) => view.characters[name].skills.includes(skill)));
  return html`<div class="stack">
    ${(known.length > MOST_WITHOUT_SEARCH || (skill && known.length > 0)) &&
    html`<${SearchField} label="Find a character" text=${text} onText=${setText}
      onEnter=${() => found.length && onPick(found[0])} />`}
    <div class="choices">
      ${found.map(
        (name) => html`<button key=${name} onClick=${() => onPick(name)}>
          ${name} ${view.overuse[name] > 1 && html`<span class="quiet" title="Moves in 10 minutes">×${view.overuse[name]}</span>`}
        </button>`,
      )}
      <button class="plain" onClick=${() => onPick(null)}>No character</button>
    </div>
  </div>`;
}

// Who is making a chain or a road. A tap on the name changes it. `children` say what the move is so far.
export const MoverChip = ({ by, onChange, onCancel, children }) =>
  html`<div class="row draft">
    <button onClick=${onChange}><span>${by ?? "No character"}</span></button>
    <p class="grow">${children}</p>
    <button class="plain cancel" aria-label="Cancel this move" onClick=${onCancel}>✕</button>
  </div>`;

// A name for a form. It suggests everyone known, and takes a new name too.
export function NameField({ name, label, ...props }) {
  const { view, board } = useTable();
  const everyone = new Set([...Object.keys(view.characters), ...Object.keys(board.roster)]);
  return html`<label class="grow">${label}
    <input name=${name} list="names-${name}" maxlength="80" autocomplete="off" required ...${props} />
    <datalist id="names-${name}">${[...everyone].map((each) => html`<option value=${each} />`)}</datalist>
  </label>`;
}
