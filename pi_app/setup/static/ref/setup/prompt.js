// The line on the ref's page that says what to do next: on an empty table the checklist, and in practice the drill.
import { useFetched } from "../../public/live.js";
import { PRACTICE } from "../../public/practice.js";
import { html } from "../../public/ui.js";
import { useTable } from "../context.js";

/** @typedef {{skill: string, title: string, task: string, lesson: string, done: boolean}} Exercise */

/** @param {{seq: number}} props */
function DrillPrompt({ seq }) {
  const drill = /** @type {{drill: Exercise[]} | null} */ (useFetched("/api/practice", seq))?.drill;
  const next = drill?.find((exercise) => !exercise.done);
  const words = next
    ? html`<strong>${(drill?.indexOf(next) ?? 0) + 1} of ${drill?.length}.</strong> ${next.task}`
    : drill && html`<strong>The drill is done.</strong> Play on, or tap here to end the practice.`;
  return html`<a class="prompt drill" href="/ref/practice" aria-live="polite"><span>${words ?? "The drill"}</span></a>`;
}

/** @param {{seq: number}} props */
function SetupPrompt({ seq }) {
  const setup = /** @type {{steps: {title: string, status: string}[]} | null} */ (useFetched("/api/setup", seq));
  const next = setup?.steps.find((step) => step.status === "todo");
  const words = next ? `Set up the event. Next: ${next.title}` : "Ready. To begin, open channels under People";
  return html`<a class="prompt" href="/ref/setup"><span>${setup ? words : "Set up the event"}</span></a>`;
}

export function Prompt() {
  const { doc, view, place } = useTable();
  const empty = !view.last_move && Object.keys(view.characters).length === 0;
  if (!PRACTICE && !(empty && place.tab === "Play")) return null;
  return html`<${PRACTICE ? DrillPrompt : SetupPrompt} seq=${doc.seq} />`;
}
