// The house rules that are numbers. A ref edits any of them, and saves them as one change.
import { html, plural, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Send } from "../controls.js";
import { useDraft } from "../draft.js";

const MOST = 1_000_000;
const HIGHEST_RUNG = 100;

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {Record<string, unknown>} input Its input's attributes. One that is not `required` may be blank, for none.
 * @property {(text: string) => unknown} [parse]
 */

/** @param {string} label @param {Record<string, unknown>} [input] @returns {Field} */
const whole = (label, input) => ({ label, input: { type: "number", inputmode: "numeric", min: 0, max: MOST, required: true, ...input } });
/** @param {string} label */
const rung = (label) => whole(label, { min: 1, max: HIGHEST_RUNG, required: false, placeholder: "never" });

/** @type {Record<string, Record<string, Field>>} */
const GROUPS = {
  "Costs, in drachma": {
    attune_cost: whole("To attune a bare city"),
    reattune_cost: whole("To attune one that has a sticker"),
    road_cost: whole("A road"),
    oscillation_cost: whole("To oscillate the shortest chain"),
    oscillation_cost_per_city: whole("Each further city of a chain"),
  },
  "Rewards and rest": {
    payout_multipliers: {
      label: "A city pays its routes times these, in turn",
      input: { required: true, pattern: " *\\d{1,6}([ ,;]+\\d{1,6}){0,19}[ ,;]*", title: "Up to 20 whole numbers, such as 2, 1, 1" },
      parse: (text) => text.match(/\d+/g)?.map(Number),
    },
    oscillation_reward_cap: whole("The most that a chain pays", { required: false, placeholder: "no cap" }),
    large_reward: whole("Ask again before a reward above"),
    oscillation_rest_minutes: whole("Minutes of rest after oscillating", { inputmode: "decimal", step: "any" }),
  },
  "The ladder: from which failure in a row": {
    tent_effect: rung("The whole tent feels it"),
    mass_strikedown: rung("Mass Strikedown"),
    bead_pull: rung("The mover takes a bead pull"),
    healing_bead_pull: rung("Healing needs a bead pull"),
    call_gameops: rung("GameOps is called"),
  },
};
const FIELDS = Object.assign({}, ...Object.values(GROUPS));

/** @param {unknown} value */
const shown = (value) => [value ?? ""].flat().join(", ");

/** @param {Record<string, string>} edits @param {Record<string, unknown>} ladder */
function commandFor(edits, ladder) {
  const values = Object.entries(edits).map(([rule, text]) => [rule, text ? (FIELDS[rule].parse ?? Number)(text) : null]);
  const those = (/** @type {boolean} */ rungs) => Object.fromEntries(values.filter(([rule]) => rule in ladder === rungs));
  return { do: "house_rules", ...those(false), ladder: those(true) };
}

export function Numbers() {
  const { view, change } = useTable();
  const draft = useDraft("house-rules", /** @type {Record<string, string>} */ ({}));
  const [reminders, setReminders] = useState(/** @type {string[]} */ ([]));
  const { ladder } = view.house_rules;
  const current = { ...view.house_rules, ...ladder };
  const edits = draft.value;
  const count = Object.keys(edits).length;
  const [resumed] = useState(Object.keys(edits));

  /** @param {string} rule @param {string} text */
  function edit(rule, text) {
    const changed = Object.entries({ ...edits, [rule]: text }).filter(([each, typed]) => typed !== shown(current[each]));
    draft.set(Object.fromEntries(changed));
    setReminders([]);
  }

  /** @param {Event} event */
  async function save(event) {
    event.preventDefault();
    const outcome = await change(commandFor(edits, ladder), draft);
    setReminders(outcome?.card?.reminders ?? []);
  }

  // A browser cannot point at a mistake in a group that is closed.
  const reveal = (/** @type {{target: HTMLElement}} */ { target }) => target.closest("details")?.setAttribute("open", "");

  /** @param {[string, Field]} field */
  const row = ([rule, { label, input }]) =>
    html`<label key=${rule} class="number ${rule in edits ? "edited" : ""}">
      <span>${label}${rule in edits && html` <small>was ${shown(current[rule]) || input.placeholder}</small>`}</span>
      <input ...${input} value=${edits[rule] ?? shown(current[rule])} onInvalid=${reveal}
        onInput=${(/** @type {{target: HTMLInputElement}} */ { target }) => edit(rule, target.value)} />
    </label>`;

  return html`<form class="numbers" onSubmit=${save}>
    ${Object.entries(GROUPS).map(
      ([title, fields]) => html`<details key=${title} open=${resumed.some((/** @type {string} */ rule) => rule in fields)}>
        <summary>${title}</summary>
        <div class="stack">${Object.entries(fields).map(row)}</div>
      </details>`,
    )}
    ${count > 0 &&
    html`<div class="row foot">
      <button type="button" onClick=${draft.clear}>Discard</button>
      <${Send} class="primary grow">Save ${plural(count, "change")}<//>
    </div>`}
    ${reminders.length > 0 &&
    html`<div class="row foot">
      <p class="caution grow" role="status">${reminders.join(" ")}</p>
      <a class="button" href="/ref/print">Print</a>
    </div>`}
  </form>`;
}
