// Tracing a painted map: the photo with what has been traced over it, and one step's tools beside it.
import { MapView } from "../../../public/map.js";
import { html, mount, useEffect, useRef, useState } from "../../../public/ui.js";
import { dotOf } from "./edits.js";
import { Finish, Snags } from "./finish.js";
import { Dots, Paint, Routes, Wonders } from "./mending.js";
import { Naming } from "./naming.js";
import { Overlay } from "./overlay.js";
import { Photo } from "./photo.js";
import { useSaver } from "./saving.js";

const STEPS = { photo: Photo, dots: Dots, names: Naming, paint: Paint, routes: Routes, wonders: Wonders, finish: Finish };

function Tracing({ saver }) {
  const { draft, snags, tracing } = saver;
  const [step, setStep] = useState(() => (location.hash.slice(1) in STEPS ? location.hash.slice(1) : "dots"));
  const [chosen, setChosen] = useState(null);
  const [focus, setFocus] = useState(null);
  const [peeking, setPeeking] = useState(false);
  const taps = useRef();

  function goTo(next) {
    history.replaceState(null, "", `#${next}`);
    setStep(next);
    setChosen(null);
  }

  function choose(id, { centre = false } = {}) {
    setChosen(id ?? null);
    setFocus(centre ? id : null);
  }

  function undo() {
    const at = saver.undo();
    choose(step === "names" ? at : null, { centre: true });
  }

  useEffect(() => {
    const onKey = (event) => {
      if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.target.value) return;
      event.preventDefault();
      undo();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const { width, height, picture } = tracing.photo;
  const cities = Object.fromEntries(draft.dots.map((dot) => [dot.id, dot]));
  const chart = { name: "the photo", box: [0, 0, width, height], sticker_diameter: draft.sticker_diameter, cities };
  taps.current = (dot) => step === "names" && dot && choose(dot.id);
  function onTap(id, { x, y }) {
    const point = x >= 0 && y >= 0 && x <= width && y <= height ? { x: Math.round(x), y: Math.round(y) } : null;
    taps.current(id === null ? undefined : dotOf(draft, Number(id)), point);
  }

  const props = { saver, draft, chosen, choose, goTo, taps };
  const last = saver.past.at(-1);
  // While naming, dots with no name are the work in hand, not a snag.
  const inHand = (snag) => step === "names" && !dotOf(draft, snag.dots[0])?.name;
  const own = snags.filter((snag) => snag.step === step && snag.dots.length && !inHand(snag));
  return html`<main class="tracing at-${step}">
    <header class="row">
      <a class="button plain" href="/ref/board" aria-label="Back to the board">‹</a>
      <button class="undo grow" data-repeats disabled=${!last} onClick=${undo}><span>Undo ${last?.what}</span></button>
      <button aria-pressed=${peeking} onClick=${() => setPeeking(!peeking)}>Photo only</button>
      <span class="saved quiet" role="status">${saver.saved ? "Saved" : "Saving"}</span>
    </header>
    <${MapView} chart=${chart} picture="/ref/board/tracing/photo?v=${picture}" onTap=${onTap} focus=${focus} centred repeats>
      ${!peeking && html`<${Overlay} ...${{ draft, step, chosen }} snags=${step === "finish" ? snags : own} />`}
    <//>
    <nav>
      ${Object.keys(STEPS).map((each) => html`<button aria-pressed=${each === step} onClick=${() => goTo(each)}>${each}</button>`)}
    </nav>
    <section class="tools stack">
      ${saver.trouble && html`<p class="error" role="alert">${saver.trouble}</p>`}
      <${STEPS[step]} ...${props} onTraced=${() => goTo("dots")} />
      <${Snags} ...${props} snags=${own} />
    </section>
  </main>`;
}

function Page() {
  const saver = useSaver();
  if (saver.tracing) return html`<${Tracing} saver=${saver} />`;
  return html`<main class="narrow stack">
    <header class="row"><a class="button plain" href="/ref/board">‹ Board</a><h1>Trace a map</h1></header>
    ${saver.trouble && html`<p class="error" role="alert">${saver.trouble}</p>`}
    ${saver.tracing === null && html`<${Photo} saver=${saver} onTraced=${() => {}} />`}
  </main>`;
}

mount(Page);
