// Starting and ending a practice game, and the whole of its drill.
import { post } from "../../public/api.js";
import { StaleBanner, useLive } from "../../public/live.js";
import { PRACTICE } from "../../public/practice.js";
import { html, mount, useState } from "../../public/ui.js";

/** @typedef {import("./prompt.js").Exercise} Exercise */

/** @param {{drill: Exercise[]}} props */
function Drill({ drill }) {
  const next = drill.find((exercise) => !exercise.done);
  return html`<h2 role="status">${next ? "A ten-minute drill" : "The drill is done"}</h2>
    <ol class="stack">
      ${drill.map(
        (exercise, at) => html`<li class="panel step ${exercise.done ? "done" : "todo"}" data-step=${exercise.skill}>
          <p class="heading">
            <b role="img" aria-label=${exercise.done ? "done" : "to do"}>${exercise.done ? "✓" : at + 1}</b>
            <strong>${exercise.title}</strong>
          </p>
          ${exercise === next && html`<p>${exercise.task}</p>`}
          ${(exercise === next || exercise.done) && html`<p class="quiet">${exercise.lesson}</p>`}
          ${exercise === next && html`<a class="button primary" href="/ref">Go to the table</a>`}
        </li>`,
      )}
    </ol>`;
}

const Introduction = () => html`<section class="panel stack">
  <h2>A game that does not count</h2>
  <p>It starts from this map and these rules, with a ten-minute drill for a new ref.</p>
  <p class="quiet">
    Every page, seat box and light at this table joins in, and every screen says “Practice”. The real game waits
    untouched, with its draws, stock and exports, and no alert is sent on.
  </p>
  <p class="quiet">It lasts until you end it or the table restarts, and is then thrown away.</p>
</section>`;

function Practice() {
  const { data, stale } = useLive("/api/practice/live");
  const [changing, setChanging] = useState(false);
  const [error, setError] = useState(/** @type {string | null} */ (null));
  const drill = /** @type {{drill: Exercise[]} | null} */ (data)?.drill;

  async function change() {
    if (PRACTICE && !confirm("End the practice for everyone, and go back to the real game?")) return;
    setChanging(true);
    setError(null);
    try {
      await post(PRACTICE ? "/api/practice/end" : "/api/practice/start");
    } catch (refusal) {
      setError(/** @type {Error} */ (refusal).message);
      setChanging(false);
    }
  }

  const label = PRACTICE ? "End the practice" : "Start a practice";
  return html`<${StaleBanner} stale=${stale && !changing} />
    <main class="setup stack">
      <header class="row">
        <a class="button plain" href="/ref" aria-label="Back to the ref's page">‹</a>
        <h1>Practice</h1>
      </header>
      ${PRACTICE ? drill && html`<${Drill} drill=${drill} />` : html`<${Introduction} />`}
      ${error && html`<p class="error" role="alert">${error}</p>`}
      <button class=${drill?.some(({ done }) => !done) ? "" : "primary"} disabled=${changing || !drill} onClick=${change}>
        ${changing ? "The table is changing games…" : label}
      </button>
    </main>`;
}

mount(Practice);
