// The Play tab. Left alone, it shows the next thing to do: a card, then a proposal, then a new move.
import { html, useEffect, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Cards } from "./cards.js";
import { Chores } from "./chores.js";
import { HandMove } from "./hand-move.js";
import { Proposals } from "./proposals.js";

export function Play() {
  const { doc, view, act } = useTable();
  const [draft, setDraft] = useState({});
  const [picked, setPicked] = useState(null);
  const counts = { Cards: view.cards.length, Proposals: doc.proposals.length, Chores: doc.chores.length };
  const next = Object.keys(draft).length ? "Move" : (["Cards", "Proposals"].find((name) => counts[name]) ?? "Move");
  const showing = picked ?? next;

  useEffect(() => {
    if (counts[picked] === 0) setPicked(null);
  }, [counts[picked]]);

  function finish(outcome) {
    if (!outcome) return;
    setDraft({});
    setPicked(null);
  }

  function redraft(changed) {
    setDraft(changed);
    setPicked(null);
  }

  const onCity = (city) => redraft({ city });
  const pay = async (move) => finish(await act({ do: "attune", ...move }));
  return html`<div class="strip">
      ${["Move", ...Object.keys(counts)].map(
        (name) => html`<button data-list=${name} aria-current=${name === showing} disabled=${counts[name] === 0}
          onClick=${() => setPicked(name)}>
          ${name} ${counts[name] > 0 && html`<span class="badge ${name === "Chores" ? "soft" : ""}">${counts[name]}</span>`}
        </button>`,
      )}
    </div>
    ${showing === "Move" && html`<${HandMove} draft=${draft} onDraft=${redraft} onPaid=${pay} />`}
    ${showing === "Cards" && html`<${Cards} onCity=${onCity} />`}
    ${showing === "Proposals" && html`<${Proposals} onCity=${onCity} onJudged=${finish} />`}
    ${showing === "Chores" && html`<${Chores} onCity=${onCity} onPromoted=${() => setPicked("Proposals")} />`}`;
}
