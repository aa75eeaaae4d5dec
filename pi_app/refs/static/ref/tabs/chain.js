// Oscillate Route Harmonics: tap the chain's cities in order.
import { html } from "../../public/ui.js";
import { useMap, useTable } from "../context.js";
import { Choices, Group, RoleplayTimer, Send } from "../controls.js";
import { useDraft } from "../draft.js";
import { CharacterPicker, CityPicker, MoverChip } from "../pickers.js";
import { Checkout } from "../play/checkout.js";
import { ELEMENTS } from "../words.js";

const SHORTEST_CHAIN = 3;

// `onPaper` is for a chain that is only being written down, on a map that has yet to catch up.
export function Chain({ onMove, onPaper }) {
  const { view, ask } = useTable();
  const draft = useDraft(onPaper ? "paper chain" : "chain", { cities: [] });
  const { by, cities, element } = draft.value;
  const set = (changes) => draft.set({ ...draft.value, ...changes });
  const add = (city) => set({ cities: cities.includes(city) ? cities.slice(0, cities.indexOf(city)) : [...cities, city] });
  useMap({ onTap: add, path: cities, focus: cities.at(-1) });

  async function pay(move, { payouts }) {
    const reward = payouts[0]?.amount ?? 0;
    const title = `Pay out ${reward.toLocaleString("en")} ${element}?`;
    const small = reward <= view.house_rules.large_reward;
    if (small || (await ask({ title, text: "GameOps will hear of it.", yes: "Pay it" }))) onMove({ ...move, element }, draft);
  }

  function writeDown() {
    onMove({ do: "oscillate", cities, by, element });
    draft.clear();
  }

  if (by === undefined) {
    return html`<h3>Who is oscillating?</h3><${CharacterPicker} skill="oscillate" onPick=${(name) => set({ by: name })} />`;
  }
  const long = cities.length >= SHORTEST_CHAIN;
  const reward = html`<${Group} title="The reward’s element">
    <${Choices} narrow options=${ELEMENTS} chosen=${element} onChoose=${(chosen) => set({ element: chosen })} />
  <//>`;
  const beside = html`<button class="plain" disabled=${!cities.length} onClick=${() => set({ cities: cities.slice(0, -1) })}>Drop last</button>
    ${!onPaper && html`<${RoleplayTimer} seconds=${120} />`}`;
  return html`<${MoverChip} by=${by} onChange=${() => set({ by: undefined })} onCancel=${draft.clear}>
      ${cities.join(" → ")}
    <//>
    <${CityPicker} label="Tap cities in order, or type" onPick=${add} />
    ${long && !onPaper
      ? html`<${Checkout} move=${{ do: "oscillate", cities, by }} draft=${draft} payer=${by} incomplete=${!element}
          beside=${beside} onPaid=${pay}>${reward}<//>`
      : html`${long && reward}
          <div class="row foot">
            ${beside}<${Send} class="primary grow" disabled=${!long || !element} onClick=${writeDown}>${onPaper ? "Add" : "Paid"}<//>
          </div>`}`;
}
