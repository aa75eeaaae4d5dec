// What is wrong with the camera's view, and a meter to focus by.
import { html, pageData, plural } from "../../public/ui.js";

function Tally({ reading }) {
  const answers = Object.values(reading);
  const [bare, unsure] = [null, "?"].map((kind) => answers.filter((answer) => answer === kind).length);
  return html`<p>${plural(answers.length - bare - unsure, "sticker")}, ${bare} bare, ${unsure} hidden or unsure.</p>`;
}

export function Aiming({ camera: { aim, health, reading }, send, busy }) {
  const restart = () => send("restart", {}, { doing: "Restarting…", done: "The camera is focusing again." });
  const advice = aim?.faults.map((fault) => fault.advice) ?? [];
  const faults = advice.length || health.status !== "trouble" ? advice : [health.detail];
  return html`
    ${aim &&
    html`<label>Sharpness: ${aim.sharpness}<meter min="0" max="100" low="45" high="65" optimum="100" value=${aim.sharpness} /></label>`}
    ${faults.map((fault) => html`<p class="panel fault">${fault}</p>`)}
    ${aim && !faults.length && html`<p class="panel fine">The view is good. A sticker is ${aim.sticker_pixels} pixels wide.</p>`}
    ${aim?.sticker_pixels && html`<${Tally} reading=${reading} />`}
    ${!aim &&
    !pageData.hasSource &&
    html`<p class="panel">
      This table has no camera of its own. Send a photo of the whole map from above: the first shows where the map is
      wrong, and each one after that proposes the stickers that are new.
    </p>`}
    ${pageData.hasSource && html`<button disabled=${busy} onClick=${restart}>Restart and refocus the camera</button>`}
  `;
}
