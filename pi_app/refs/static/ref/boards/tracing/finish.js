// The last step: what is still wrong, and the board to download or adopt.
import { post } from "../../../public/api.js";
import { html, useLayoutEffect } from "../../../public/ui.js";
import { OfferView, SLOW, useOffer } from "../offer.js";

// Each press shows the next dot that has the snag.
export function Snags({ snags, chosen, choose, goTo }) {
  function show({ step, dots }) {
    goTo(step);
    choose(dots[(dots.indexOf(chosen) + 1) % dots.length], { centre: true });
  }
  return snags.map(
    (snag) =>
      html`<button class="snag ${snag.blocks ? "error" : "warning"}" onClick=${() => show(snag)}>
        <span class="grow">${snag.text}${snag.dots.length && !snag.text.endsWith(".") ? `: ${snag.dots.length}` : ""}</span>›
      </button>`,
  );
}

export function Finish(props) {
  const { saver, draft } = props;
  const offer = useOffer();
  // Tapping a button ends the typing of the name, which is then saved. The tap waits for that, and is not lost.
  useLayoutEffect(() => void (offer.busy || offer.dismiss()), [draft]);
  const onceSaved = (action) => saver.whenSaved().then(action);
  const ready = !saver.snags.some((snag) => snag.blocks);
  const rename = ({ target }) => saver.change("the map’s name", { ...draft, name: target.value });
  if (offer.review) return html`<${OfferView} offer=${offer} />`;
  if (offer.done) {
    return html`<div class="stack"><${OfferView} offer=${offer} /><a class="button primary" href="/ref">To the ref’s page</a></div>`;
  }
  return html`<label>The map’s name<input defaultValue=${draft.name} key=${draft.name} maxlength="200" onChange=${rename} /></label>
    ${saver.snags.length ? html`<${Snags} ...${props} snags=${saver.snags} />` : html`<p class="good">Nothing looks wrong.</p>`}
    <div class="halves">
      <button disabled=${!ready} onClick=${() => onceSaved(() => location.assign("/ref/board/tracing/board.zip"))}>Download</button>
      <button class="primary" disabled=${!ready || !!offer.busy}
        onClick=${() => offer.make(() => onceSaved(() => post("/ref/board/tracing/offer", {}, SLOW)))}>Play on it…</button>
    </div>
    <${OfferView} offer=${offer} />`;
}
