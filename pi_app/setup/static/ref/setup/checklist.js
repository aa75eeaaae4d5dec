// The checklist from an empty table to a ready one.
import { post } from "../../public/api.js";
import { StaleBanner, useLive } from "../../public/live.js";
import { html, mount, pageData, useState } from "../../public/ui.js";

/** @typedef {{id: string, title: string, href: string, skip: string, status: "todo" | "done" | "skipped", detail: string}} Step */
/** @typedef {{name: string, time_zone: string}} EventDetails */
/** @typedef {{event: EventDetails, steps: Step[], ready: boolean}} Setup */
/** @typedef {(url: string, body: object) => Promise<void>} Send */
/** @typedef {{target: {value: string}}} Typed */

/** @type {string[]} */
const ZONES = pageData.zones;
const STATUS = { todo: "to do", done: "done", skipped: "skipped" };

/** @param {{event: EventDetails, send: Send}} props */
function EventForm({ event, send }) {
  const phoneZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const [name, setName] = useState(event.name);
  const [zone, setZone] = useState(event.time_zone || (ZONES.includes(phoneZone) ? phoneZone : "UTC"));

  /** @param {SubmitEvent} submitted */
  function save(submitted) {
    submitted.preventDefault();
    send("/api/setup/event", { name, time_zone: zone });
  }

  return html`<form class="stack" onSubmit=${save}>
    <label>The event's name
      <input required maxlength="80" value=${name} onInput=${(/** @type {Typed} */ { target }) => setName(target.value)} />
    </label>
    <label>Its time zone
      <select value=${zone} onChange=${(/** @type {Typed} */ { target }) => setZone(target.value)}>
        ${ZONES.map((each) => html`<option value=${each}>${each.replaceAll("_", " ")}</option>`)}
      </select>
    </label>
    <button class="primary">Save</button>
  </form>`;
}

/** @param {{step: Step, number: number, open: boolean, onOpen: () => void, event: EventDetails, send: Send}} props */
function StepRow({ step, number, open, onOpen, event, send }) {
  const { id, title, href, skip, status, detail } = step;
  const setSkipped = () => send("/api/setup/skip", { step: id, skipped: status === "todo" });
  return html`<li class="panel step ${status}" data-step=${id}>
    <button class="heading" aria-expanded=${open} onClick=${onOpen}>
      <b aria-hidden="true">${{ todo: number, done: "✓", skipped: "–" }[status]}</b>
      <strong class="grow">${title}</strong>
      <span class="quiet">${STATUS[status]}</span>
    </button>
    ${(open || status === "done") && html`<p class="quiet">${detail}</p>`}
    ${open &&
    html`${id === "event" && html`<${EventForm} event=${event} send=${send} />`}
      <div class="row wrap">
        ${id === "rules" && html`<a class="button grow" href="/ref/forecast">Forecast</a>`}
        ${id !== "event" && html`<a class="button grow ${status === "todo" ? "primary" : ""}" href=${href}>Open</a>`}
        ${status !== "done" &&
        html`<button class="plain whole" onClick=${setSkipped}>${status === "todo" ? `Skip: ${skip}` : "Put it back on the list"}</button>`}
      </div>`}
  </li>`;
}

/** @param {{setup: Setup}} props */
function Outcome({ setup: { event, steps, ready } }) {
  const count = (/** @type {string} */ status) => steps.filter((step) => step.status === status).length;
  const skipped = count("skipped") ? `, ${count("skipped")} skipped` : "";
  return html`<section class="panel stack" role="status">
    <h2>${ready ? `${event.name || "The table"} is ready` : "Not ready yet"}</h2>
    <progress max=${steps.length} value=${steps.length - count("todo")} aria-label="Steps behind you" />
    <p class="quiet">${count("done")} of ${steps.length} done${skipped}.</p>
    ${ready &&
    html`<div class="row">
      <a class="button grow" href="/ref/practice">Practise</a><a class="button grow primary" href="/ref">Play</a>
    </div>`}
  </section>`;
}

function Checklist() {
  const { data, stale } = useLive("/api/setup/live");
  const [chosen, setChosen] = useState(/** @type {string | null} */ (null));
  const [error, setError] = useState(/** @type {string | null} */ (null));
  const setup = /** @type {Setup | null} */ (data);

  /** @type {Send} */
  async function send(url, body) {
    try {
      await post(url, body);
      setChosen(null);
      setError(null);
    } catch (refusal) {
      setError(/** @type {Error} */ (refusal).message);
    }
  }

  const open = chosen ?? setup?.steps.find((step) => step.status === "todo")?.id;
  return html`<${StaleBanner} stale=${stale} />
    ${error && html`<button class="banner whole" role="alert" onClick=${() => setError(null)}>${error}</button>`}
    <main class="setup stack">
      <header class="row">
        <a class="button plain" href="/ref" aria-label="Back to the ref's page">‹</a>
        <h1>Set up the event</h1>
      </header>
      ${setup &&
      html`<${Outcome} setup=${setup} />
        <ol class="stack">
          ${setup.steps.map(
            (step, at) => html`<${StepRow} key=${step.id} step=${step} number=${at + 1} open=${step.id === open}
              onOpen=${() => setChosen(step.id === open ? "" : step.id)} event=${setup.event} send=${send} />`,
          )}
        </ol>`}
    </main>`;
}

mount(Checklist);
