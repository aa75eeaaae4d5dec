// A character's skills, as their slips give them.
import { Swatch } from "../../public/map.js";
import { html } from "../../public/ui.js";

export default function Slips({ view }) {
  if (!view.sitter) return null;
  return html`<section class="stack" aria-label="Your skills">
    ${Object.entries(view.sitter.concepts).map(
      ([concept, sensation]) => html`<article class="panel" key=${concept}>
        <h2 class="row"><${Swatch} look=${view.looks[concept]} /> ${concept}</h2>
        <p class="spoken">${sensation}</p>
      </article>`,
    )}
  </section>`;
}
