// What the ref's ghosts can tell a player who is stuck.
import { StaleBanner, useFetched, useLive } from "../public/live.js";
import { MapView, Swatch, useStaffChart } from "../public/map.js";
import { html, mount, plural, useState } from "../public/ui.js";
import { Heading } from "./frame.js";
import { useTicks } from "./ticks.js";
import { Wheel } from "../public/wheel.js";

const SHOWN_AT_FIRST = 8;
// A boost can run out with no command to say so.
const REFRESH_SECONDS = 30;

function Reward({ payouts }) {
  if (!payouts.length) return html`<span class="quiet">Pays nothing</span>`;
  const total = payouts.reduce((sum, payout) => sum + payout.amount, 0);
  const parts = payouts.map(({ amount, element, city }) => `${amount} ${element} from ${city}`);
  return html`<span><b class="pays">Pays ${total}:</b> <small class="quiet">${parts.join(", ")}</small></span>`;
}

function Openings({ openings, chart, focus, onFocus }) {
  const [all, showAll] = useState(false);
  const shown = openings.filter((opening, index) => all || index < SHOWN_AT_FIRST || opening.city === focus);
  return html`${shown.map(
    (opening) => html`<button key=${opening.city} class="opening" data-city=${opening.city}
      aria-pressed=${opening.city === focus} onClick=${() => onFocus(opening.city)}>
      <span class="row"><b class="grow">${opening.city}</b><span class="quiet">${opening.cost} drachma</span></span>
      <${Reward} payouts=${opening.payouts} />
      <span class="row wrap">
        ${opening.concepts.map(
          (name) => html`<span class="concept">${chart.looks[name] && html`<${Swatch} look=${chart.looks[name]} />`}${name}</span>`,
        )}
      </span>
    </button>`,
  )}
  ${shown.length < openings.length && html`<button onClick=${() => showAll(true)}>Show all ${openings.length}</button>`}`;
}

function verdict({ fewest_links: fewest, vacant }) {
  if (fewest === null) return `No links can close it while no Wonder is aligned to ${vacant.join(" or ")}.`;
  return fewest ? `${plural(fewest, "new link")} would close it.` : "Every arc is golden.";
}

const Closing = ({ closing, golden }) =>
  html`<section class="panel stack closing">
    <h2>The Wheel</h2>
    <p>${verdict(closing)}</p>
    <${Wheel} golden=${golden} />
    <ul class="rows">
      ${closing.gaps.map(
        (gap) => html`<li>
          <span class="grow">${gap.links.map((link) => link.join(" – ")).join(", or ") || "No link is possible"}</span>
          <small class="quiet">${gap.sign} to ${gap.next_sign}</small>
        </li>`,
      )}
    </ul>
  </section>`;

function Rings({ openings, chart }) {
  const size = chart.sticker_diameter;
  return openings.map(({ city, cost, payouts }) => {
    const spot = chart.cities[city];
    return (
      spot && cost === 1 &&
      html`<circle class="ring" data-pays=${payouts.length > 0} cx=${spot.x} cy=${spot.y} r=${size} stroke-width=${size / 3} />`
    );
  });
}

function Hints() {
  const [by, setBy] = useState("");
  const [focus, setFocus] = useState(null);
  const { data, stale, now } = useLive("/gameops/live");
  useTicks(REFRESH_SECONDS);
  const version = data && `${data.tables[0].edition} ${Math.floor(now() / REFRESH_SECONDS)}`;
  const hints = useFetched(`/gameops/hints.json?by=${encodeURIComponent(by)}`, version);
  const chart = useStaffChart(hints?.chart);

  return html`<${StaleBanner} stale=${stale} />
    <main class="gameops stack">
      <${Heading} title="Hints" />
      ${hints && chart &&
      html`<div class="hints">
        <${MapView} chart=${chart} attunements=${hints.attunements} focus=${focus} onTap=${setFocus}>
          <${Rings} openings=${hints.openings} chart=${chart} />
        <//>
        <div class="stack">
          <section class="panel stack">
            <h2>Attunements that would succeed</h2>
            <p class="quiet">Keep this from the players. Ringed cities are bare and open; those in gold would pay.</p>
            <select aria-label="Character" value=${by} onChange=${(event) => setBy(event.target.value)}>
              <option value="">With any concept</option>
              ${hints.characters.map((name) => html`<option value=${name}>${name}</option>`)}
            </select>
            ${!hints.openings.length &&
            html`<p>${hints.wheel_started ? "The Wheel of Fire has started, so the map is closed." : "None would."}</p>`}
            <${Openings} openings=${hints.openings} chart=${chart} focus=${focus} onFocus=${setFocus} />
          </section>
          <${Closing} closing=${hints.closing} golden=${hints.golden_arcs} />
        </div>
      </div>`}
    </main>`;
}

mount(Hints);
