// Creating or destroying a route: tap its two ends, and the table sees which it must be.
import { html } from "../../public/ui.js";
import { useMap, useTable } from "../context.js";
import { Choices, RoleplayTimer, Send } from "../controls.js";
import { useDraft } from "../draft.js";
import { CharacterPicker, CityPicker, MoverChip } from "../pickers.js";
import { Checkout } from "../play/checkout.js";

// Whether it creates or destroys is settled when the ref picks, and stays so whatever another ref does meanwhile.
function useRoute(key) {
  const { board } = useTable();
  const draft = useDraft(key, { kind: "land" });
  const { from, to, kind, change } = draft.value;

  function pick(changes) {
    const next = { ...draft.value, ...changes };
    const exists = board.routes.some((route) => route[2] === next.kind && route.includes(next.from) && route.includes(next.to));
    draft.set({ ...next, change: next.to && (exists ? "destroy" : "create") });
    draft.renew();
  }

  const add = (city) => pick(from && !to && from !== city ? { to: city } : { from: city, to: undefined });
  useMap({ onTap: add, path: [from, to].filter(Boolean), focus: from });
  const label = from && !to ? `From ${from} to… tap or type` : "Tap one end, or type";
  return {
    draft,
    pick,
    picker: html`<${CityPicker} label=${label} onPick=${add} />`,
    route: to && { change, from, to, kind },
    words: to && `${change === "destroy" ? "Destroy the" : "Create a"} ${kind} route from ${from} to ${to}`,
  };
}

export function Road({ onMove, onPaper }) {
  const { draft, picker, route, words } = useRoute(onPaper ? "paper road" : "road");
  const { by } = draft.value;
  const setBy = (name) => draft.set({ ...draft.value, by: name });
  if (by === undefined) return html`<h3>Who is building?</h3><${CharacterPicker} skill="road" onPick=${setBy} />`;

  const move = { do: "road", ...route, by };
  const timer = !onPaper && html`<${RoleplayTimer} seconds=${120} />`;
  function writeDown() {
    onMove(move);
    draft.clear();
  }
  return html`<${MoverChip} by=${by} onChange=${() => setBy(undefined)} onCancel=${draft.clear}>${words}<//>
    ${picker}
    ${route && !onPaper
      ? html`<${Checkout} move=${move} draft=${draft} payer=${by} beside=${timer} onPaid=${(paid) => onMove(paid, draft)} />`
      : html`<div class="row foot">
          ${timer}<${Send} class="primary grow" disabled=${!route} onClick=${writeDown}>${onPaper ? "Add" : "Paid"}<//>
        </div>`}`;
}

export function RouteChange() {
  const { change, open } = useTable();
  const { draft, pick, picker, route, words } = useRoute("route");
  const submit = async () => (await change({ do: "route", ...route }, draft)) && open("Play");
  return html`${picker}
    <${Choices} options=${["land", "sea"]} chosen=${draft.value.kind} onChoose=${(kind) => pick({ kind })} label=${(each) => `By ${each}`} />
    <div class="row foot">
      <${Send} class="primary grow" disabled=${!route} onClick=${submit}>${words ?? "Pick two cities"}<//>
    </div>`;
}
