// A typed name that nobody has may be a slip for one that somebody has.
import { useTable } from "./context.js";
import { sameName, search } from "./search.js";

const MOST_SUGGESTED = 3;

/**
 * Gives a function from a typed name to the name that was meant, or to null if the ref backs out. It asks when a
 * known name is near. With `askIfNew`, it asks about any unknown name.
 * @returns {(typed: string, options?: {askIfNew?: boolean}) => Promise<string | null>}
 */
export function useSpellingCheck() {
  const { view, board, ask } = useTable();
  return async (typed, { askIfNew = false } = {}) => {
    const name = typed.trim().replace(/\s+/g, " ");
    const everyone = [...new Set([...Object.keys(view.characters), ...Object.keys(board.roster)])];
    if (everyone.some((each) => sameName(each, name))) return name;
    const near = search(name, everyone).slice(0, MOST_SUGGESTED);
    if (!near.length && !askIfNew) return name;
    const answer = await ask({
      title: `Nobody is called “${name}”`,
      text: near.length ? "Did you mean:" : "Check the spelling before you go on.",
      options: near,
      yes: "It is a new name",
    });
    return answer === true ? name : answer || null;
  };
}
