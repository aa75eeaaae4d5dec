// The printable kit. A PDF takes a while to make, so it is fetched rather than linked to, and the page can say so.
import { html, mount, pageData, useState } from "../../public/ui.js";
import { unreachable } from "../reach.js";

const PAPERS = { a4: "A4", letter: "Letter" };
const KEEP_FILE_MS = 60_000;
const { board, size, sticker, address } = pageData;
const ITEMS = [
  ["map", "The map", `${board}, ${size.join(" × ")} mm, with the LEDs' holes marked. Take the A0 file to a print shop, or glue sheets together.`],
  ["stickers", "Stickers", `A sheet for each concept, and black ones for bare cities. They are ${sticker} mm across: use matt label paper.`],
  ["handout", "The ghosts' handout", "Open the Channels of Fate, for the ghosts to give to the first players. Play begins with it."],
  ["slips", "Skill slips", "A page for each concept and each Master Builder's skill, to cut up and hand to players."],
  ["passes", "Passes", `Private. A code and a number for each character, to hand out with their slips. They lead to ${address}.`],
  ["seats", "Seat cards", `A code for each seat, leading to ${address}. Players with a pass scan one to sit there. ${unreachable(address)}`],
  ["crib", "The ref's crib", "Secret. The rules as they stand now, and what to read aloud, for when the Pi is off."],
];

async function download(item, paper) {
  const response = await fetch(`/ref/print/${item}.pdf?paper=${paper}`).catch(() => {
    throw new Error("The table did not answer. Try again.");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: `${item}-${paper}.pdf` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

function PrintPage() {
  const [paper, setPaper] = useState(/-(US|CA)$/.test(navigator.language) ? "letter" : "a4");
  const [job, setJob] = useState({});
  const order = (item, on) => {
    setJob({ item, busy: true, words: "Making the PDF…" });
    download(item, on).then(
      () => setJob({ item, words: "Downloaded." }),
      (error) => setJob({ item, failed: true, words: error.message }),
    );
  };
  const button = (item, on, label) => html`<button disabled=${job.busy} onClick=${() => order(item, on)}>${label}</button>`;
  return html`<main class="narrow stack">
    <header class="row"><a class="button plain" href="/ref">‹ Ref’s page</a><h1>Print</h1></header>
    <div class="row" role="group" aria-label="Paper">
      <p class="grow quiet">Print at 100%, not “fit to page”.</p>
      ${Object.entries(PAPERS).map(
        ([name, label]) => html`<button aria-pressed=${name === paper} onClick=${() => setPaper(name)}>${label}</button>`,
      )}
    </div>
    ${ITEMS.map(
      ([item, title, purpose]) => html`<section class="panel stack" aria-label=${title}>
        <h2>${title}</h2>
        <p class="quiet">${purpose}</p>
        <div class="row">
          ${item === "map" && button(item, "a0", "A0")}
          ${button(item, paper, item === "map" ? `${PAPERS[paper]} sheets` : "Download")}
          <p class=${job.failed ? "grow error" : "grow"} role="status">${job.item === item && job.words}</p>
        </div>
      </section>`,
    )}
  </main>`;
}

mount(PrintPage);
