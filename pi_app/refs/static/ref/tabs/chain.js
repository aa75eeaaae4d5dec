// Oscillate Route Harmonics: tap the chain's cities in order.
import { post } from "../../public/api.js";
import { html, useEffect, useState } from "../../public/ui.js";
import { useMap, useTable } from "../context.js";
import { RoleplayTimer, Send } from "../controls.js";
import { CharacterPicker, CityPicker } from "../pickers.js";

// What the table says of a chain, whoever swaps it: its outcome, or `{error}`.
function usePreview(cities) {
  const { doc } = useTable();
  const [preview, setPreview] = useState(null);
  useEffect(() => {
    let wanted = true;
    post("/api/preview", { do: "oscillate", cities })
      .catch((refusal) => ({ error: refusal.message }))
      .then((answer) => wanted && setPreview({ ...answer, cities }));
    return () => (wanted = false);
  }, [cities, doc.seq]);
  return preview?.cities === cities ? preview : null;
}

// `onPaper` is for a chain that is only being written down, on a map that has yet to catch up.
export function Chain({ onMove, onPaper }) {
  const { view, ask } = useTable();
  const [by, setBy] = useState();
  const [cities, setCities] = useState([]);
  const preview = usePreview(cities);
  const add = (city) => setCities(cities.includes(city) ? cities.slice(0, cities.indexOf(city)) : [...cities, city]);
  useMap({ onTap: add, path: cities, focus: cities.at(-1) });

  async function submit() {
    const reward = onPaper ? 0 : preview.payouts[0].amount;
    const title = `Pay out ${reward.toLocaleString("en")} quintessence?`;
    const small = reward <= view.house_rules.large_reward;
    if (small || (await ask({ title, text: "GameOps will hear of it.", yes: "Pay it" }))) {
      onMove({ do: "oscillate", cities, by });
    }
  }

  if (by === undefined) return html`<h3>Who is oscillating?</h3><${CharacterPicker} skill="oscillate" onPick=${setBy} />`;
  const ready = onPaper ? cities.length >= 3 : preview?.cost > 0;
  const verdict = ready
    ? html`<p class="price">Take <strong>${preview?.cost} drachma</strong>${by && ` from ${by}`}</p>`
    : html`<p class="quiet">${preview?.error}</p>`;
  return html`<${CityPicker} label="Tap the chain's cities in order, or type" onPick=${add} />
    <p>${cities.join(" → ")}</p>
    ${!onPaper && cities.length > 0 && verdict}
    <div class="row foot">
      <button class="plain" disabled=${!cities.length} onClick=${() => setCities(cities.slice(0, -1))}>Drop last</button>
      ${!onPaper && html`<${RoleplayTimer} seconds=${120} />`}
      <${Send} class="primary grow" disabled=${!ready} onClick=${submit}>${onPaper ? "Add" : "Paid"}<//>
    </div>`;
}
