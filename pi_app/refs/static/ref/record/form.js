// The form for any command. It starts from what it is given, and asks in turn for whatever is missing.
import { html, useState } from "../../public/ui.js";
import { useMap, useTable } from "../context.js";
import { fieldsOf, isMissing } from "./commands.js";
import { FieldRow, Picker, extended, hasPicker } from "./fields.js";

/** @import {Command} from "./answers.js" */
/** @import {Field} from "./commands.js" */

/** @param {{cities: string[], chain: boolean, onTap: (city: string) => void}} props */
function OnTheMap({ cities, chain, onTap }) {
  useMap({ onTap, ring: chain ? [] : cities, path: chain ? cities : [], focus: cities[cities.length - 1] });
  return null;
}

/**
 * `foot` is given whether the command is whole. The fields with the labels in `without` are left as they are.
 *
 * @param {{command: Command, onChange: (command: Command) => void, foot: (whole: boolean) => unknown, without?: string[], children?: unknown}} props
 */
export function CommandForm({ command, onChange, foot, without = [], children }) {
  const game = useTable();
  const [opened] = useState(command);
  /** @param {Command} of */
  const fieldsFor = (of) => fieldsOf(of, game, opened).filter(({ label }) => !without.includes(label));
  /** A form that has something to type first is shown whole. @param {Command} of */
  function nextToPick(of) {
    const all = fieldsFor(of);
    const at = all.findIndex((each) => isMissing(each, of));
    return at >= 0 && hasPicker(all[at]) ? at : -1;
  }
  const fields = fieldsFor(command);
  const [picking, setPicking] = useState(() => nextToPick(command));
  /** @type {Field | undefined} */
  const open = fields[picking];

  /** @param {Field} field @param {unknown} value */
  function pick(field, value) {
    const changed = field.set(command, value);
    const next = nextToPick(changed);
    onChange(changed);
    setPicking(next === picking ? -1 : next);
  }

  const onMap = fields.filter(({ type }) => type === "city" || type === "chain");
  /** A tap is for the field that is open, or for the only one that it could be for. @param {string} city */
  function onTap(city) {
    const field = open && onMap.includes(open) ? open : onMap.length === 1 && onMap[0];
    if (!field) game.say("First tap the line that you want to change.");
    else if (field.type === "chain") onChange(field.set(command, extended(field.get(command), city)));
    else pick(field, city);
  }

  /** @param {Field} field */
  const propsOf = (field) => ({
    field,
    value: field.get(command),
    onValue: (/** @type {unknown} */ value) => onChange(field.set(command, value)),
  });
  const cities = onMap.flatMap((field) => field.get(command) ?? []);
  return html`${onMap.length > 0 && html`<${OnTheMap} cities=${cities} chain=${onMap[0].type === "chain"} onTap=${onTap} />`}
    ${open
      ? html`<div class="row asking">
            <h3 class="grow">${open.label}</h3>
            <button class="plain" onClick=${() => setPicking(-1)}>See all</button>
          </div>
          <${Picker} key=${picking} ...${propsOf(open)} onPick=${(/** @type {unknown} */ value) => pick(open, value)} />`
      : html`${fields.map((field, at) => html`<${FieldRow} key="${at} ${field.label}" ...${propsOf(field)} onOpen=${() => setPicking(at)} />`)}
          ${children}
          <div class="row foot">${foot(!fields.some((field) => isMissing(field, command)))}</div>`}`;
}
