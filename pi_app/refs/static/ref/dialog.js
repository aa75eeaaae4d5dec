import { html, useEffect, useRef } from "../public/ui.js";
import { useSettled } from "./controls.js";

export function Dialog({ title, text, yes, no = "Cancel", danger, onAnswer }) {
  const dialog = useRef();
  const settled = useSettled(onAnswer);
  useEffect(() => dialog.current.showModal(), []);
  return html`<dialog ref=${dialog} aria-label=${title} onClose=${() => onAnswer(null)}>
    <div class="stack">
      <h2>${title}</h2>
      <p>${text}</p>
      <div class="row">
        <button class="grow" disabled=${!settled} onClick=${() => onAnswer(false)}>${no}</button>
        <button class="grow ${danger ? "danger" : "primary"}" disabled=${!settled} onClick=${() => onAnswer(true)}>
          ${yes}
        </button>
      </div>
    </div>
  </dialog>`;
}
