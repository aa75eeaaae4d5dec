// What the roster says of a casting of Open the Channels. It fills in the form, and the ref may overrule it.
import { html, plural } from "../../public/ui.js";
import { useTable } from "../context.js";
import { sameName } from "../search.js";

/**
 * @typedef {{concepts: string[], id: string, blood: string, elements: string[], master_builder: boolean}} Entry
 * @typedef {Record<string, Entry>} Roster
 */

/** Blank if the roster does not say, or if the name could be either of two. @param {Roster} roster @param {string} typed */
function bloodOf(roster, typed) {
  const names = Object.keys(roster);
  const fitting = names.includes(typed) ? [typed] : names.filter((name) => sameName(name, typed));
  return fitting.length === 1 ? roster[fitting[0]].blood : "";
}

/** @param {Roster} roster @param {string} caster @param {string} target */
export function filledIn(roster, caster, target) {
  const blood = bloodOf(roster, caster);
  return {
    same_blood: Boolean(blood) && sameName(blood, bloodOf(roster, target)),
    elements: roster[target]?.elements ?? [],
    master_builder: roster[target]?.master_builder ?? false,
  };
}

/** @param {{caster: string, target: string, again: boolean}} props */
export function RosterFacts({ caster, target, again }) {
  /** @type {Roster} */
  const roster = useTable().board.roster;
  const { concepts = [], elements = [] } = roster[target] ?? {};
  const [theirs, casters] = [target, caster].map((name) => bloodOf(roster, name));
  const differ = theirs && casters && !sameName(theirs, casters);
  const miscounted = !again && concepts.length > 0 && elements.length > 0 && concepts.length !== elements.length;
  return html`${theirs &&
    html`<p class=${differ ? "caution" : "quiet"}>${target} is of ${theirs} blood${differ && `, but ${caster} is of ${casters} blood`}.</p>`}
    ${miscounted &&
    html`<p class="caution">
      The roster gives ${plural(concepts.length, "concept")} for ${plural(elements.length, "element")} (${elements.join(", ")}).
      ${" "}If that is wrong, say so below, and draw afresh.
    </p>`}`;
}
