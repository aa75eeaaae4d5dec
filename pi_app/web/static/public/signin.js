import { post } from "./api.js";
import { html, mount, pageData, useState } from "./ui.js";

function SignIn() {
  const [error, setError] = useState(pageData.error);

  async function submit(event) {
    event.preventDefault();
    const field = event.target.elements.pin;
    try {
      location.assign((await post(`/signin${location.search}`, { pin: field.value })).next);
    } catch (refusal) {
      setError(refusal.message);
      field.select();
    }
  }

  return html`<main class="narrow stack welcome">
    <img src="/static/public/icon.svg" alt="" width="72" height="72" />
    <h1>Wonder Table</h1>
    ${pageData.table && html`<a class="button" href="/display">See the table</a>`}
    <form class="stack panel" hidden=${!pageData.pin} onSubmit=${submit}>
      <label>${pageData.table ? "Refs and GameOps: your PIN" : "Your PIN"}
        <input name="pin" type="password" inputmode="numeric" autocomplete="current-password" required />
      </label>
      <button class="primary">Sign in</button>
      <p class="error" role="alert">${error}</p>
      <p class="quiet">
        ${pageData.table
          ? html`Any ref who is signed in has the PINs, under More, Sign-in codes. For the first, whoever built the table
              runs <code>wondertable keys</code> on it.`
          : "The PIN is shown in the window where this was started, and is kept in keys.json in its data folder."}
      </p>
    </form>
    ${pageData.table &&
    html`<p class="quiet">Or scan a QR code from a ref's phone. Players scan their pass, or a code that a ref shows them.</p>`}
  </main>`;
}

mount(SignIn);
