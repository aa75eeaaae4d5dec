import { html, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Choices, Group } from "../controls.js";
import { minutesUntil } from "../words.js";

// The boost on a `city`, a `character` or, with neither, the whole table.
export function Boost({ city = null, character = null, title = "Payout boost" }) {
  const { view, change, now } = useTable();
  const [minutes, setMinutes] = useState("");
  const boost = view.boosts.find((each) => each.city === city && each.character === character);
  const set = (level) => change({ do: "boost", level, city, character, minutes: minutes ? Number(minutes) : null });
  return html`<${Group} title="${title}${boost?.until ? `: ${minutesUntil(boost.until, now())} min left` : ""}">
    <input type="number" min="1" aria-label="Minutes that the boost lasts" placeholder="Minutes, if it runs out"
      value=${minutes} onInput=${(event) => setMinutes(event.target.value)} />
    <div class="levels">
      <${Choices} narrow options=${[0, 1, 2, 3, 4]} chosen=${boost?.level ?? 0} onChoose=${set}
        label=${(level) => level || "None"} />
    </div>
  <//>`;
}
