// The forecast's page: what to simulate, a trial set of rules, and the results.
import { post } from "../../public/api.js";
import { StaleBanner, useLive } from "../../public/live.js";
import { html, mount, pageData, plural, useEffect, useRef, useState } from "../../public/ui.js";
import { GROUPS, RuleInput, asText, changesTo, commandFor, shown } from "../rule-fields.js";
import { Results } from "./results.js";

/** @typedef {import("../rule-fields.js").Rules} Rules */
/** @typedef {import("../rule-fields.js").Edits} Edits */
/** @typedef {import("./results.js").Forecast} Forecast */
/** @typedef {import("./results.js").Scenario} Scenario */
/** @typedef {{progress: number | null, forecasts: Forecast[], error: string | null}} Status */
/** @typedef {{target: HTMLInputElement}} Typed */

const CROWDS = { new: "Most of them guess", mixed: "Some know the rules", practised: "Most know the rules" };
// No simulated player builds a road or minds a lower rung, so these would change nothing.
const NOT_SIMULATED = ["road_cost", "large_reward", "tent_effect", "mass_strikedown", "bead_pull", "healing_bead_pull"];
const STRANDED = "stranded_cities_fall";
const FIELD_GROUPS = Object.entries(GROUPS).map(([title, fields]) => ({
  title,
  rules: Object.keys(fields).filter((rule) => !NOT_SIMULATED.includes(rule)),
}));
const SIMULATED = [...FIELD_GROUPS.flatMap((group) => group.rules), STRANDED];

/** The edits that would make `rules` forecast as `other` does. @param {Rules} rules @param {Rules} other */
function editsBetween(rules, other) {
  const texts = asText(other);
  return changesTo(rules, Object.fromEntries(SIMULATED.map((rule) => [rule, texts[rule]])));
}

/** @param {{scenario: Scenario, onChange: (scenario: Scenario) => void}} props */
function ScenarioFields({ scenario, onChange }) {
  /** @param {"players" | "moves" | "runs"} key @param {string} label */
  const count = (key, label) => html`<label class="grow">${label}
    <input type="number" inputmode="numeric" required min="1" max=${pageData.most[key]} value=${scenario[key]}
      onInput=${(/** @type {Typed} */ { target }) => onChange({ ...scenario, [key]: target.value && Number(target.value) })} />
  </label>`;
  return html`<div class="row">${count("players", "Players")}${count("moves", "Moves")}${count("runs", "Runs")}</div>
    <label>The players
      <select value=${scenario.crowd} onChange=${(/** @type {Typed} */ { target }) => onChange({ ...scenario, crowd: target.value })}>
        ${Object.entries(CROWDS).map(([crowd, words]) => html`<option value=${crowd}>${words}</option>`)}
      </select>
    </label>`;
}

/** @param {{rules: Rules, edits: Edits, onChange: (edits: Edits) => void}} props */
function TrialFields({ rules, edits, onChange }) {
  const count = Object.keys(edits).length;
  return html`<details>
    <summary>Compare with other rules${count > 0 && `: ${plural(count, "change")}`}</summary>
    <div class="stack">
      ${FIELD_GROUPS.map(
        (group) => html`<h3>${group.title}</h3>
          ${group.rules.map((rule) => html`<${RuleInput} key=${rule} rule=${rule} rules=${rules} edits=${edits} onChange=${onChange} />`)}`,
      )}
      <label class="check">
        <input type="checkbox" checked=${(edits[STRANDED] ?? shown(rules[STRANDED])) === "true"}
          onChange=${(/** @type {Typed} */ { target }) => onChange(changesTo(rules, { ...edits, [STRANDED]: shown(target.checked) }))} />
        Cities cut off from every Wonder become bare
      </label>
      <button type="button" disabled=${count === 0} onClick=${() => onChange({})}>Back to the table's rules</button>
    </div>
  </details>`;
}

/**
 * Makes the trial's rules the table's, once the ref has seen what that does.
 * @param {{rules: Rules, trial: Rules, attempt: (action: () => Promise<unknown>) => void}} props
 */
function Adoption({ rules, trial, attempt }) {
  const [reminders, setReminders] = useState(/** @type {string[]} */ ([]));
  const edits = editsBetween(rules, trial);

  async function adopt() {
    const command = commandFor(rules, edits);
    const { card, cleared } = await post("/api/preview", command);
    const clearing = cleared?.length ? ` That clears ${plural(cleared.length, "city", "cities")}.` : "";
    if (confirm(`${card.title}.${clearing} Play by these from now on?`)) {
      setReminders((await post("/api/commands", command)).card.reminders ?? []);
    }
  }

  return Object.keys(edits).length > 0
    ? html`<button type="button" onClick=${() => attempt(adopt)}>Make the trial's rules the table's</button>`
    : html`<p role="status">The table now plays by the trial's rules. ${reminders.join(" ")}</p>`;
}

/** @param {{rules: Rules, status: Status}} props */
function Forecaster({ rules, status: { progress, forecasts, error: failure } }) {
  const [base, trial] = forecasts;
  const [scenario, setScenario] = useState(/** @type {Scenario} */ (base?.scenario ?? pageData.usual));
  const [edits, setEdits] = useState(trial ? editsBetween(rules, trial.rules) : {});
  const [error, setError] = useState(/** @type {string | null} */ (null));
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const running = progress !== null;
  // An edit that the table has taken up is no longer a difference.
  useEffect(() => setEdits((/** @type {Edits} */ old) => changesTo(rules, old)), [JSON.stringify(rules)]);

  /** @param {() => Promise<unknown>} action */
  function attempt(action) {
    setError(null);
    action().catch((refusal) => setError(refusal.message));
  }

  /** @param {Edits} tried */
  function start(tried) {
    setEdits(tried);
    if (!form.current?.reportValidity()) return;
    // On a phone the trial's fields would keep the progress bar and the results off the screen.
    form.current.querySelector("details")?.removeAttribute("open");
    scrollTo(0, 0);
    attempt(() => post("/api/forecast", { scenario, trial: commandFor(rules, tried) }));
  }

  /** @param {SubmitEvent} submitted */
  function submit(submitted) {
    submitted.preventDefault();
    start(edits);
  }

  /** @param {import("./results.js").Exploit} exploit */
  const tryRemedy = ({ rule, value }) => start(changesTo(rules, { ...edits, [rule]: shown(value) }));
  const outdated = base && !forecasts.some((each) => Object.keys(editsBetween(rules, each.rules)).length === 0);

  return html`${error && html`<button class="banner whole" role="alert" onClick=${() => setError(null)}>${error}</button>`}
    <form class="panel stack" ref=${form} onSubmit=${submit}>
      <${ScenarioFields} scenario=${scenario} onChange=${setScenario} />
      <${TrialFields} rules=${rules} edits=${edits} onChange=${setEdits} />
      ${running
        ? html`<div class="row" key="progress">
            <progress class="grow" value=${progress} aria-label="The forecast's progress" />
            <button type="button" onClick=${() => attempt(() => post("/api/forecast/stop"))}>Stop</button>
          </div>`
        : html`<button class="primary">${Object.keys(edits).length > 0 ? "Forecast both" : "Forecast"}</button>`}
      ${failure && html`<p class="error" role="alert">${failure}</p>`}
      ${outdated && html`<p class="error">The table's rules have changed since this forecast.</p>`}
      ${trial && !outdated && html`<${Adoption} rules=${rules} trial=${trial.rules} attempt=${attempt} />`}
    </form>
    <div class="results stack">
      ${base
        ? html`<${Results} forecasts=${forecasts} onTry=${tryRemedy} />`
        : html`<p class="quiet">
            Simulated players play this board and roster many times, from a bare map, to show what to stock and how the
            rules could be abused. The real game is not touched, and can go on meanwhile.
          </p>`}
    </div>`;
}

function Page() {
  const { data, stale } = useLive("/api/forecast/live");
  return html`<${StaleBanner} stale=${stale} />
    <main class="forecast">
      <header class="row">
        <a class="button plain" href="/ref" aria-label="Back to the ref's page">‹</a>
        <h1>Forecast</h1>
      </header>
      ${data && html`<${Forecaster} ...${data} />`}
    </main>`;
}

mount(Page);
