// The ref's page for the lights.
import { post } from "../../public/api.js";
import { LightsLayer } from "../../public/lights.js";
import { StaleBanner, useLive } from "../../public/live.js";
import { MapView, useChart } from "../../public/map.js";
import { html, mount, useEffect, useRef, useState } from "../../public/ui.js";
import { LayoutMarks, LayoutPanel } from "./layout.js";
import { WalkPanel, useWalk } from "./walk.js";

function Dimmer({ dimmer, hasLeds, act }) {
  // The slider stays under the finger, whatever arrives meanwhile.
  const [dragged, setDragged] = useState(null);
  const set = (change) => act("/ref/lights/dimmer", change);
  const percent = dragged ?? Math.round(dimmer.brightness * 100);
  return html`<section class="panel stack">
    <div class="row">
      <button class="grow" aria-pressed=${dimmer.blackout} onClick=${() => set({ blackout: !dimmer.blackout })}>
        Blackout
      </button>
      <button class="grow" aria-pressed=${dimmer.calm} onClick=${() => set({ calm: !dimmer.calm })}>Calm</button>
    </div>
    ${hasLeds &&
    html`<label
      >Brightness ${percent}%
      <input type="range" min="10" max="100" step="5" value=${percent}
        onInput=${(event) => setDragged(Number(event.target.value))}
        onChange=${(event) => set({ brightness: event.target.value / 100 }).then(() => setDragged(null))} />
    </label>`}
  </section>`;
}

function Links({ wonders, act }) {
  const [wonder, setWonder] = useState(wonders[0]);
  return html`<section class="panel row">
    <select class="grow" aria-label="Wonder" value=${wonder} onChange=${(event) => setWonder(event.target.value)}>
      ${wonders.map((name) => html`<option key=${name} value=${name}>${name}</option>`)}
    </select>
    <button onClick=${() => act("/api/commands", { do: "show_links", wonder })}>Light its links</button>
  </section>`;
}

function Status({ health, string }) {
  const drawn = health.status === "ok" && ` About ${string.amps.toFixed(1)} A of the ${string.limit_amps} A allowed.`;
  return html`<p class="trail ${health.status === "trouble" ? "error" : "quiet"}">${health.detail}${drawn}</p>`;
}

function Lights({ live }) {
  const [data, setData] = useState(live);
  const [error, setError] = useState(null);
  const latest = useRef();
  latest.current = live;
  useEffect(() => setData(live), [live]);

  // Resolves to whether it worked.
  async function act(url, body) {
    try {
      const [asked, answer] = [latest.current, await post(url, body)];
      // An answer that the stream has overtaken is old news, and nothing would come to correct it.
      if (answer.dimmer && latest.current === asked) setData(answer);
      setError(null);
      return true;
    } catch (refusal) {
      setError(refusal.message);
      return false;
    }
  }

  const { string } = data;
  const chart = useChart(data.chart);
  const walk = useWalk(string, act);
  return html`<main class="lights-page">
    <header class="row"><a class="button plain" href="/ref">‹ Ref’s page</a><h1>Lights</h1></header>
    ${chart &&
    html`<${MapView} chart=${chart} controls=${!walk} onTap=${(_, point) => walk?.place([point.x, point.y])}>
      ${string && html`<${LayoutMarks} string=${string} chart=${chart} walking=${Boolean(walk)} />`}
      ${!walk && html`<${LightsLayer} chart=${chart} />`}
    <//>`}
    <div class="controls stack">
      <${Status} health=${data.health} string=${string} />
      ${walk
        ? html`<${WalkPanel} walk=${walk} string=${string} />`
        : html`<${Dimmer} dimmer=${data.dimmer} hasLeds=${Boolean(string)} act=${act} />
            ${data.wonders.length > 0 && html`<${Links} wonders=${data.wonders} act=${act} />`}
            ${string && html`<${LayoutPanel} string=${string} act=${act} />`}`}
    </div>
    ${error && html`<button class="banner" role="alert" onClick=${() => setError(null)}>${error}</button>`}
  </main>`;
}

function Page() {
  const { data, stale } = useLive("/ref/lights/live");
  return html`<${StaleBanner} stale=${stale} />${data && html`<${Lights} live=${data} />`}`;
}

mount(Page);
