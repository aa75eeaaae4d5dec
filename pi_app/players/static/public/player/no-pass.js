// For a phone with no key: it scanned a seat's card, or its sitting has ended.
import { html, mount, pageData } from "../ui.js";

mount(
  () => html`<main class="narrow stack welcome">
    <h1>Seat ${pageData.seat}</h1>
    <p>This phone is not playing this seat. A seat’s code lasts only until its player gets up.</p>
    <p class="panel">To sit here, scan the code on your own pass. If you have none, a ref can seat you.</p>
    <p>A story game needs no pass. Whoever set up the table can show this seat’s code, under More → Sign-in codes.</p>
    <a class="button" href="/display">See the table</a>
  </main>`,
);
