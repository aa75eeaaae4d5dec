// Looking after the table: pre-flight checks, backups and events, and settings.
import { get, post } from "../../public/api.js";
import { html, mount, useEffect, useState } from "../../public/ui.js";
import { ClockControls } from "../clock.js";
import { Backups } from "./backups.js";
import { LossChoices } from "./loss.js";
import { Settings } from "./settings.js";

const LOOK_MS = 1500;
const RESTORE_PATIENCE_MS = 120_000;
const MARKS = { ok: "✓", absent: "–", trouble: "!" };

// This page must work on a table that cannot start, which has no stream to follow.
function useChecks() {
  const [state, setState] = useState({});
  useEffect(() => {
    const look = () =>
      get("/api/checks")
        .then(setState, () => setState((last) => ({ ...last, lost: true })))
        .then(() => setTimeout(look, LOOK_MS));
    look();
  }, []);
  return state;
}

function Checks({ checks, running }) {
  const troubles = checks.filter((check) => check.status === "trouble").length;
  return html`<section class="panel stack">
    <h2>Checks: ${troubles || "none"} in trouble</h2>
    ${running && html`<a class="button" href="/ref/setup">Is the table ready? See the checklist</a>`}
    ${checks.map(
      ({ name, status, detail }) => html`<p class="check-line ${status}" key=${name}>
        <b role="img" aria-label=${status}>${MARKS[status]}</b><span><strong>${name}.</strong> ${detail}</span>
      </p>`,
    )}
    ${running && html`<${ClockControls} doubted=${checks.some(({ name, status }) => name === "Clock" && status === "trouble")} />`}
    <a class="button" href="/api/diagnostics.zip">Download diagnostics (no secrets)</a>
  </section>`;
}

function Care() {
  const { checks, problem, run, lost } = useChecks();
  const [leaving, setLeaving] = useState(null);
  const [error, setError] = useState(null);

  async function restartBy(question, url, body) {
    if (!confirm(question)) return;
    setError(null);
    setLeaving(run);
    await post(url, body, { patience: RESTORE_PATIENCE_MS }).catch((refusal) => (setError(refusal.message), setLeaving(null)));
  }

  const restarting = leaving && leaving === run;
  return html`${(restarting || lost || error) &&
    html`<p class="banner" role="alert" onClick=${() => setError(null)}>
      ${restarting ? "The table is restarting…" : (error ?? "Lost the table. Reconnecting…")}
    </p>`}
    <main class="care">
      <header class="row">
        ${!problem && html`<a class="button plain" href="/ref" aria-label="Back to the ref's page">‹</a>`}
        <h1>${problem ? "The table cannot start" : "Checks, backups and settings"}</h1>
      </header>
      ${problem && html`<p class="panel problem" role="alert">${problem}</p>`}
      ${problem && html`<${LossChoices} key=${run} restartBy=${restartBy} />`}
      ${leaving && !restarting && !problem && html`<p class="panel done" role="status">Done. The table is running again.</p>`}
      ${checks &&
      html`<${Checks} checks=${checks} running=${!problem} />
        <${Backups} key="backups ${run}" restartBy=${restartBy} />
        <${Settings} key="settings ${run}" restartBy=${restartBy} />`}
    </main>`;
}

mount(Care);
