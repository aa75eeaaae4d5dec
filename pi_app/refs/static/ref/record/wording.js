// Amounts, times and moves in words.
import { quintessence } from "../words.js";

/** @import {Amounts, Command, LineVerdict, Outcome, Transfer} from "./answers.js" */

export const NOBODY = "No character";

/** @param {unknown[]} facts */
export const joined = (facts) => facts.filter(Boolean).join(" · ");

/** @param {number} amount */
export const signed = (amount) => `${amount > 0 ? "+" : amount < 0 ? "−" : ""}${Math.abs(amount).toLocaleString("en")}`;

/** @param {{drachma: number, quintessence: Amounts}} transfer @returns {Amounts} */
export const amountsOf = ({ drachma, quintessence }) => ({ drachma, ...quintessence });

/** As in "2 drachma + 6 Fire": those above 0 or, with a `sign` of -1, those below. @param {Amounts} amounts */
export const side = (amounts, sign = 1) =>
  quintessence(
    Object.entries(amounts)
      .map(([element, amount]) => ({ element, amount: amount * sign }))
      .filter(({ amount }) => amount > 0),
  );

/** As in "+6 Fire, −2 drachma". @param {Amounts} amounts */
export const changes = (amounts) =>
  Object.entries(amounts)
    .filter(([, amount]) => amount)
    .map(([what, amount]) => `${signed(amount)}\u00a0${what}`)
    .join(", ");

/** @param {Transfer} debt */
export function debtInWords(debt) {
  const [toThem, byThem] = [side(amountsOf(debt)), side(amountsOf(debt), -1)];
  return [toThem && `is owed ${toThem}`, byThem && `owes ${byThem}`].filter(Boolean).join(" and ");
}

/** @type {Map<string, Intl.DateTimeFormat>} */
const clocks = new Map();

/** As in "Sat 21:41". @param {number | null} wall @param {string} timeZone */
export function dayAndTime(wall, timeZone) {
  if (wall == null) return "time unknown";
  const clock = clocks.get(timeZone) ?? new Intl.DateTimeFormat("en-GB", { weekday: "short", hour: "2-digit", minute: "2-digit", timeZone });
  clocks.set(timeZone, clock);
  return clock.format(wall * 1000).replace(",", "");
}

/** As in "Sat 21:41 (20:41 UTC)". @param {number | null} wall @param {string} zone */
export function besideUtc(wall, zone) {
  const [local, utc] = [dayAndTime(wall, zone), dayAndTime(wall, "UTC")];
  if (wall == null) return local;
  if (local === utc) return `${utc} UTC`;
  return `${local} (${utc.slice(0, 3) === local.slice(0, 3) ? utc.slice(4) : utc} UTC)`;
}

/** A line of a batch. @param {Command} move */
export function moveInWords(move) {
  const what =
    move.do === "attune"
      ? `${move.city} to ${move.concept}`
      : move.do === "oscillate"
        ? move.cities.join(" → ")
        : `Road ${move.change === "create" ? "built" : "destroyed"} from ${move.from} to ${move.to}`;
  return move.by ? `${move.by}: ${what}` : what;
}

/** @param {LineVerdict | Outcome} verdict */
export const verdictInWords = ({ result, cost, payouts }) =>
  joined([result !== "done" && result, `cost ${cost}`, payouts.length > 0 && `pays ${quintessence(payouts)}`]);
