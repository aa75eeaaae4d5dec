// Every kind of command as a form: its title and its fields. fields.js shows a field, and form.js a whole form.
import { BUILDER_SKILLS, CONSEQUENCES, ELEMENTS, SIGNS } from "../words.js";
import { NOBODY } from "./wording.js";

/** @import {Command} from "./answers.js" */
/**
 * A value of undefined has yet to be given. Null is "none", which only a field with a word for it can be.
 *
 * @typedef {object} Field
 * @property {string} label
 * @property {"mover" | "city" | "chain" | "one" | "many" | "flag" | "name" | "text" | "number" | "numbers" | "signed"} type
 * @property {(command: Command) => any} get
 * @property {(command: Command, value: any) => Command} set
 * @property {string} [none]
 * @property {boolean} [optional]
 * @property {string[]} [options]
 * @property {[string, string]} [sides] What a signed amount means above 0 and below.
 */
/** @typedef {{board: Record<string, any>, view: Record<string, any>}} Game */

/** @param {Field["type"]} type @param {string} key @param {string} label @param {Partial<Field>} [more] @returns {Field} */
const field = (type, key, label, more) => ({
  type,
  label,
  get: (command) => command[key],
  set: (command, value) => ({ ...command, [key]: value }),
  ...more,
});

/** A field for `command[outer][key]`. @param {string} outer @param {Field} inner @returns {Field} */
const within = (outer, inner) => ({
  ...inner,
  get: (command) => inner.get(command[outer] ?? {}),
  set: (command, value) => ({ ...command, [outer]: inner.set(command[outer] ?? {}, value) }),
});

/** @param {string} key @param {string} label @param {string[]} options @param {string} [none] */
const one = (key, label, options, none) => field("one", key, label, { options, none });
/** @param {string} key @param {string} label */
const flag = (key, label) => field("flag", key, label, { optional: true });
/** A number that may be left blank. @param {string} key @param {string} label */
const maybe = (key, label) => field("number", key, label, { optional: true });
/** @param {string} key @param {string} label @param {[string, string]} sides */
const amount = (key, label, sides) => field("signed", key, label, { sides, optional: true });

const MOVER = field("mover", "by", "Who", { none: NOBODY });
const CITY = field("city", "city", "City");
const CHARACTER = field("name", "character", "Character");
const ANYONE = field("mover", "character", "Character", { none: NOBODY });
const OVERRIDE = flag("override", "Skip the checks on skills and cooldowns");
const CHANGE = one("change", "Change", ["create", "destroy"]);
const ENDS = [field("city", "from", "From"), field("city", "to", "To"), CHANGE];
/** @type {[string, string]} */
const HANDED = ["Given to them", "Taken back"];
/** @type {[string, string]} */
const OWED = ["Owed to them", "They owe"];
const RULE_NUMBERS = {
  attune_cost: "Cost to attune",
  reattune_cost: "Cost to attune again",
  road_cost: "Cost of a road",
  oscillation_cost: "Cost to oscillate",
  oscillation_cost_per_city: "Cost of each further city",
  oscillation_rest_minutes: "Minutes of rest after oscillating",
  large_reward: "Ask again before a reward above",
};

/** Null removes a limit or a rung, and is typed as 0. @param {string} key @param {string} label @returns {Field} */
const removable = (key, label) => ({
  ...maybe(key, `${label} (0 for none)`),
  get: (command) => (command[key] === null ? 0 : command[key]),
  set: (command, value) => ({ ...command, [key]: value === 0 ? null : value }),
});

/**
 * Two fields for each pair in `command[key]`, and one that adds a pair.
 *
 * @param {Command} command
 * @param {string} key
 * @param {{type: "city" | "mover", add?: string, first?: unknown, value: (name: string) => Field}} pairs
 * @returns {Field[]}
 */
function pairFields(command, key, { type, add, first, value }) {
  const pairs = Object.entries(command[key] ?? {});
  /** @param {[string | null, unknown][]} changed */
  const withPairs = (changed) => ({ ...command, [key]: Object.fromEntries(changed.filter(([name]) => name !== null)) });
  /** @param {string} name @returns {Field} */
  const named = (name) => ({
    type,
    label: type === "city" ? "City" : "Character",
    none: "Leave it out",
    get: () => name,
    set: (_, picked) => withPairs(pairs.map(([each, held]) => [each === name ? picked : each, held])),
  });
  /** @type {Field} */
  const adding = {
    type,
    label: add ?? "",
    optional: true,
    get: () => undefined,
    set: (_, picked) => withPairs([...pairs, [picked, command[key]?.[picked] ?? first]]),
  };
  return [...pairs.flatMap(([name]) => [named(name), within(key, value(name))]), adding];
}

/** @param {Command} command @param {Game} game @returns {Field[]} */
const correction = (command, { board }) => [
  ...pairFields(command, "cities", {
    type: "city",
    add: "Correct a city's concept",
    value: (city) => one(city, `${city} holds`, Object.keys(board.concepts), "Bare"),
  }),
  ...pairFields(command, "times_paid", {
    type: "city",
    add: "Correct a city's payouts",
    value: (city) => field("number", city, `Times that ${city} has paid`),
  }),
  maybe("streak", "The streak"),
  ...pairFields(command, "cooldowns", {
    type: "mover",
    add: "Correct a cooldown",
    value: (name) => field("number", name, `Minutes until ${name} can oscillate`),
  }),
  ...pairFields(command, "built_road", {
    type: "mover",
    add: "Correct a used road",
    first: false,
    value: (name) => flag(name, `${name} has used their road`),
  }),
];

/** Those that the command sets come first. @param {Command} command @returns {Field[]} */
function houseRules(command) {
  const fields = [
    ...Object.entries(RULE_NUMBERS).map(([key, label]) => maybe(key, label)),
    removable("oscillation_reward_cap", "Cap on an oscillation's reward"),
    field("numbers", "payout_multipliers", "Payout multipliers, such as 2, 1, 1", { optional: true }),
    ...Object.entries(CONSEQUENCES).map(([key, { short }]) => within("ladder", removable(key, `Streak at which ${short}`))),
    { ...one("mode", "Proposals", ["confirm", "auto"], "Unchanged"), optional: true },
    { ...one("story_games", "Story games", ["when_idle", "always", "never"], "Unchanged"), optional: true },
    field("one", "stranded_cities_fall", "Cut-off cities", {
      options: ["fall", "stay"],
      none: "Unchanged",
      optional: true,
      get: ({ stranded_cities_fall: fall }) => (fall == null ? null : fall ? "fall" : "stay"),
      set: (rules, value) => ({ ...rules, stranded_cities_fall: value && value === "fall" }),
    }),
  ];
  return [...fields.filter((each) => each.get(command) != null), ...fields.filter((each) => each.get(command) == null)];
}

/** @param {Game} game */
const skills = ({ board }) =>
  field("many", "skills", "Skills", { options: [...Object.keys(board.concepts), ...Object.keys(BUILDER_SKILLS)] });

/** The mover's own come first. @param {Command} command @param {Game} game */
function concepts({ by }, { board, view }) {
  const known = (view.characters[by]?.skills ?? []).filter((/** @type {string} */ skill) => board.concepts[skill]);
  return one("concept", "Concept", [...new Set([...known, ...Object.keys(board.concepts)])]);
}

/**
 * `fields` are given the command as it was when its form was opened, too.
 *
 * @type {Record<string, {title: string, fields: (command: Command, game: Game, opened: Command) => Field[]}>}
 */
export const FORMS = {
  attune: {
    title: "Attune a city",
    fields: (command, game) => [MOVER, CITY, concepts(command, game), flag("prepaid", "Paid from credit"), OVERRIDE],
  },
  oscillate: {
    title: "Oscillate a chain",
    fields: () => [MOVER, field("chain", "cities", "Chain"), one("element", "Reward", ELEMENTS, "Any element"), OVERRIDE],
  },
  road: { title: "Build or break a road", fields: () => [MOVER, ...ENDS, OVERRIDE] },
  batch: { title: "Moves from paper", fields: () => [] },
  open_channels: {
    title: "Open the Channels",
    fields: (_, { board }) => [
      field("name", "caster", "Caster"),
      field("name", "target", "Target"),
      field("many", "concepts", "Concepts", { options: Object.keys(board.concepts), none: "As on the roster, or drawn", optional: true }),
      field("many", "elements", "Elements", { options: ELEMENTS, none: "As on the roster", optional: true }),
      {
        ...flag("master_builder", "The target is a Master Builder"),
        get: ({ master_builder, ignore_roster, target }) => master_builder ?? (!ignore_roster && board.roster[target]?.master_builder),
      },
      flag("ignore_roster", "Ignore the roster, and draw by element"),
      flag("same_blood", "They are of the same blood"),
    ],
  },
  grant: { title: "Grant skills", fields: (_, game) => [CHARACTER, skills(game)] },
  revoke: { title: "Take skills away", fields: (_, game) => [CHARACTER, skills(game)] },
  prepay: {
    title: "Credit",
    fields: () => [CHARACTER, field("signed", "drachma", "Drachma", { sides: ["Paid in", "Refunded"] })],
  },
  claim: { title: "Claim a city", fields: () => [CITY, field("name", "by", "Claimant")] },
  boost: {
    title: "Boost",
    fields: () => [
      field("number", "level", "Level"),
      maybe("minutes", "Minutes, if it runs out"),
      { ...CITY, none: "Any city", optional: true },
      { ...ANYONE, none: "Anyone", optional: true },
    ],
  },
  correct: { title: "Correction", fields: correction },
  route: { title: "Change a route", fields: () => [...ENDS, one("kind", "By", ["land", "sea"])] },
  allow: {
    title: "A Magisterium's concepts",
    fields: (_, { board }) => [
      one("magisterium", "Magisterium", Object.keys(board.magisteria)),
      field("many", "concepts", "Allows", { options: Object.keys(board.concepts) }),
    ],
  },
  annex: {
    title: "A city's Magisterium",
    fields: (_, { board }) => [CITY, one("magisterium", "Magisterium", Object.keys(board.magisteria), "None")],
  },
  make_available: {
    title: "A concept that can be drawn",
    fields: (_, { board }) => [one("concept", "Concept", Object.keys(board.concepts)), flag("available", "It can be drawn")],
  },
  house_rules: { title: "House rules", fields: (_, __, opened) => houseRules(opened) },
  wonder: {
    title: "A Wonder's status",
    fields: (_, { board }) => [
      one("wonder", "Wonder", Object.keys(board.wonders)),
      one("status", "Status", ["neutral", "exclude", "enhance", "inactive"]),
      { ...one("sign", "Sign", SIGNS, "No sign"), optional: true },
      field("text", "titan", "Titan, for exclude or enhance", { optional: true }),
    ],
  },
  link: {
    title: "A link between Wonders",
    fields: (_, { board }) => [one("from", "From", Object.keys(board.wonders)), one("to", "To", Object.keys(board.wonders)), CHANGE],
  },
  start_wheel: { title: "Start the Wheel of Fire", fields: () => [] },
  rename: {
    title: "Rename or merge",
    fields: () => [CHARACTER, field("name", "to", "New name"), flag("merge", "Merge them, if that name is taken")],
  },
  adjust: {
    title: "Adjustment",
    fields: () => [
      ANYONE,
      amount("drachma", "Drachma", HANDED),
      amount("amount", "Quintessence", HANDED),
      { ...one("element", "Element", [...ELEMENTS, "Any"], "None"), optional: true },
      field("text", "reason", "Reason"),
    ],
  },
  owe: {
    title: "Keep as owed",
    fields: () => [
      ANYONE,
      amount("drachma", "Drachma", OWED),
      ...[...ELEMENTS, "Any"].map((element) => within("quintessence", amount(element, element, OWED))),
    ],
  },
  settle: { title: "Settle a debt", fields: () => [ANYONE, flag("waive", "It was waived")] },
  count: {
    title: "Count the box",
    fields: () => [maybe("drachma", "Drachma"), ...ELEMENTS.map((element) => within("quintessence", maybe(element, element)))],
  },
};

/** What a new command starts with, where a box should be ticked or a list begun. @type {Record<string, Command>} */
const STARTS = { batch: { moves: [] }, open_channels: { same_blood: true }, make_available: { available: true } };

/** @param {string} kind @returns {Command} */
export const blank = (kind) => ({ do: kind, ...STARTS[kind] });

/** @type {Record<string, Field["type"]>} */
const PLAIN_TYPES = { string: "text", number: "number", boolean: "flag" };

/** Seating, notes, a change of board and the like have a field for each plain value. @param {Command} opened */
function plainFields(opened) {
  return Object.entries(opened).flatMap(([key, value]) => {
    const type = value === null ? "text" : PLAIN_TYPES[typeof value];
    const label = key[0].toUpperCase() + key.slice(1).replace(/_/g, " ");
    return key === "do" || !type ? [] : [field(type, key, label, { optional: true })];
  });
}

/** @param {Command} command @param {Game} game @param {Command} opened */
export const fieldsOf = (command, game, opened) => FORMS[command.do]?.fields(command, game, opened) ?? plainFields(opened);

/** @param {Field} field @param {Command} command */
export function isMissing({ get, optional, type }, command) {
  const value = get(command);
  return !optional && (value === undefined || value === "" || (type === "chain" && value.length < 3));
}

/** As in "Wrong city": a reason for the ref to keep or type over. @param {Command} was @param {Command} now @param {Game} game */
export function likelyReason(was, now, game) {
  if (was.do !== now.do) return "Wrong kind of command";
  const differs = (/** @type {Field} */ each) => JSON.stringify(each.get(was) ?? null) !== JSON.stringify(each.get(now) ?? null);
  const wrong = fieldsOf(now, game, was).filter(differs);
  const named = wrong.length > 0 && wrong.every(({ label }) => label in WRONG);
  return named ? `Wrong ${[...new Set(wrong.map(({ label }) => WRONG[label]))].join(" and ")}` : "Entered wrongly";
}

/** @type {Record<string, string>} */
const WRONG = { Who: "character", Character: "character", City: "city", Concept: "concept", Concepts: "concepts", Chain: "chain", Skills: "skills" };
