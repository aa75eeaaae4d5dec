// Mending dots, paints, routes and Wonders by tapping. Each step sets `taps.current` to hear the map's taps.
import { post } from "../../../public/api.js";
import { html, pageData, plural, useState } from "../../../public/ui.js";
import { SLOW } from "../offer.js";
import { addDot, changeDot, dotOf, removeDot, routesBetween, setRoutes, wonderDots } from "./edits.js";

const called = (dot) => dot.name || "a dot";

const Brushes = ({ brushes, brush, onPick }) =>
  html`<div class="brushes">
    ${brushes.map(
      ([value, label]) => html`<button aria-pressed=${value === brush} onClick=${() => onPick(value)}>${label}</button>`,
    )}
  </div>`;

const NoDots = ({ goTo }) =>
  html`<p class="warning" role="alert"><b>No city dots were found in this picture.</b></p>
    <p>The table looks for round black or white dots joined by lines. If your map marks its cities another way, <b>tap one city</b>, and it finds those that look like it.</p>
    <button class="primary" onClick=${() => goTo("photo")}>Try another photo</button>`;

export function Dots({ saver, draft, chosen, choose, goTo, taps }) {
  const [picked, setBrush] = useState("add");
  const brush = draft.dots.length ? picked : "alike";
  const [search, setSearch] = useState({});
  const [size, setSize] = useState(null);
  const { width, height } = saver.tracing.photo;
  const moving = brush === "move" && dotOf(draft, chosen);

  async function findAlike(point) {
    setSearch({ busy: true, text: "Looking for cities like that one…" });
    try {
      const found = await post("/ref/board/tracing/alike", { draft, ...point }, SLOW);
      const count = found.dots.length - draft.dots.length;
      if (saver.draft !== draft) return setSearch({ text: "The tracing changed meanwhile. Tap the city again." });
      if (count) saver.change(`finding ${plural(count, "city", "cities")}`, found);
      setSearch({ text: count ? `Found ${plural(count, "city", "cities")}.` : "No others look like that one." });
    } catch (error) {
      // The tap still counts, so that a map on which nothing can be found is traced by hand.
      if (!saver.draft.dots.length) saver.change("adding a dot", addDot(saver.draft, point));
      setSearch({ text: error.message });
    }
  }

  taps.current = (dot, point) => {
    if (search.busy) return;
    setSearch({});
    if (brush === "alike" && point) findAlike(point);
    else if (moving && point) {
      saver.change(`moving ${called(moving)}`, changeDot(draft, chosen, point), chosen);
      choose(null);
    } else if (brush === "move") choose(dot?.id);
    else if (brush === "remove" && dot) saver.change(`removing ${called(dot)}`, removeDot(draft, dot.id), dot.id);
    else if (brush === "add" && point) {
      const onOne = dot && Math.hypot(dot.x - point.x, dot.y - point.y) < draft.sticker_diameter / 2;
      if (!onOne) saver.change("adding a dot", addDot(draft, point));
    }
  };

  // One drag of the slider is one step to undo.
  function resize({ target }) {
    const changed = { ...draft, sticker_diameter: Number(target.value) };
    if (size === null) saver.change("the sticker size", changed);
    else saver.show(changed);
    setSize(changed.sticker_diameter);
  }

  const found = search.text && html`<p role="status">${search.text}</p>`;
  if (!draft.dots.length) return search.busy ? found : html`<${NoDots} goTo=${goTo} />`;
  const hints = {
    add: "Tap any city that has no ring.",
    alike: "Tap a city that has no ring, to find all that look like it.",
    remove: "Tap any ring that is not a city.",
    move: moving ? "Now tap the middle of its dot." : "Tap a ring that is off its dot.",
  };
  return html`<p><b>${plural(draft.dots.length, "dot")}</b>, and ${Object.keys(pageData.cities).length} on the list. ${hints[brush]}</p>
    ${found}
    <${Brushes} brushes=${[["add", "Add"], ["remove", "Remove"], ["move", "Move"], ["alike", "Find alike"]]} brush=${brush}
      onPick=${(another) => (setBrush(another), choose(null))} />
    <label>
      Make the rings as big as your stickers
      <input type="range" min="8" max=${Math.ceil(Math.max(width, height) / 20)} value=${draft.sticker_diameter}
        onInput=${resize} onChange=${() => setSize(null)} />
    </label>`;
}

const WHITE_DOT = Symbol("white dot");

export function Paint({ saver, draft, taps }) {
  const [brush, setBrush] = useState(Object.keys(pageData.colours)[0]);
  taps.current = (dot) => {
    const changes = brush === WHITE_DOT ? { claimable: !dot?.claimable } : { magisterium: brush };
    if (dot) saver.change(`painting ${called(dot)}`, changeDot(draft, dot.id, changes), dot.id);
  };
  const swatch = (colour, name) => html`<span class="swatch" style=${{ background: colour }} />${name}`;
  const brushes = [
    ...Object.entries(pageData.colours).map(([name, colour]) => [name, swatch(colour, name)]),
    [null, swatch("#000", "None")],
    [WHITE_DOT, swatch("#fff", "Claimable")],
  ];
  return html`<p>Each disc should match the paint round it. Pick one, then tap the cities that are wrong.</p>
    <${Brushes} brushes=${brushes} brush=${brush} onPick=${setBrush} />`;
}

const KINDS = { Land: ["land"], Sea: ["sea"], Both: ["land", "sea"], Remove: [] };

export function Routes({ saver, draft, chosen, choose, taps }) {
  const [brush, setBrush] = useState("Land");
  const from = dotOf(draft, chosen);
  taps.current = (dot) => {
    if (!dot || !from || dot === from) return choose(dot === from ? null : dot?.id);
    const had = routesBetween(draft, from.id, dot.id).map((route) => route.kind);
    if (had.sort().join() !== KINDS[brush].join()) {
      saver.change(`the route from ${called(from)} to ${called(dot)}`, setRoutes(draft, from.id, dot.id, KINDS[brush]));
    }
    choose(null);
  };
  const sea = draft.routes.filter((route) => route.kind === "sea").length;
  return html`<p>
      <b class="land">${draft.routes.length - sea} by land</b>, <b class="sea">${sea} by sea</b>.
      ${from ? ` From ${called(from)} to…?` : " Pick a kind, then tap both ends."}
    </p>
    <${Brushes} brushes=${Object.keys(KINDS).map((kind) => [kind, kind])} brush=${brush} onPick=${setBrush} />`;
}

export function Wonders({ saver, draft, choose, taps }) {
  const [wonder, setWonder] = useState(undefined);
  const homes = wonderDots(draft, pageData.wonders);
  taps.current = (dot) => {
    if (!wonder || !dot) return;
    const wonders = { ...draft.wonders, [wonder]: homes[wonder] === dot.id ? null : dot.id };
    saver.change(`placing ${wonder}`, { ...draft, wonders }, dot.id);
    setWonder(undefined);
  };
  function label(name) {
    const home = dotOf(draft, homes[name]);
    return home?.name === name ? name : `${name}: ${home ? called(home) : "no city"}`;
  }
  function pick(name) {
    setWonder(name);
    choose(homes[name], { centre: true });
  }
  return html`<p>
      ${wonder ? `Tap the city of ${wonder}, or its own star to take that off.` : "Stars follow the list. To move one, pick its Wonder."}
    </p>
    <${Brushes} brushes=${Object.keys(homes).map((name) => [name, label(name)])} brush=${wonder} onPick=${pick} />`;
}
