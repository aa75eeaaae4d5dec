// Small controls that the panels share.
import { Swatch } from "../public/map.js";
import { DOUBLE_TAP_MS } from "../public/taps.js";
import { html, useEffect, useState } from "../public/ui.js";
import { useTable } from "./context.js";

const TICK_MS = 10_000;
// The most that the table takes for any count.
export const LARGEST_NUMBER = 1_000_000;

// False for a moment after `what` changes, so that a tap meant for the last thing cannot land on the new one.
// It starts out false too, unless `atFirst`.
export function useSettled(what, atFirst = false) {
  const [settled, setSettled] = useState(() => (atFirst ? what : {}));
  useEffect(() => {
    const timer = setTimeout(() => setSettled(() => what), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, [what]);
  return settled === what;
}

// Redraws now and then, for a panel that shows minutes left.
export function useTicking() {
  const [, redraw] = useState();
  useEffect(() => {
    const timer = setInterval(() => redraw({}), TICK_MS);
    return () => clearInterval(timer);
  }, []);
}

// A button that sends something, so it waits while the table is busy or lost. It also waits for a moment when
// it is pressed in or out, or when what it `means` changes: give that if the table can change what a tap does.
export function Send({ disabled, means, ...props }) {
  const settled = useSettled(JSON.stringify([means, props["aria-pressed"]]), true);
  return html`<button ...${props} disabled=${useTable().busy || disabled || !settled} />`;
}

export const Heading = ({ onBack, children }) =>
  html`<header class="row heading">
    ${onBack && html`<button class="plain" aria-label="Back" onClick=${onBack}>‹</button>`}
    <h2 class="grow">${children}</h2>
  </header>`;

export const Group = ({ title, children }) => html`<section class="stack group"><h3>${title}</h3>${children}</section>`;

export const Item = ({ title, detail, ...props }) =>
  html`<${props.href ? "a" : "button"} class="button item" ...${props}>
    <strong>${title}</strong>${detail && html`<span class="quiet">${detail}</span>`}
  <//>`;

export function Concept({ name }) {
  const look = useTable().chart.looks[name];
  return html`<span class="concept">${look && html`<${Swatch} look=${look} />`} ${name}</span>`;
}

// One button for each of `options`. `chosen` is a value or a list of them.
export function Choices({ options, chosen, onChoose, label = String, narrow }) {
  const isChosen = (option) => (Array.isArray(chosen) ? chosen.includes(option) : chosen === option);
  return html`<div class="choices ${narrow ? "tight" : ""}">
    ${options.map(
      (option) => html`<${Send} key=${option} aria-pressed=${isChosen(option)} onClick=${() => onChoose(option)}>
        ${label(option)}
      <//>`,
    )}
  </div>`;
}

export function ConceptChoices({ options, ...props }) {
  const { board } = useTable();
  const label = (name) => html`<${Concept} name=${name} />`;
  return html`<${Choices} options=${options ?? Object.keys(board.concepts)} label=${label} ...${props} />`;
}

export const toggled = (list, item) => (list.includes(item) ? list.filter((each) => each !== item) : [...list, item]);

export const Check = ({ checked, onChange, children }) =>
  html`<label class="check">
    <input type="checkbox" checked=${checked} onChange=${(event) => onChange(event.target.checked)} /> ${children}
  </label>`;

export function NumberField({ label, value, min = 0, action = "Set", onSet }) {
  function submit(event) {
    event.preventDefault();
    onSet(event.target.elements.number.valueAsNumber);
  }
  return html`<form class="row field" key=${value} onSubmit=${submit}>
    <label class="grow">${label}<input name="number" type="number" min=${min} max=${LARGEST_NUMBER} defaultValue=${value} required /></label>
    <${Send}>${action}<//>
  </form>`;
}

// Secrets show only while a finger or a key holds them open, since players look over shoulders.
export function HoldToSee({ label, children }) {
  const [held, setHeld] = useState(false);
  const [hold, release] = [() => setHeld(true), () => setHeld(false)];
  return html`<div class="hold">
    ${held && html`<div class="held panel" role="status">${children}</div>`}
    <button
      class="plain"
      onPointerDown=${hold} onPointerUp=${release} onPointerLeave=${release} onPointerCancel=${release}
      onKeyDown=${(event) => [" ", "Enter"].includes(event.key) && hold()} onKeyUp=${release} onBlur=${release}
      onContextMenu=${(event) => event.preventDefault()}
    >${label}</button>
  </div>`;
}

export function RoleplayTimer({ seconds }) {
  const [left, setLeft] = useState(null);
  useEffect(() => {
    if (left === 0) navigator.vibrate?.(200);
    if (!left) return;
    const timer = setTimeout(() => setLeft(left - 1), 1000);
    return () => clearTimeout(timer);
  }, [left]);
  const clock = (time) => `${Math.floor(time / 60)}:${String(time % 60).padStart(2, "0")}`;
  return html`<button type="button" class="timer" aria-pressed=${left > 0} onClick=${() => setLeft(left ? null : seconds)}>
    ${left === null ? `Time ${clock(seconds)}` : left ? clock(left) : "Time's up"}
  </button>`;
}
