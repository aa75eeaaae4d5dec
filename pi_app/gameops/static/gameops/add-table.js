// "Add a table" on a console that runs its own broker: a code for each table, and why one has not connected.
import { get, post } from "../public/api.js";
import { html, useEffect, useState } from "../public/ui.js";

/**
 * @typedef {{tables: string[], hosts: string[], port: number, refusals: string[]}} Broker
 * @typedef {{table: string, code: string, picture: string}} Invitation
 */

const POLL_MS = 2000;

/** @param {{invitation: Invitation}} props */
function Code({ invitation: { table, code, picture } }) {
  const [copied, setCopied] = useState(false);
  /** navigator.clipboard needs HTTPS. @param {{target: HTMLElement}} event */
  function copy({ target }) {
    target.parentElement?.querySelector("textarea")?.select();
    setCopied(document.execCommand("copy"));
  }
  return html`<div class="row wrap join-code">
    <img src=${picture} alt="The code for ${table}, to scan and copy with a phone" />
    <div class="stack grow">
      <p>A ref at <strong>${table}</strong> pastes this under More › GameOps. It holds a password, so keep it from players.</p>
      <textarea readonly rows="5" aria-label="Code for ${table}" value=${code}></textarea>
      <button class="primary" onClick=${copy}>${copied ? "Copied" : "Copy the code"}</button>
    </div>
  </div>`;
}

/** `tables` are those that the console has heard. @param {{tables: {name: string, lost: boolean}[]}} props */
function Enrolment({ tables }) {
  const [broker, setBroker] = useState(/** @type {Broker | null} */ (null));
  const [host, setHost] = useState(/** @type {string | null} */ (null));
  const [invitation, setInvitation] = useState(/** @type {Invitation | null} */ (null));
  const [error, setError] = useState("");
  const refresh = () => get("/gameops/tables").then(setBroker, () => {});
  useEffect(() => {
    const timer = setInterval(refresh, POLL_MS);
    refresh();
    return () => clearInterval(timer);
  }, []);

  /** @param {string} url @param {unknown} table */
  const send = (url, table) =>
    post(url, { table, host }).then(
      (answer) => (setInvitation(answer.code ? answer : null), setError(""), refresh()),
      (refusal) => setError(refusal.message),
    );

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function add(event) {
    event.preventDefault();
    send("/gameops/tables", new FormData(event.target).get("table"));
  }

  /** @param {string} name */
  function row(name) {
    const heard = tables.find((tile) => tile.name === name);
    const advice = `Its ref's page says why. It must be able to reach ${host ?? broker?.hosts[0]}, port ${broker?.port}.`;
    const state = !heard ? `Has not connected yet. ${advice}` : heard.lost ? `Lost. ${advice}` : "Connected.";
    return html`<li key=${name} class="row wrap" data-table=${name}>
      <span class="grow">${name} <small class="quiet" role="status">${state}</small></span>
      <button onClick=${() => send("/gameops/tables", name)}>Show code</button>
      <button class="plain" onClick=${() => confirm(`Cut ${name} off? It will need a new code.`) && send("/gameops/tables/revoke", name)}>
        Revoke
      </button>
    </li>`;
  }

  if (!broker) return null;
  return html`<div class="stack">
    <form class="row wrap" onSubmit=${add}>
      <label class="grow">The table's name<input name="table" maxlength="40" required autocomplete="off" /></label>
      ${broker.hosts.length > 1 &&
      html`<label>It reaches this computer at
        <select onChange=${(/** @type {{target: HTMLSelectElement}} */ { target }) => (setHost(target.value), setInvitation(null))}>
          ${broker.hosts.map((each) => html`<option>${each}</option>`)}
        </select>
      </label>`}
      <button class="primary">Get its code</button>
    </form>
    ${[error, ...broker.refusals].map((text) => text && html`<p class="error" role="alert">${text}</p>`)}
    ${invitation && html`<${Code} key=${invitation.code} invitation=${invitation} />`}
    <ul class="stack">${broker.tables.map(row)}</ul>
  </div>`;
}

/** @param {{tables: {name: string, lost: boolean}[]}} props */
export function AddTable({ tables }) {
  const [open, setOpen] = useState(false);
  return html`<section class="panel stack add-table">
    <button aria-expanded=${open} onClick=${() => setOpen(!open)}>Add a table</button>
    ${open && html`<${Enrolment} tables=${tables} />`}
  </section>`;
}
