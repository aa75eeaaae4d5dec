import { html } from "../public/ui.js";
import { useTable } from "./context.js";
import { Send } from "./controls.js";
import { CONSEQUENCES } from "./words.js";

function Streak() {
  const { streak, next_failure, wheel_started, house_rules } = useTable().view;
  const rungs = Array.from({ length: Math.max(...Object.values(house_rules.ladder)) }, (_, at) => at + 1);
  const next = CONSEQUENCES[next_failure.at(-1)]?.short ?? "only the mover";
  return html`<div class="streak grow" data-streak=${streak}>
    <div class="row">
      <strong>Streak ${streak}</strong>
      <span class="pips" aria-hidden="true">${rungs.map((rung) => html`<i class=${rung <= streak ? "lit" : ""} />`)}</span>
    </div>
    <p class="quiet">${wheel_started ? "The Wheel has started" : `Next failure: ${next}`}</p>
  </div>`;
}

function Undo() {
  const { doc, ask, act, open } = useTable();
  async function undo({ seq, summary }) {
    const sure = await ask({ title: "Undo this?", text: summary, yes: "Undo", danger: true });
    if (sure && (await act({ do: "undo", target: seq }))) open("Play");
  }
  return html`<${Send} class="undo" disabled=${!doc.undo} onClick=${() => undo(doc.undo)}>
    <strong>Undo</strong><span class="quiet">${doc.undo?.summary ?? "Nothing yet"}</span>
  <//>`;
}

export function TopBar() {
  const { doc } = useTable();
  return html`<header class="top row">
    <${Streak} /><${Undo} />
    ${doc.trouble && html`<p class="banner trouble" role="alert">${doc.trouble}</p>`}
  </header>`;
}
