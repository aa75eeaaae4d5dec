// Offering a board to the table, showing what adopting it would do, and adopting it.
import { post } from "../../public/api.js";
import { html, plural, useState } from "../../public/ui.js";

export const SLOW = { patience: 180_000 };

// `make(send)` takes a function that posts the offer, so that it can be sent again if it goes stale.
export function useOffer(onAdopted) {
  const [state, setState] = useState({});

  async function make(send, note) {
    setState({ busy: "Checking…" });
    try {
      setState({ review: await send(), send, note });
    } catch (error) {
      setState({ flaws: error.message.split("\n") });
    }
  }

  async function adopt() {
    setState({ ...state, busy: "Adopting…" });
    try {
      const outcome = await post("/ref/board/adopt", state.review, SLOW);
      setState({ done: `${outcome.summary}. Undo on the ref’s page takes it back.` });
      onAdopted?.();
    } catch (error) {
      const stale = ["offer_changed", "offer_gone"].includes(error.code);
      if (stale) make(state.send, "Something changed at the table meanwhile. This is what adopting would do now.");
      else setState({ ...state, busy: null, note: error.message });
    }
  }

  return { ...state, make, adopt, dismiss: () => setState({}) };
}

export const List = ({ items, kind }) =>
  items.length > 0 && html`<ul class=${kind}>${items.map((item) => html`<li>${item}</li>`)}</ul>`;

const intoView = (element) => element?.scrollIntoView({ block: "nearest" });

export function OfferView({ offer }) {
  const { review, flaws, busy, note, done } = offer;
  if (done) return html`<p class="good" role="status" ref=${intoView}>${done}</p>`;
  if (flaws) {
    return html`<div class="review stack" role="alert" ref=${intoView}>
      <h3>Nothing was changed. Mend these and try again</h3>
      <${List} items=${flaws} kind="error" />
    </div>`;
  }
  if (!review) return busy && html`<p class="quiet" role="status">${busy}</p>`;
  const { cleared, differences, warnings } = review;
  return html`<div class="review stack" ref=${intoView}>
    <h3>If you adopt it</h3>
    ${note && html`<p class="error" role="alert">${note}</p>`}
    <${List} items=${differences.length ? differences : ["Nothing differs from the board in play."]} />
    <${List} items=${warnings} kind="warning" />
    ${cleared.length
      ? html`<p class="error">${plural(cleared.length, "attuned city", "attuned cities")} would be cleared: ${cleared.join(", ")}.</p>`
      : html`<p class="good">No attuned city would be cleared.</p>`}
    <div class="row">
      <button onClick=${offer.dismiss} disabled=${!!busy}>Cancel</button>
      <button class="grow ${cleared.length ? "danger" : "primary"}" onClick=${offer.adopt} disabled=${!!busy}>
        ${busy ?? "Adopt"}
      </button>
    </div>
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
