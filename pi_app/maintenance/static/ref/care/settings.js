import { useFetched } from "../../public/live.js";
import { html } from "../../public/ui.js";

const RESTART = "Save, and restart the table? It takes a few seconds, and the game is kept.";
const NEW_KEYS = "Sign out every other ref, and GameOps? Their new codes will be under More, Sign-in codes.";
const FIELDS = [
  ["table", "camera", "Camera: picam, or a webcam as /dev/v4l/by-id/… Leave it empty for none"],
  ["table", "seats", "Seat boxes: auto, or one serial port a line"],
  ["table", "lights", "Lights: spi, or ddp://ADDRESS for WLED. Leave it empty for none"],
  ["lights", "supply_amps", "Amps that the lights' supply can give"],
  ["lights", "order", "The LEDs' colour order, such as GRB or GRBW"],
  ["table", "alerts", "Push alerts for GameOps: one Apprise URL a line"],
  ["backups", "minutes", "Minutes between backups"],
  ["panel", "buzzer", "Sound the panel's buzzer"],
];

function Field({ name, label, value }) {
  if (typeof value === "boolean") {
    return html`<label class="check"><input type="checkbox" name=${name} defaultChecked=${value} /> ${label}</label>`;
  }
  return html`<label>${label}
    ${Array.isArray(value)
      ? html`<textarea name=${name} rows="2" autocapitalize="off" defaultValue=${value.join("\n")} />`
      : html`<input name=${name} type=${typeof value === "number" ? "number" : "text"} step="any" autocapitalize="off"
          required=${typeof value === "number"} defaultValue=${value} />`}
  </label>`;
}

function read(field, old) {
  if (Array.isArray(old)) return field.value.split("\n").map((line) => line.trim()).filter(Boolean);
  return { boolean: field.checked, number: field.valueAsNumber, string: field.value.trim() }[typeof old];
}

export function Settings({ restartBy }) {
  const { values, text, problem } = useFetched("/ref/care/settings", true) ?? {};

  function save(event) {
    event.preventDefault();
    const fields = event.target.elements;
    if (!values) return restartBy(RESTART, "/ref/care/settings", { text: fields.text.value });
    const changes = {};
    for (const [section, key] of FIELDS) {
      const [old, value] = [values[section][key], read(fields[key], values[section][key])];
      if (JSON.stringify(value) !== JSON.stringify(old)) (changes[section] ??= {})[key] = value;
    }
    restartBy(RESTART, "/ref/care/settings", { changes });
  }

  return html`<form class="panel stack" onSubmit=${save}>
    <h2>Settings</h2>
    ${values && FIELDS.map(([section, key, label]) => html`<${Field} name=${key} label=${label} value=${values[section][key]} />`)}
    ${problem && html`<label>${problem} <textarea name="text" rows="14" autocapitalize="off" defaultValue=${text} /></label>`}
    <button class="primary" disabled=${!values && !problem}>Save and restart</button>
    <button type="button" class="plain" onClick=${() => restartBy(NEW_KEYS, "/ref/care/keys", {})}>
      Change the refs' and GameOps's keys…
    </button>
  </form>`;
}
