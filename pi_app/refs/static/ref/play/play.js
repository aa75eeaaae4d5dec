// The Play tab. Left alone, it shows this ref's next thing to do: a card, then a proposal, then a new move.
import { html, useEffect, useRef, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { useDraft } from "../draft.js";
import { Cards, isFor } from "./cards.js";
import { Chores } from "./chores.js";
import { HandMove, Pay } from "./hand-move.js";
import { Proposals, isOpenTo, waitingStakes } from "./proposals.js";

// How many cards and proposals wait for this ref, leaving out those that another has.
export const waitingFor = (me, doc) => ({
  Cards: doc.view.cards.filter((card) => isFor(me, card)).length,
  Proposals: doc.proposals.filter((proposal) => isOpenTo(me, doc, proposal)).length,
});

let cardBroughtUp = null;

export function Play() {
  const { doc, view, me, newestCard } = useTable();
  const draft = useDraft("move", {});
  const [picked, setPicked] = useState(null);
  const counts = { Cards: view.cards.length, Proposals: doc.proposals.length + waitingStakes(doc).length, Chores: doc.chores.length + doc.wonder_chores.length };
  const waiting = waitingFor(me, doc);

  // A list that is showing stays while it has work, so that a card cannot replace the proposal being paid for.
  const shown = useRef("Move");
  const next = Object.keys(draft.value).length ? "Move" : ([shown.current, "Cards", "Proposals"].find((name) => waiting[name]) ?? "Move");
  const showing = picked ?? next;
  shown.current = showing;

  useEffect(() => {
    if (counts[picked] === 0) setPicked(null);
  }, [counts[picked]]);
  // Once this ref's own are done, the others' are not worth staying for.
  const hadOwn = useRef(false);
  useEffect(() => {
    if (hadOwn.current && picked === "Cards" && !waiting.Cards) setPicked(null);
    hadOwn.current = waiting.Cards > 0;
  }, [waiting.Cards]);

  // The card for what this phone has just entered comes to the front, once.
  const hasNewest = view.cards.some((card) => card.seq === newestCard && isFor(me, card));
  useEffect(() => {
    if (!hasNewest || newestCard === cardBroughtUp) return;
    cardBroughtUp = newestCard;
    setPicked("Cards");
  }, [hasNewest, newestCard]);

  function redraft(changed) {
    draft.set(changed);
    setPicked(null);
  }

  function begin(known) {
    draft.clear();
    redraft(known);
  }

  const onCity = (city) => begin({ city });
  return html`<div class="strip">
      ${["Move", ...Object.keys(counts)].map(
        (name) => html`<button data-list=${name} aria-current=${name === showing} disabled=${counts[name] === 0}
          onClick=${() => setPicked(name)}>
          ${name} ${counts[name] > 0 && html`<span class="badge ${waiting[name] ? "" : "soft"}">${waiting[name] || counts[name]}</span>`}
        </button>`,
      )}
    </div>
    ${showing === "Move" && html`<${HandMove} draft=${draft.value} onDraft=${redraft} Finish=${Pay} begun=${draft} />`}
    ${showing === "Cards" && html`<${Cards} onCity=${onCity} />`}
    ${showing === "Proposals" && html`<${Proposals} onMove=${begin} />`}
    ${showing === "Chores" && html`<${Chores} onCity=${onCity} onPromoted=${() => setPicked("Proposals")} />`}`;
}
