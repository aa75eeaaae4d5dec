// Moves that were made on paper. The list stays on this phone until the table has taken it.
import { newId } from "../../public/api.js";
import { html, plural, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Check, Choices, Group, Send } from "../controls.js";
import { HandMove } from "../play/hand-move.js";
import { Chain } from "./chain.js";
import { Road } from "./routes.js";

const STORED = "paper-moves";

const Add = ({ move, onPaid }) => html`<button class="primary" onClick=${() => onPaid(move)}>Add</button>`;

function described(move) {
  const what = {
    attune: () => `${move.city} to ${move.concept}`,
    oscillate: () => move.cities.join(" → "),
    road: () => `${move.change} the road from ${move.from} to ${move.to}`,
  }[move.do]();
  return move.by ? `${move.by}: ${what}` : what;
}

export function Paper() {
  const { act, open } = useTable();
  // The id is kept with the list, so that a reload cannot enter it twice.
  const [{ moves, id }, setBatch] = useState(() => JSON.parse(localStorage.getItem(STORED)) ?? { moves: [] });
  const [kind, setKind] = useState("Attune");
  const [draft, setDraft] = useState({});
  const [override, setOverride] = useState(false);

  function keep(list) {
    const batch = { moves: list, id: newId() };
    localStorage.setItem(STORED, JSON.stringify(batch));
    setBatch(batch);
    setDraft({});
  }

  async function enter() {
    if (!(await act({ do: "batch", id, moves: moves.map((move) => ({ ...move, override })) }))) return;
    keep([]);
    open("Play");
  }

  const add = (move) => keep([...moves, move]);
  const addAttune = (move) => add({ do: "attune", ...move });
  const remove = (move) => keep(moves.filter((each) => each !== move));
  return html`<${Choices} narrow options=${["Attune", "Chain", "Road"]} chosen=${kind} onChoose=${setKind} />
    ${kind === "Attune" && html`<${HandMove} draft=${draft} onDraft=${setDraft} Finish=${Add} onPaid=${addAttune} />`}
    ${kind === "Chain" && html`<${Chain} key=${moves.length} onPaper onMove=${add} />`}
    ${kind === "Road" && html`<${Road} key=${moves.length} onPaper onMove=${add} />`}
    ${moves.length > 0 &&
    html`<${Group} title="In the order that they were made">
      ${moves.map(
        (move, at) => html`<div class="row">
          <p class="grow">${at + 1}. ${described(move)}</p>
          <button class="plain" aria-label="Remove move ${at + 1}" onClick=${() => remove(move)}>✕</button>
        </div>`,
      )}
      <${Check} checked=${override} onChange=${setOverride}>Skip the checks on skills and cooldowns<//>
      <${Send} class="primary" onClick=${enter}>Enter ${plural(moves.length, "move")}<//>
    <//>`}`;
}
