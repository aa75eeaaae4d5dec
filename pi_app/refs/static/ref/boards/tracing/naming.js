// Naming each dot from the list. The map moves on by itself, and the likeliest names come first.
import { html, pageData, useEffect, useRef, useState } from "../../../public/ui.js";
import { sameName, search } from "../../search.js";
import { byDistanceFrom, changeDot, distance, dotOf, removeDot } from "./edits.js";

const ELEMENTS = ["Air", "Earth", "Fire", "Water"];
const SHOWN = 6;
const listed = new Map(Object.entries(pageData.cities));

// Two maps of one world roughly agree on what is near what, so the named dots nearby say where to look on the list.
function likeliest(draft, dot) {
  const used = new Set(draft.dots.map((each) => each.name));
  const guides = byDistanceFrom(dot, draft.dots.filter((each) => each !== dot && listed.has(each.name))).slice(0, 3);
  const span = (spots) => Math.max(...spots.map(({ x }) => x)) - Math.min(...spots.map(({ x }) => x));
  const scale = span([...listed.values()]) / (span(draft.dots) || 1);
  const doubt = (city) =>
    guides.reduce((sum, guide) => {
      const { x, y } = listed.get(guide.name);
      const expected = { x: x + (dot.x - guide.x) * scale, y: y + (dot.y - guide.y) * scale };
      return sum + distance(city, expected) / (distance(dot, guide) || 1);
    }, 0);
  const free = [...listed].filter(([name]) => !used.has(name)).map(([name, city]) => [doubt(city), name]);
  return free.sort(([one], [other]) => one - other).map(([, name]) => name);
}

export function Naming({ saver, draft, chosen, choose, goTo }) {
  const [typed, setTyped] = useState("");
  const input = useRef();
  const dot = dotOf(draft, chosen);
  const unnamed = draft.dots.filter((each) => !each.name);
  const nextFrom = (point) => byDistanceFrom(point, unnamed.filter((each) => each !== dot))[0]?.id;

  useEffect(() => {
    if (!dot && unnamed.length) choose(nextFrom({ x: 0, y: 0 }), { centre: true });
  }, [dot, unnamed.length]);

  function finish(what, changed) {
    saver.change(what, changed, dot.id);
    setTyped("");
    choose(nextFrom(dot), { centre: true });
    if (typed) input.current?.focus();
  }

  // A name that another dot has is taken from it, which is how a slip gets mended.
  function name(name, element = null) {
    const holder = draft.dots.find((each) => each !== dot && each.name === name);
    const freed = holder ? changeDot(draft, holder.id, { name: "" }) : draft;
    const claimable = listed.has(name) ? Boolean(listed.get(name).claimable) : dot.claimable;
    finish(`naming ${name}`, changeDot(freed, dot.id, { name, element, claimable }));
  }

  if (!dot) {
    return html`<p class="good">Every dot has a name. Tap one to change it.</p>
      <button class="primary" onClick=${() => goTo("paint")}>Next: paint</button>`;
  }
  const free = likeliest(draft, dot);
  const taken = typed ? [...listed.keys()].filter((each) => !free.includes(each)) : [];
  const aliases = (each) => listed.get(each).aliases ?? [];
  const matches = search(typed, [...free, ...taken], aliases);
  const fresh = typed.trim().length > 1 && ![...listed.keys()].some((each) => [each, ...aliases(each)].some((one) => sameName(one, typed)));
  const onKeyDown = ({ key, isComposing }) => key === "Enter" && !isComposing && typed.trim() && matches.length && name(matches[0]);
  return html`<div class="row">
      <input ref=${input} aria-label="City’s name" value=${typed} onInput=${({ target }) => setTyped(target.value)}
        placeholder=${dot.name || `Name? ${unnamed.length} to go`} onKeyDown=${onKeyDown} maxlength="80"
        autocomplete="off" autocorrect="off" spellcheck=${false} enterkeyhint="next" />
      <button onClick=${() => finish("removing a dot", removeDot(draft, dot.id))}>Not a city</button>
    </div>
    <div class="names">
      ${matches.slice(0, SHOWN).map(
        (each, place) =>
          html`<button class=${place ? "" : "primary"} onClick=${() => name(each)}>
            <span>${each}${taken.includes(each) && each !== dot.name ? " (move here)" : ""}</span>
          </button>`,
      )}
    </div>
    ${fresh &&
    html`<div class="row fresh">
      <span class="quiet">New city, paying in</span>
      ${ELEMENTS.map((element) => html`<button class="grow" onClick=${() => name(typed.trim(), element)}>${element}</button>`)}
    </div>`}`;
}
