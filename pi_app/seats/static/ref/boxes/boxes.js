// The seat boxes: each one's health, giving a box its seat, and testing its buttons.
import { post } from "../../public/api.js";
import { StaleBanner, useLive } from "../../public/live.js";
import { html, mount, useState } from "../../public/ui.js";

const COUNTS = { presses: "Presses", refused: "Refused", damaged: "Damaged", resent: "Resent", restarts: "Restarts" };

function Offer({ report, ask }) {
  const taken = new Set(report.boxes.filter((box) => box.answering).map((box) => box.seat));
  const button = (seat) =>
    html`<button
      class=${taken.has(seat) ? "plain" : ""}
      aria-label="Seat ${seat}"
      aria-pressed=${seat === report.offer}
      onClick=${() => ask("offer", { seat: seat === report.offer ? null : seat })}
    >
      ${seat}
    </button>`;
  const prompt = report.offer
    ? html`<strong>Press a button on the box for seat ${report.offer}.</strong>
        ${taken.has(report.offer) && " The box that has it now will lose it."}`
    : "Tap a seat, then press a button on a box that has none. To move a box, free its seat first.";
  return html`<section class="panel stack">
    <h2>Give a box its seat</h2>
    <div class="seat-numbers">${report.seats.map(button)}</div>
    <p class="prompt quiet" role="status">${prompt}</p>
  </section>`;
}

const Counts = ({ counts }) =>
  html`<dl class="counts">
    ${Object.entries(COUNTS).map(([key, label]) => html`<div><dt>${label}</dt><dd>${counts[key]}</dd></div>`)}
  </dl>`;

const Checks = ({ test }) =>
  html`<dl class="counts" aria-label="Use each control. These presses do not reach the game.">
    ${Object.entries(test).map(
      ([control, uses]) => html`<div class=${uses ? "works" : ""}><dt>${control}</dt><dd>${uses}</dd></div>`,
    )}
  </dl>`;

function Box({ box, ask }) {
  const status = box.test ? "Press each button and turn the dial. The lamp should be lit." : (box.trouble ?? "Working");
  return html`<section class="box panel stack" data-seat=${box.seat}>
    <div class="row">
      <h2>${box.seat ? `Seat ${box.seat}` : box.counts ? "No seat" : "No box"}</h2>
      <span class="port quiet grow">${box.port}</span>
    </div>
    <p class=${box.test ? "" : box.trouble ? "error" : "works"}>${status}</p>
    ${box.test ? html`<${Checks} test=${box.test} />` : box.counts && html`<${Counts} counts=${box.counts} />`}
    <div class="row">
      ${box.answering &&
      html`<button class="grow" aria-pressed=${!!box.test} onClick=${() => ask("test", { port: box.port, on: !box.test })}>
        ${box.test ? "End the test" : "Test its buttons"}
      </button>`}
      ${box.seat &&
      (box.answering || !box.port) &&
      html`<button class="plain" onClick=${() => ask("release", { seat: box.seat })}>Free seat ${box.seat}</button>`}
    </div>
  </section>`;
}

const NoBoxes = ({ searching }) =>
  html`<p class="panel">
    ${searching
      ? "No box is plugged in. One that is plugged in will appear here in a few seconds."
      : html`The table is not looking for boxes. Put <code>auto</code> under Seat boxes in its settings.`}
    ${" Players can use their phones instead."}
  </p>`;

const PassedOver = ({ ports }) =>
  html`<section class="stack quiet">
    <h3>Other USB devices</h3>
    ${ports.map(({ port, trouble }) => html`<p><span class="port">${port}</span>: ${trouble}</p>`)}
  </section>`;

function BoxesPage() {
  const { data: report, stale } = useLive("/api/boxes/live");
  const [error, setError] = useState(null);
  const ask = (what, body) =>
    post(`/api/boxes/${what}`, body).then(
      () => setError(null),
      (refusal) => setError(refusal.message),
    );
  return html`<${StaleBanner} stale=${stale} />
    <main class="boxes stack">
      <header class="row"><a class="button plain" href="/ref">‹ Ref’s page</a><h1>Seat boxes</h1></header>
      ${report && (report.boxes.length ? html`<${Offer} report=${report} ask=${ask} />` : html`<${NoBoxes} ...${report} />`)}
      ${error && html`<p class="error" role="alert">${error}</p>`}
      <div class="box-list">
        ${report?.boxes.map((box) => html`<${Box} key=${box.port ?? box.seat} box=${box} ask=${ask} />`)}
      </div>
      ${report?.passed_over.length > 0 && html`<${PassedOver} ports=${report.passed_over} />`}
    </main>`;
}

mount(BoxesPage);
