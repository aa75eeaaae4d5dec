// What to ask a ref before a change of theirs takes stickers off the map.
import { plural } from "../../public/ui.js";

/** @import {Command, Outcome} from "./answers.js" */

/** The question for a command with this preview, if there is one. @param {Command} command @param {Outcome} preview */
export function warningFor(command, preview) {
  /** @type {Record<string, string>} */
  const slips = preview.cannot_hold ?? {};
  const cities = Object.keys(slips);
  // A ref who corrects a city to bare need not be told that it will be.
  const cleared = preview.cleared.filter((/** @type {string} */ city) => command.cities?.[city] === undefined);
  if (!cities.length) {
    const title = `This clears ${plural(cleared.length, "city", "cities")}`;
    return cleared.length > 0 && { title, text: cleared.join(", "), yes: "Go ahead", danger: true };
  }
  const [only] = cities.length === 1 ? cities : [];
  const each = cities.map((city) => `${city} (${slips[city]})`).join(", ");
  const others = cleared.length ? `, and so would ${cleared.join(", ")}` : "";
  return {
    title: only ? `${only} cannot hold ${slips[only]}` : `${cities.length} cities cannot hold their concepts`,
    text: `${only ? "It" : each} would be left bare${others}. Check the city and the concept. Nothing is read to the tent.`,
    yes: only ? "Leave it bare" : "Leave them bare",
    danger: true,
  };
}
