// The Wonders tab: statuses, signs, links and the Wheel of Fire.
import { html, useLayoutEffect, useRef, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Choices, Group, Heading, Item, Send } from "../controls.js";
import { usePlace } from "../place.js";
import { SIGNS } from "../words.js";

const STATUSES = { neutral: "Neutral", exclude: "Exclude", enhance: "Enhance", inactive: "Inactive" };
const takesTitan = (status) => status === "exclude" || status === "enhance";

function WonderSheet({ name }) {
  const { view, board, change } = useTable();
  const wonder = board.wonders[name];
  const [wanted, setWanted] = useState(null);
  const status = wanted ?? wonder.status;
  const titan = useRef();
  useLayoutEffect(() => void (wanted && titan.current.focus()), [wanted]);
  const formerSign = view.neutral_signs[name];
  const others = Object.keys(board.wonders).filter((other) => other !== name).sort();
  const linked = others.filter((other) => board.links.some((link) => link.includes(name) && link.includes(other)));
  const set = async (fields) => (await change({ do: "wonder", wonder: name, ...fields })) && setWanted(null);
  const link = (to) => change({ do: "link", change: linked.includes(to) ? "destroy" : "create", from: name, to });

  function pickStatus(picked) {
    setWanted(takesTitan(picked) ? picked : null);
    if (!takesTitan(picked) && picked !== wonder.status) set({ status: picked, sign: picked === "neutral" ? formerSign : null });
  }

  function submitTitan(event) {
    event.preventDefault();
    set({ status, titan: event.target.elements.titan.value });
  }

  return html`<p class="quiet">${[wonder.title, wonder.city ?? "not on the map"].filter(Boolean).join(", ")}</p>
    <${Choices} options=${Object.keys(STATUSES)} chosen=${wonder.status} label=${(each) => STATUSES[each]} onChoose=${pickStatus} />
    ${takesTitan(status) &&
    html`<form class="row field" onSubmit=${submitTitan}>
      <label class="grow">${STATUSES[status]} which Titan?
        <input ref=${titan} name="titan" maxlength="80" defaultValue=${wonder.titan ?? ""} required />
      </label>
      <${Send} class="primary">Set<//>
    </form>`}
    ${formerSign && wonder.status !== "neutral" && html`<p class="quiet">Neutral will bring back its sign, ${formerSign}.</p>`}
    ${status === "neutral" &&
    html`<${Group} title="Sign: tap again for none">
      <${Choices} options=${SIGNS} chosen=${wonder.sign}
        onChoose=${(sign) => set({ status, sign: sign === wonder.sign ? null : sign })} />
    <//>`}
    <${Group} title="Links: tap to make or break">
      <${Choices} options=${others} chosen=${linked} onChoose=${link} />
      <${Send} onClick=${() => change({ do: "show_links", wonder: name })}>Light its links on the map<//>
    <//>`;
}

function Wheel() {
  const { view, board, ask, act, open } = useTable();
  const survivors = `${Object.keys(view.attunements).length} of ${Object.keys(board.cities).length}`;
  async function start() {
    const text = `This ends all moves. Cities that will survive: ${survivors}.`;
    const sure = await ask({ title: "Start the Wheel of Fire?", text, yes: "Start it", danger: true });
    if (sure && (await act({ do: "start_wheel" }))) open("Play");
  }
  return html`<section class="panel stack">
    <h2>${view.golden_arcs.length} of ${SIGNS.length} arcs are golden</h2>
    <p class="quiet">${view.golden_strings.map(({ one, other }) => `${one}–${other}`).join(", ")}</p>
    ${view.wheel_started
      ? html`<p>The Wheel has started. Cities that survive: ${survivors}.</p>`
      : html`<${Send} onClick=${start}>Start the Wheel of Fire…<//>`}
  </section>`;
}

export function Wonders() {
  const { board } = useTable();
  const [name, setName] = usePlace("wonder");
  const detail = ({ status, sign, titan, title }) => [STATUSES[status], sign ?? titan, title].filter(Boolean).join(" · ");
  const item = (each) => html`<${Item} title=${each} detail=${detail(board.wonders[each])} onClick=${() => setName(each)} />`;
  return html`<div class="sheet stack" key=${name}>
    ${board.wonders[name]
      ? html`<${Heading} onBack=${() => setName(null)}>${name}<//><${WonderSheet} name=${name} />`
      : html`<${Wheel} />${Object.keys(board.wonders).sort().map(item)}`}
  </div>`;
}
