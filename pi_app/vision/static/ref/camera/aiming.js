// What is wrong with the camera's view, and a meter to focus by.
import { html, pageData, plural } from "../../public/ui.js";

export function tally(reading) {
  const answers = Object.values(reading);
  const [bare, unsure] = [null, "?"].map((kind) => answers.filter((answer) => answer === kind).length);
  return `${plural(answers.length - bare - unsure, "sticker")}, ${bare} bare, ${unsure} hidden or unsure.`;
}

export function Aiming({ camera: { aim, health, reading, labelled_frames: labelled }, send, busy }) {
  const restart = () => send("restart", {}, { doing: "Restarting…", done: "The camera is focusing again." });
  const advice = aim?.faults.map((fault) => fault.advice) ?? [];
  const faults = advice.length || health.status === "ok" || (!aim && health.status === "absent") ? advice : [health.detail];
  return html`
    ${aim &&
    html`<label>Sharpness: ${aim.sharpness}<meter min="0" max="100" low="45" high="65" optimum="100" value=${aim.sharpness} /></label>`}
    ${faults.map((fault) => html`<p class="panel fault">${fault}</p>`)}
    ${aim && !faults.length && html`<p class="panel fine">The view is good. A sticker is ${aim.sticker_pixels} pixels wide.</p>`}
    ${aim?.sticker_pixels && html`<p>${tally(reading)}</p>`}
    ${!aim &&
    !pageData.hasSource &&
    html`<p class="panel">
      This table has no camera of its own. Send a photo of the whole map from above: the first shows where the map is
      wrong, and each one after that proposes the stickers that are new.
    </p>`}
    ${pageData.hasSource && html`<button disabled=${busy} onClick=${restart}>Restart and refocus the camera</button>`}
    ${labelled > 0 &&
    html`<a class="button plain" href="/api/camera/labelled.zip" download>Download ${plural(labelled, "labelled frame")}</a>`}
  `;
}
