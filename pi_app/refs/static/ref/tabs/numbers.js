// The house rules that are numbers. A ref edits any of them, and saves them as one change.
import { html, plural, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Send } from "../controls.js";
import { useDraft } from "../draft.js";
import { GROUPS, RuleInput, commandFor } from "../rule-fields.js";

export function Numbers() {
  const { view, change } = useTable();
  const draft = useDraft("house-rules", /** @type {Record<string, string>} */ ({}));
  const [reminders, setReminders] = useState(/** @type {string[]} */ ([]));
  const rules = view.house_rules;
  const edits = draft.value;
  const count = Object.keys(edits).length;
  const [resumed] = useState(Object.keys(edits));

  /** @param {Record<string, string>} changed */
  function edit(changed) {
    draft.set(changed);
    setReminders([]);
  }

  /** @param {Event} event */
  async function save(event) {
    event.preventDefault();
    const outcome = await change(commandFor(rules, edits), draft);
    setReminders(outcome?.card?.reminders ?? []);
  }

  /** @param {string} rule */
  const row = (rule) => html`<${RuleInput} key=${rule} rule=${rule} rules=${rules} edits=${edits} onChange=${edit} />`;

  return html`<form class="numbers" onSubmit=${save}>
    ${Object.entries(GROUPS).map(
      ([title, fields]) => html`<details key=${title} open=${resumed.some((/** @type {string} */ rule) => rule in fields)}>
        <summary>${title}</summary>
        <div class="stack">${Object.keys(fields).map(row)}</div>
      </details>`,
    )}
    ${count > 0 &&
    html`<div class="row foot">
      <button type="button" onClick=${draft.clear}>Discard</button>
      <${Send} class="primary grow">Save ${plural(count, "change")}<//>
    </div>`}
    ${reminders.length > 0 &&
    html`<div class="row foot">
      <p class="caution grow" role="status">${reminders.join(" ")}</p>
      <a class="button" href="/ref/print">Print</a>
    </div>`}
  </form>`;
}
