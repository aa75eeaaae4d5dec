import { html, useEffect, useRef } from "../public/ui.js";
import { useSettled } from "./controls.js";

// A question. Its answer may also be one of `options`, or what was typed into a `field` ({label, value}).
export function Dialog({ title, text, options = [], field, yes, no = "Cancel", danger, onAnswer }) {
  const dialog = useRef();
  const waiting = !useSettled(onAnswer);
  useEffect(() => dialog.current.showModal(), []);
  function submit(event) {
    event.preventDefault();
    onAnswer(field ? event.target.elements.typed.value : true);
  }
  return html`<dialog ref=${dialog} aria-label=${title} class=${field ? "typing" : ""} onClose=${() => onAnswer(null)}>
    <form class="stack" onSubmit=${submit}>
      <h2>${title}</h2>
      <p>${text}</p>
      ${field &&
      html`<input name="typed" aria-label=${field.label} placeholder=${field.label} defaultValue=${field.value ?? ""}
        maxlength="80" autocomplete="off" required />`}
      ${options.map((option) => html`<button type="button" class="primary" disabled=${waiting} onClick=${() => onAnswer(option)}>${option}</button>`)}
      <div class="row">
        <button type="button" class="grow" disabled=${waiting} onClick=${() => onAnswer(false)}>${no}</button>
        <button class="grow ${danger ? "danger" : options.length ? "" : "primary"}" disabled=${waiting}>${yes}</button>
      </div>
    </form>
  </dialog>`;
}
