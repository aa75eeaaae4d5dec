// The house rules that are numbers, as the fields of a form. The rules page and the forecast both edit them.
import { html } from "../public/ui.js";

/** @typedef {Record<string, unknown> & {ladder: Record<string, number | null>}} Rules */
/** @typedef {Record<string, string>} Edits The text of each rule or rung that differs from the table's. */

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
export const GROUPS = {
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
/** @type {Record<string, Field>} */
const FIELDS = Object.assign({}, ...Object.values(GROUPS));

/** @param {unknown} value */
export const shown = (value) => [value ?? ""].flat().join(", ");

/** @param {Rules} rules @returns {Edits} */
export function asText({ ladder, ...rules }) {
  return Object.fromEntries(Object.entries({ ...rules, ...ladder }).map(([rule, value]) => [rule, shown(value)]));
}

/** Those of `edits` that would change something. @param {Rules} rules @param {Edits} edits @returns {Edits} */
export function changesTo(rules, edits) {
  const current = asText(rules);
  return Object.fromEntries(Object.entries(edits).filter(([rule, text]) => text !== current[rule]));
}

/** A rule with no field here is a yes or a no. @param {Rules} rules @param {Edits} edits */
export function commandFor(rules, edits) {
  /** @param {string} rule @param {string} text */
  const parsed = (rule, text) => (rule in FIELDS ? (FIELDS[rule].parse ?? Number)(text) : text === "true");
  const values = Object.entries(edits).map(([rule, text]) => /** @type {const} */ ([rule, text ? parsed(rule, text) : null]));
  const those = (/** @type {boolean} */ rungs) => Object.fromEntries(values.filter(([rule]) => rule in rules.ladder === rungs));
  return { do: "house_rules", ...those(false), ladder: those(true) };
}

// A browser cannot point at a mistake in a group that is closed.
const reveal = (/** @type {{target: HTMLElement}} */ { target }) => target.closest("details")?.setAttribute("open", "");

/** @param {{rule: string, rules: Rules, edits: Edits, onChange: (edits: Edits) => void}} props */
export function RuleInput({ rule, rules, edits, onChange }) {
  const { label, input } = FIELDS[rule];
  const current = asText(rules)[rule];
  return html`<label class="number ${rule in edits ? "edited" : ""}">
    <span>${label}${rule in edits && html` <small>was ${current || input.placeholder}</small>`}</span>
    <input ...${input} value=${edits[rule] ?? current} onInvalid=${reveal}
      onInput=${(/** @type {{target: HTMLInputElement}} */ { target }) => onChange(changesTo(rules, { ...edits, [rule]: target.value }))} />
  </label>`;
}
