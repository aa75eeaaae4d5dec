// Where a table's alerts are pushed. A URL holds a password, so the table never sends one back.
import { get, post } from "../public/api.js";
import { html, useEffect, useState } from "../public/ui.js";

/** @typedef {{id: string, name: string, status: string, detail: string, removable: boolean}} Target */

const PATIENCE_MS = 15_000;

export function PushTargets() {
  const [targets, setTargets] = useState(/** @type {Target[] | null} */ (null));
  const [status, setStatus] = useState({ busy: false, error: "" });

  /** Resolves to whether it worked. @param {() => Promise<unknown>} action */
  async function run(action) {
    setStatus({ busy: true, error: "" });
    try {
      await action();
      setTargets((await get("/gameops/push")).targets);
      setStatus({ busy: false, error: "" });
      return true;
    } catch (refusal) {
      setStatus({ busy: false, error: /** @type {Error} */ (refusal).message });
      return false;
    }
  }
  useEffect(() => void run(async () => {}), []);

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  async function add(event) {
    event.preventDefault();
    const form = event.target;
    if (await run(() => post("/gameops/push", { url: new FormData(form).get("url") }))) form.reset();
  }

  /** @param {Target} target */
  const row = ({ id, name, status: health, detail, removable }) =>
    html`<li key=${id} class="row wrap" data-status=${health}>
      <span class="grow">${name} <small class=${health === "trouble" ? "error" : "quiet"} role="status">${detail}</small></span>
      <button disabled=${status.busy} onClick=${() => run(() => post("/gameops/test-push", { id }, { patience: PATIENCE_MS }))}>
        Test push
      </button>
      ${removable &&
      html`<button class="plain" disabled=${status.busy}
        onClick=${() => confirm(`Stop pushing to ${name}?`) && run(() => post("/gameops/push/remove", { id }))}>Remove</button>`}
    </li>`;

  return html`<section class="panel stack push">
    <h3>Push to a phone</h3>
    <p class="quiet">A locked phone stops this page's siren. A push wakes it, if the table has internet. A test is as loud as a call.</p>
    <ul class="stack">${targets?.map(row)}</ul>
    ${status.error && html`<p class="error" role="alert">${status.error}</p>`}
    <form class="row" onSubmit=${add}>
      <input name="url" aria-label="Push URL" placeholder="ntfys://YOUR-SECRET-TOPIC" required autocomplete="off"
        autocapitalize="none" autocorrect="off" spellcheck=${false} />
      <button disabled=${status.busy}>Add</button>
    </form>
  </section>`;
}
