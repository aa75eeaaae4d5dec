// The tent's seat boxes and the ref's panel.
import { post } from "../../public/api.js";
import { html, pageData } from "../../public/ui.js";

// Presses reach a device in the order that they were made.
let queue = Promise.resolve();
const touch = (url, body) => (queue = queue.then(() => post(url, body)).catch(() => {}));

export function Box({ seat, lines, lamp, bot, class: marked }) {
  const send = (body) => touch(`/demo/boxes/${seat}`, body);
  function turn(event) {
    event.preventDefault();
    send({ detents: Math.sign(event.deltaY) });
  }
  return html`<article class="box ${marked}" data-seat=${seat} onWheel=${turn}>
    <div class="row">
      <i class="lamp ${lamp ? "lit" : ""}" />
      <h2 class="grow">Box ${seat}</h2>
      <button class="bot" aria-pressed=${bot} onClick=${() => send({ bot: !bot })}>Bot</button>
    </div>
    <pre class="lcd" title="Scroll to turn the dial">${lines.join("\n")}</pre>
    <div class="keys" data-repeats>
      ${pageData.buttons
        .filter(([button]) => button !== "dial")
        .map(([button, legend]) => html`<button data-button=${button} onClick=${() => send({ button })}>${legend}</button>`)}
    </div>
  </article>`;
}

export function Panel({ streak_lamps, ready }) {
  const held = (button) => ({
    onPointerDown: (event) => {
      event.target.setPointerCapture(event.pointerId);
      touch("/demo/panel", { button, down: true });
    },
    onLostPointerCapture: () => touch("/demo/panel", { button, down: false }),
  });
  return html`<div class="ref-panel row" role="group" aria-label="The ref's panel" data-repeats>
    <span class="row grow" title="Streak lamps">${streak_lamps.map((lit) => html`<i class="lamp red ${lit ? "lit" : ""}" />`)}</span>
    <button ...${held("confirm")}><i class="lamp ${ready ? "lit" : ""}" /> Confirm</button>
    <button ...${held("undo")}>Hold to undo</button>
  </div>`;
}
