// What a forecast found, for one set of rules or two side by side.
import { html } from "../../public/ui.js";
import { FillChart, Legend, RangeBars, SERIES, amount } from "./charts.js";

/** @typedef {import("./charts.js").Range} Range */
/** @typedef {import("../rule-fields.js").Rules} Rules */
/** @typedef {{players: number, moves: number, runs: number, seed: number, crowd: string}} Scenario */
/** @typedef {{title: string, method: string, remedy: string, rule: string, value: unknown}} Exploit */
/**
 * @typedef {object} Forecast
 * @property {string} board
 * @property {number} cities
 * @property {Scenario} scenario
 * @property {Rules} rules
 * @property {Record<string, Range>} quintessence
 * @property {Range} drachma
 * @property {Range} failures
 * @property {Range} gameops_calls
 * @property {Range} most_attuned
 * @property {import("./charts.js").MapSample[]} attuned
 * @property {{cities: string[], reward: number, cost: number} | null} best_chain
 * @property {Exploit[]} exploits
 * @property {string[]} assumptions
 */

/** @param {{forecast: Forecast, onTry?: (exploit: Exploit) => void}} props */
function Exploits({ forecast: { exploits, best_chain: chain }, onTry }) {
  return html`${exploits.length === 0 && html`<p>None was found.</p>`}
    ${exploits.map(
      (exploit) => html`<article class="stack" key=${exploit.title}>
        <p><strong>${exploit.title}.</strong> ${exploit.method}</p>
        ${onTry
          ? html`<button onClick=${() => onTry(exploit)}>Try: ${exploit.remedy}</button>`
          : html`<p class="quiet">To close it: ${exploit.remedy}</p>`}
      </article>`,
    )}
    ${chain &&
    html`<details>
      <summary>The best chain found pays ${amount(chain.reward)}</summary>
      <p class="quiet">${chain.cities.join(", ")}</p>
    </details>`}`;
}

/** @param {{forecasts: Forecast[], onTry: (exploit: Exploit) => void}} props */
export function Results({ forecasts, onTry }) {
  const [first] = forecasts;
  const compared = forecasts.length > 1;
  /** @param {(forecast: Forecast) => Range} pick */
  const each = (pick) => forecasts.map(pick);
  const elements = Object.keys(first.quintessence).map((element) => [element, each((one) => one.quintessence[element])]);
  const { players, moves } = first.scenario;

  return html`<h2>${first.board}: ${amount(players)} players, ${amount(moves)} moves</h2>
    <p class="quiet">Each figure is the middle run's, then the range of nine runs in ten. Stock for the top of the range.</p>
    ${compared && html`<${Legend} />`}
    <div class="columns">
      <section class="panel stack" data-chart="stock">
        <h3>Quintessence to stock</h3>
        <${RangeBars} rows=${Object.fromEntries(elements)} />
        <h3>Drachma</h3>
        <${RangeBars} rows=${{ Taken: each((one) => one.drachma) }} />
      </section>
      <section class="panel stack" data-chart="play">
        <h3>How full the map gets</h3>
        <${FillChart} series=${forecasts.map((one) => one.attuned)} cities=${first.cities} />
        <${RangeBars} rows=${{ "At most": each((one) => one.most_attuned) }} />
        <h3>Failures, and calls to GameOps</h3>
        <${RangeBars} rows=${{ Failures: each((one) => one.failures), Calls: each((one) => one.gameops_calls) }} />
      </section>
    </div>
    <div class="columns">
      ${forecasts.map(
        (forecast, at) => html`<section class="panel stack exploits series-${at}">
          <h3>Exploits${compared && `: ${SERIES[at]}`}</h3>
          <${Exploits} forecast=${forecast} onTry=${at === forecasts.length - 1 ? onTry : undefined} />
        </section>`,
      )}
    </div>
    <section class="panel stack">
      <h3>What it assumes</h3>
      <ul class="quiet">${first.assumptions.map((assumption) => html`<li>${assumption}</li>`)}</ul>
    </section>`;
}
