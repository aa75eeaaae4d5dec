import { html } from "../public/ui.js";
import { useTable } from "./context.js";
import { Send } from "./controls.js";
import { CONSEQUENCES } from "./words.js";

function Streak() {
  const { streak, next_failure, wheel_started, paused, house_rules } = useTable().view;
  const rungs = Array.from({ length: Math.max(...Object.values(house_rules.ladder)) }, (_, at) => at + 1);
  const next = CONSEQUENCES[next_failure.at(-1)]?.short ?? "only the mover";
  return html`<div class="streak grow" data-streak=${streak}>
    <div class="row">
      <strong>Streak ${streak}</strong>
      <span class="pips" aria-hidden="true">${rungs.map((rung) => html`<i class=${rung <= streak ? "lit" : ""} />`)}</span>
    </div>
    ${paused
      ? html`<p class="paused" role="status">Play is paused</p>`
      : html`<p class="quiet">${wheel_started ? "The Wheel has started" : html`Next<span class="if-room"> failure</span>: ${next}`}</p>`}
  </div>`;
}

const ICONS = { Pause: "M3 2h4v12H3zM9 2h4v12H9z", Resume: "M4 2l10 6-10 6z" };

// Resuming asks first, so that two refs who both reach for Pause do not cancel each other out.
function Pause() {
  const { view, ask, act } = useTable();
  const label = view.paused ? "Resume" : "Pause";
  async function toggle() {
    const question = { title: "Resume play?", text: "The seats can stake again.", yes: "Resume" };
    if (!view.paused || (await ask(question))) act({ do: "pause", paused: !view.paused });
  }
  return html`<${Send} class="pause ${view.paused ? "primary" : "plain"}" aria-label=${label} title=${label} means=${label} onClick=${toggle}>
    <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${ICONS[label]} /></svg>
  <//>`;
}

// Whose command it is, unless it is this ref's own. With no names, a ref cannot tell and is asked as for their own.
function otherThan(me, { name = null, via, seat }) {
  if (name) return name === me ? null : name;
  return { auto: "auto mode", panel: "the panel" }[via] ?? (seat ? `seat ${seat}` : me && "another ref");
}

function Undo() {
  const { doc, me, ask, act, open } = useTable();
  const other = doc.undo && otherThan(me, doc.undo.actor ?? {});
  const name = doc.undo?.actor?.name;
  async function undo({ seq, summary }) {
    const title = other ? `Undo what ${other} entered?` : "Undo this?";
    const sure = await ask({ title, text: summary, yes: "Undo", danger: true });
    if (sure && (await act({ do: "undo", target: seq }))) open("Play");
  }
  return html`<${Send} class="undo" disabled=${!doc.undo} onClick=${() => undo(doc.undo)}>
    <strong>Undo</strong>
    <span class="quiet">${name && other && html`<b>${name}’s:</b> `}${doc.undo?.summary ?? "Nothing yet"}</span>
  <//>`;
}

export function TopBar() {
  const { doc } = useTable();
  return html`<header class="top row">
    <${Streak} /><${Pause} /><${Undo} />
    ${doc.trouble && html`<p class="banner trouble" role="alert">${doc.trouble}</p>`}
  </header>`;
}
