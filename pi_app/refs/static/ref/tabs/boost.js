import { html, useRef, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Choices, Group, LARGEST_NUMBER, Send, useTicking } from "../controls.js";
import { minutesUntil } from "../words.js";

// The boost on a `city`, a `character` or, with neither, the whole table. Level and minutes can come in either order.
export function Boost({ city = null, character = null, title = "Payout boost" }) {
  const { view, change, say, now } = useTable();
  const [typed, setTyped] = useState("");
  const tappedWithin = useRef(false);
  useTicking();
  const boost = view.boosts.find((each) => each.city === city && each.character === character);
  const store = async (level, minutes) => (await change({ do: "boost", level, city, character, minutes })) && setTyped("");

  function setLevel(level) {
    if (level === 0) return boost ? store(0, null) : setTyped("");
    // With nothing typed, the boost ends when it would have, to a tenth of a minute.
    if (typed === "") return store(level, boost?.until ? Math.max(0.1, Math.round((boost.until - now()) / 6) / 10) : null);
    if (Number(typed) > 0 && Number(typed) <= LARGEST_NUMBER) return store(level, Number(typed));
    say("Give the minutes as a number above 0, such as 30. To end the boost, tap None.", "error");
  }

  // Minutes count as soon as the ref leaves the field, unless it is for a button here that will send them.
  const setMinutes = () => boost && typed !== "" && setLevel(boost.level);
  const lasting = boost?.until ? `${minutesUntil(boost.until, now())} min left` : "no end";
  return html`<${Group} title="${title}${boost ? `: ${lasting}` : ""}">
    <div class="stack" onPointerDown=${(event) => (tappedWithin.current = Boolean(event.target.closest("button")))}>
      <div class="levels">
        <${Choices} narrow options=${[...new Set([0, 1, 2, 3, 4, boost?.level ?? 0])]} chosen=${boost?.level ?? 0} onChoose=${setLevel}
          label=${(level) => level || "None"} />
      </div>
      <div class="row">
        <input type="number" aria-label="Minutes that the boost lasts" placeholder="Minutes, if it runs out" value=${typed}
          onInput=${(event) => ((tappedWithin.current = false), setTyped(event.target.value))}
          onKeyDown=${(event) => event.key === "Enter" && event.target.blur()}
          onBlur=${() => tappedWithin.current || setMinutes()} />
        ${boost && typed !== "" && html`<${Send} class="primary" onClick=${setMinutes}>Set<//>`}
        ${boost?.until && typed === "" && html`<${Send} class="plain" onClick=${() => store(boost.level, null)}>No\u00a0end<//>`}
      </div>
      ${!boost && typed !== "" && html`<p class="quiet">Now tap a level.</p>`}
    </div>
  <//>`;
}
