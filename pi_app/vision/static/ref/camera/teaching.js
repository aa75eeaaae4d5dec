// Teaching the stickers that the refs really own.
import { Swatch } from "../../public/map.js";
import { html, plural } from "../../public/ui.js";

const LookAlike = ({ pair: [one, other] }) =>
  html`<p class="panel fault">
    This camera cannot tell ${one} from ${other ?? "a black sticker"}. Use a different sticker for one of them, forget it, and
    teach it again.
  </p>`;

export function Teaching({ camera, concepts, attunements, concept, setConcept, marked, setMarked, send, busy }) {
  const count = Object.keys(marked).length;

  async function teach() {
    function done({ camera: { reading } }) {
      const misread = Object.keys(marked).filter((city) => city in reading && reading[city] !== marked[city]);
      return { text: `Learned from ${plural(count, "sticker")}.${misread.length ? ` Still not read as marked: ${misread.join(", ")}.` : ""}` };
    }
    const words = { doing: "Learning…", done };
    if (await send("teach", { stickers: marked }, words)) setMarked({});
  }

  function forget(which) {
    if (!confirm(`Forget what ${which ?? "every sticker"} looks like?`)) return;
    send("forget", { concept: which }, { doing: "Forgetting…", done: "Forgotten." });
  }

  return html`
    <div class="concepts">
      ${Object.entries(concepts).map(
        ([name, look]) =>
          html`<button aria-pressed=${name === concept} onClick=${() => setConcept(name)}>
            <${Swatch} look=${look} />
            <span class="grow">${name}<small>${camera.taught[name] ? `${camera.taught[name]} taught` : "not taught"}</small></span>
          </button>`,
      )}
    </div>
    <button class="primary teach" disabled=${busy || !count} onClick=${teach}>
      ${count ? `Teach ${plural(count, "sticker")}` : concept ? `Tap the ${concept} stickers` : "Choose a concept"}
    </button>
    ${camera.look_alikes.map((pair) => html`<${LookAlike} pair=${pair} />`)}
    <p class="quiet">
      Put three of each sticker on cities, on different paints. Choose a concept and tap its stickers in the picture. Teach
      once by day and once by lamplight. Every move that a ref confirms teaches it more.
    </p>
    <div class="row wrap">
      <button disabled=${!Object.keys(attunements).length} onClick=${() => setMarked(attunements)}>Mark as the game has it</button>
      <button disabled=${busy || !camera.taught[concept]} onClick=${() => forget(concept)}>Forget ${concept ?? "one"}</button>
      <button disabled=${busy} onClick=${() => forget(null)}>Forget all</button>
    </div>
  `;
}
