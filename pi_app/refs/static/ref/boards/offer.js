// Offering a board to the table, showing what adopting it would do, and adopting it.
import { post } from "../../public/api.js";
import { html, plural, useRef, useState } from "../../public/ui.js";

export const SLOW = { patience: 180_000 };

// `make(send)` takes a function that posts the offer, so that it can be sent again if it goes stale.
export function useOffer(onAdopted) {
  const [state, setState] = useState({});
  const latest = useRef();

  // The last review stays in view meanwhile, so that nothing moves while a ref is changing its options.
  async function make(send, note) {
    latest.current = send;
    setState((shown) => ({ ...shown, done: null, busy: "Checking…" }));
    const answer = await send().then(
      (review) => ({ review, send, note }),
      (error) => ({ flaws: error.message.split("\n"), sheets: error.sheets }),
    );
    if (latest.current === send) setState(answer);
  }

  async function adopt() {
    setState({ ...state, busy: "Adopting…" });
    try {
      const outcome = await post("/ref/board/adopt", state.review, SLOW);
      const reprint = state.review.effects.filter((effect) => effect.startsWith("Reprint"));
      setState({ done: [`${outcome.summary}.`, ...reprint, "Undo on the ref’s page takes it back."].join(" ") });
      onAdopted?.();
    } catch (error) {
      const stale = ["offer_changed", "offer_gone"].includes(error.code);
      if (stale) make(state.send, "Something changed at the table meanwhile. This is what adopting would do now.");
      else setState({ ...state, busy: null, note: error.message });
    }
  }

  return { ...state, make, adopt, dismiss: () => ((latest.current = null), setState({})) };
}

const LONGEST_SHOWN = 240;

function Line({ text }) {
  const [whole, setWhole] = useState(false);
  if (whole || text.length <= LONGEST_SHOWN) return html`<li>${text}</li>`;
  return html`<li>${text.slice(0, LONGEST_SHOWN)}… <button class="plain more" onClick=${() => setWhole(true)}>Show all</button></li>`;
}

export const List = ({ items, kind }) =>
  items.length > 0 && html`<ul class=${kind}>${items.map((item) => html`<${Line} text=${item} />`)}</ul>`;

const intoView = (element) => element?.scrollIntoView({ block: "nearest" });

// What is `above` stays in place when a review gives way to flaws. The `children` go with a review.
export function OfferView({ offer, above, children }) {
  const { review, flaws, busy, done } = offer;
  if (done) return html`<p class="good" role="status" ref=${intoView}>${done}</p>`;
  if (!review && !flaws) return busy && html`<p class="quiet" role="status">${busy}</p>`;
  return html`<div class="review stack" ref=${intoView}>
    ${above}
    ${flaws
      ? html`<div class="stack" role="alert" ref=${intoView}>
          <h3>Nothing was changed. Mend these and try again</h3>
          <${List} items=${flaws} kind="error" />
        </div>`
      : html`<${Review} offer=${offer}>${children}<//>`}
  </div>`;
}

function Review({ offer, children }) {
  const { review, busy, note } = offer;
  const { cleared, differences, effects, warnings } = review;
  return html`<h3>If you adopt it</h3>
    ${note && html`<p class="error" role="alert">${note}</p>`}
    <${List} items=${differences.length ? differences : ["Nothing differs from the board in play."]} />
    <${List} items=${[...effects, ...warnings]} kind="warning" />
    ${children}
    ${cleared.length
      ? html`<p class="error">${plural(cleared.length, "attuned city", "attuned cities")} would be cleared: ${cleared.join(", ")}.</p>`
      : html`<p class="good">No attuned city would be cleared.</p>`}
    <div class="row">
      <button onClick=${offer.dismiss} disabled=${!!busy}>Cancel</button>
      <button class="grow ${cleared.length ? "danger" : "primary"}" onClick=${offer.adopt} disabled=${!!busy}>
        ${busy ?? "Adopt"}
      </button>
    </div>`;
}

// The input is emptied after each choice, so that the same file can be sent again once it is mended.
export function FileButton({ onFiles, primary, children, ...input }) {
  function chosen({ target }) {
    const files = [...target.files];
    target.value = "";
    if (files.length) onFiles(files);
  }
  return html`<label class="button file ${primary ? "primary" : ""}">
    ${children}<input type="file" onChange=${chosen} ...${input} />
  </label>`;
}
