// A phone as a seat: the seat's menu, and below it the game's sheet for that player.
import { post } from "../public/api.js";
import { useGameModule } from "../public/game-module.js";
import { StaleBanner, useLive } from "../public/live.js";
import { html, mount, pageData, useLayoutEffect, useRef, useState } from "../public/ui.js";

const SEAT = `/api/seats/${pageData.seat}`;
const SHORT_LABEL = 3;

function Menu({ shown, stale }) {
  const [error, setError] = useState(null);
  const [busy, setBusy] = useState(false);
  const [text, setText] = useState("");
  const prompt = shown.options.find((option) => option.prompt)?.prompt;
  const asked = useRef();
  // Words survive a submenu that asks for none, but not a new question. They go before it is painted, and typed into.
  useLayoutEffect(() => {
    if (prompt && prompt !== asked.current) setText("");
    asked.current = prompt ?? asked.current;
  }, [prompt]);

  async function press(option) {
    setBusy(true);
    try {
      const typed = option.prompt ? text.trim() : "";
      await post(SEAT, { revision: shown.revision, option: option.id, text: typed || null });
      setError(null);
      if (typed) setText((now) => (now === text ? "" : now));
    } catch (refusal) {
      setError(refusal.message);
    }
    setBusy(false);
  }

  const button = (option, primary) =>
    html`<button
      key=${option.id}
      class=${option.meta ? "plain" : primary ? "primary" : ""}
      data-option=${option.id}
      disabled=${busy || stale}
      onClick=${() => press(option)}
    >
      ${option.label}
    </button>`;
  const moves = shown.options.filter((option) => !option.meta);
  // Enter makes a move only if there is no other to choose, since it takes two seats to undo one.
  function enter({ key, isComposing, target }) {
    if (key !== "Enter" || isComposing) return;
    if (moves.length === 1 && moves[0].prompt && !busy && !stale) press(moves[0]);
    else target.blur();
  }
  const keypad = moves.length > 3 && moves.every((option) => option.label.length <= SHORT_LABEL);
  return html`<section class="menu stack ${shown.lamp ? "up" : ""}" data-revision=${shown.revision}>
    <div class="lines" aria-live="polite">${shown.lines.map((line) => html`<p>${line}</p>`)}</div>
    ${prompt &&
    html`<label>${prompt} (optional)
      <input value=${text} maxlength="500" onInput=${(event) => setText(event.target.value)} onKeyDown=${enter} />
    </label>`}
    <div class=${keypad ? "keypad" : "stack"}>
      ${moves.map((option, at) => button(option, shown.lamp && at === 0 && !keypad))}
    </div>
    <div class="row wrap">${shown.options.filter((option) => option.meta).map((option) => button(option))}</div>
    ${error && html`<p class="error" role="alert">${error}</p>`}
  </section>`;
}

function SeatPage() {
  const { data, stale } = useLive(`${SEAT}/live`);
  const Sheet = useGameModule(data?.game, (game) => `/static/seat/${game}/sheet.js`);
  return html`<${StaleBanner} stale=${stale} />
    ${data &&
    html`<main class="seat">
      <h1>Seat ${pageData.seat} <span class="quiet">${data.title}</span></h1>
      <${Menu} shown=${data.shown} stale=${stale} />
      <div>${Sheet && html`<${Sheet} view=${data.view} />`}</div>
    </main>`}`;
}

mount(SeatPage);
