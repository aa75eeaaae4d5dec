// One field of a command's form. Some are typed where they stand, and the rest open a picker.
import { html, useRef, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Check, Concept, toggled } from "../controls.js";
import { CharacterPicker, CityPicker, NameField } from "../pickers.js";

/** @import {Field} from "./commands.js" */
/** @typedef {{field: Field, value: any, onValue: (value: any) => void}} FieldProps */

/** @param {Event} event */
const typed = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/** Keeps what is being typed, such as "2, ", while it still stands for the same value. @param {string} shown */
function useTyping(shown) {
  const typing = useRef({ text: shown, shown });
  if (typing.current.shown !== shown) typing.current = { text: shown, shown };
  return typing;
}

/** @param {FieldProps} props */
function Numbers({ field, value, onValue }) {
  const list = field.type === "numbers";
  const typing = useTyping([value ?? []].flat().join(", "));
  /** @param {Event} event */
  function read(event) {
    const text = typed(event);
    const numbers = (list ? (text.match(/\d+/g) ?? []) : [text].filter(Boolean)).map(Number);
    typing.current = { text, shown: numbers.join(", ") };
    onValue(list && numbers.length ? numbers : numbers[0]);
  }
  return html`<label class="typed">${field.label}
    <input type=${list ? "text" : "number"} inputmode=${list ? "text" : "decimal"} min="0" step="any"
      value=${typing.current.text} onInput=${read} />
  </label>`;
}

/** A phone's keypad has no minus, so the direction is a choice in words. @param {FieldProps} props */
function Signed({ field, value, onValue }) {
  const [chosen, setChosen] = useState(1);
  const sign = Math.sign(value) || chosen;
  /** @param {number} size @param {number} towards */
  const set = (size, towards) => (setChosen(towards), onValue(size ? size * towards : undefined));
  return html`<div class="row signed" role="group" aria-label=${field.label}>
    <label class="grow">${field.label}
      <input type="number" inputmode="numeric" min="0" value=${Math.abs(value) || ""}
        onInput=${(/** @type {Event} */ event) => set(Math.abs(Number(typed(event))), sign)} />
    </label>
    ${[1, -1].map(
      (towards, at) => html`<button aria-pressed=${towards === sign} onClick=${() => set(Math.abs(value), towards)}>
        ${field.sides?.[at]}
      </button>`,
    )}
  </div>`;
}

/** @type {Partial<Record<Field["type"], (props: FieldProps) => unknown>>} */
const TYPED = {
  number: Numbers,
  numbers: Numbers,
  signed: Signed,
  flag: ({ field, value, onValue }) => html`<${Check} checked=${Boolean(value)} onChange=${onValue}>${field.label}<//>`,
  text: ({ field, value, onValue }) => html`<label>${field.label}
    <input maxlength="200" value=${value ?? ""} onInput=${(/** @type {Event} */ event) => onValue(typed(event) || undefined)} />
  </label>`,
  name: ({ field, value, onValue }) => html`<div>
    <${NameField} name=${field.label.replace(/\W/g, "")} label=${field.label} value=${value ?? ""}
      onInput=${(/** @type {Event} */ event) => onValue(typed(event))} />
  </div>`,
};

/** @param {Field} field */
export const hasPicker = (field) => !TYPED[field.type];

/** @param {string} option */
const Option = (option) => html`<${Concept} name=${option.replace(/_/g, " ")} />`;

/** @param {FieldProps & {onOpen: () => void}} props */
export function FieldRow({ onOpen, ...props }) {
  const { field, value } = props;
  const Typed = TYPED[field.type];
  if (Typed) return html`<${Typed} ...${props} />`;
  if (value === undefined && field.optional && !field.none) return html`<button class="plain" onClick=${onOpen}>${field.label}…</button>`;
  const list = Array.isArray(value) && (value.join(field.type === "chain" ? " → " : ", ") || "None");
  const given = value != null && (list || (field.type === "one" ? Option(value) : value));
  const shown = given || (value === null || field.optional ? field.none : "Choose…");
  return html`<button class="picked" onClick=${onOpen}><span class="quiet">${field.label}</span> <strong>${shown}</strong></button>`;
}

/** Someone who has no skills, or who went by another name at the time, is typed. @param {FieldProps} props */
function Mover({ onValue }) {
  const [name, setName] = useState(/** @type {string | null} */ (null));
  if (name === null) {
    return html`<${CharacterPicker} onPick=${onValue} /><button class="plain" onClick=${() => setName("")}>Another name…</button>`;
  }
  return html`<div class="row field">
    <${NameField} name="mover" label="Their name" value=${name} onInput=${(/** @type {Event} */ event) => setName(typed(event))} />
    <button disabled=${!name.trim()} onClick=${() => onValue(name.trim())}>Use it</button>
  </div>`;
}

/** Tapping a city of a chain again drops it and those after it. @param {string[] | undefined} chain @param {string} city */
export const extended = (chain = [], city) => (chain.includes(city) ? chain.slice(0, chain.indexOf(city)) : [...chain, city]);

/** `onValue` keeps the picker open, and `onPick` closes it. @param {FieldProps & {onPick: (value: any) => void}} props */
export function Picker({ field, value, onValue, onPick }) {
  const { type, options = [], none } = field;
  const { board } = useTable();
  if (type === "mover") return html`<${Mover} onValue=${onPick} />`;
  const noneButton = none && html`<button class="plain" onClick=${() => onPick(null)}>${none}</button>`;
  if (type === "city") return html`<${CityPicker} focused=${value === undefined} onPick=${onPick} />${noneButton}`;

  const list = value ?? [];
  const done = html`<button class="primary grow" onClick=${() => onPick(value ?? (none ? null : []))}>Done</button>`;
  if (type === "chain") {
    return html`<${CityPicker} label="Tap its cities in order, or type" onPick=${(/** @type {string} */ city) => onValue(extended(list, city))} />
      <p>${list.join(" → ")}</p>
      <div class="row foot">
        <button class="plain" disabled=${!list.length} onClick=${() => onValue(list.slice(0, -1))}>Drop last</button>${done}
      </div>`;
  }
  const many = type === "many";
  return html`<div class="choices ${options.some((option) => board.concepts[option]) ? "" : "words"}">
      ${options.map(
        (option) => html`<button key=${option} aria-pressed=${many ? list.includes(option) : option === value}
          onClick=${() => (many ? onValue(toggled(list, option)) : onPick(option))}>${Option(option)}</button>`,
      )}
      ${noneButton}
    </div>
    ${many && html`<div class="row foot">${done}</div>`}`;
}
