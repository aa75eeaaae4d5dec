// One table in full: its streak, and the panels beneath.
import { useFetched } from "../public/live.js";
import { html, plural } from "../public/ui.js";
import { Wheel } from "../public/wheel.js";
import { Deeds, LiveMap, Shift } from "./at-the-table.js";
import { Messages } from "./messages.js";
import { StreakChart } from "./streak-chart.js";
import { ago, CONSEQUENCES, isOpen, lastHeard, nextFailure } from "./words.js";

const ELEMENTS = ["Air", "Earth", "Fire", "Water", "Any"];

const Panel = ({ title, name, children }) =>
  html`<section class="panel stack ${name}"><h3>${title}</h3>${children}</section>`;

function Streak({ tile, rungs = {}, now }) {
  const { streak } = tile;
  return html`<section class="panel streak" data-level=${tile.level} data-lost=${tile.lost}>
    <h3>${tile.lost ? "Last known streak" : "Failures in a row"}</h3>
    <p class="figure">${streak ?? "?"}</p>
    ${tile.lost
      ? html`<p class="next" role="alert"><strong>Lost.</strong><br /> ${lastHeard(tile, now)}</p>`
      : html`<p class="next">Next failure:<br /><strong>${nextFailure(tile)}</strong></p>`}
    ${tile.paused && html`<p class="paused">Play is paused.</p>`}
    ${tile.trouble && html`<p class="error">${tile.trouble}</p>`}
    <ol>
      ${Object.entries(rungs).map(([name, rung]) => html`<li data-reached=${streak >= rung}><b>${rung}</b> ${CONSEQUENCES[name]}</li>`)}
    </ol>
  </section>`;
}

const Meter = ({ name, value, most, colour, text }) =>
  html`<div class="meter">
    <span>${name}</span>
    <i><i style=${{ width: `${(100 * value) / (most || 1)}%`, background: colour }} /></i>
    <b>${text ?? value.toLocaleString()}</b>
  </div>`;

const Moves = ({ recent, time }) =>
  html`<${Panel} title="Recent moves" name="moves">
    ${!recent.length && html`<p class="quiet">None yet.</p>`}
    <ul class="rows">
      ${recent.map(
        (move) => html`<li data-result=${move.result}>
          <span class="grow">${move.by && `${move.by}: `}${move.what}</span>
          <b>${move.faults.join(", ") || (move.paid ? `paid ${move.paid.toLocaleString()}` : move.result)}</b>
          <time class="quiet">${ago(time - move.at)}</time>
        </li>`,
      )}
    </ul>
  <//>`;

function Takings({ totals }) {
  const most = Math.max(0, ...Object.values(totals.paid));
  return html`<${Panel} title="Quintessence paid" name="takings">
    ${[...new Set([...ELEMENTS, ...Object.keys(totals.paid)])].map(
      (element) => html`<${Meter} name=${element} value=${totals.paid[element] ?? 0} most=${most} />`,
    )}
    <p><b>${totals.drachma.toLocaleString()}</b> drachma taken.</p>
    <p class="quiet">${plural(totals.moves, "move")}, of which ${totals.failures} failed.</p>
  <//>`;
}

function Magisteria({ magisteria }) {
  const sum = (field) => magisteria.reduce((total, share) => total + share[field], 0);
  return html`<${Panel} title="Cities attuned: ${sum("attuned")} of ${sum("cities")}" name="magisteria">
    ${magisteria.map(
      ({ name, attuned, cities, colour }) =>
        html`<${Meter} name=${name} value=${attuned} most=${cities} colour=${colour} text="${attuned}/${cities}" />`,
    )}
  <//>`;
}

const Wonders = ({ wonders, golden_arcs: golden, wheel_started: started }) =>
  html`<${Panel} title="Wonders and the Wheel" name="wonders">
    ${started && html`<p><strong>The Wheel of Fire has started.</strong></p>`}
    <div class="row wrap">
      <${Wheel} golden=${golden} />
      <ul class="grow">
        ${Object.entries(wonders).map(
          ([name, { status, sign, titan }]) =>
            html`<li>${name} <span class="quiet">${sign ?? (titan ? `${status} ${titan}` : status)}</span></li>`,
        )}
      </ul>
    </div>
  <//>`;

const Devices = ({ health }) =>
  html`<${Panel} title="Devices" name="devices">
    <ul class="rows">
      ${health.map(
        ({ name, status, detail }) => html`<li data-status=${status}>
          <span class="grow">${name} <small class="quiet">${detail}</small></span><b>${status}</b>
        </li>`,
      )}
    </ul>
  <//>`;

function Answered({ alerts, returning, time }) {
  const settled = alerts.filter((alert) => !isOpen(alert));
  return html`<${Panel} title="Recent alerts" name="answered">
    ${!settled.length && html`<p class="quiet">None has been answered yet.</p>`}
    <ul class="rows">
      ${settled.map(
        (alert) => html`<li key=${alert.key}>
          <span class="grow">
            ${alert.text}
            <small class="quiet">
              ${returning.includes(alert.key) ? "acknowledged; the table has yet to hear" : alert.stage}
              ${" "}${alert.note && html`<q>${alert.note}</q>`}
            </small>
          </span>
          <time class="quiet">${ago(time - alert.at)}</time>
        </li>`,
      )}
    </ul>
  <//>`;
}

export function TableDetail({ tile, now }) {
  const detail = useFetched(`/gameops/detail?table=${encodeURIComponent(tile.name)}`, tile.edition);
  const { bulletin, vitals, returning, rungs, levels } = detail ?? {};
  const time = now - tile.offset;
  // Nothing is known of the time since a lost table was heard, so its chart stops there.
  const until = tile.lost ? (tile.heard ?? -Infinity) - tile.offset : time;
  return html`<div class="detail" data-lost=${tile.lost}>
    <${Streak} tile=${tile} rungs=${rungs} now=${now} />
    <${Messages} tile=${tile} time=${time} />
    ${vitals?.shift && html`<${Shift} ...${vitals.shift} />`}
    ${bulletin?.map_edition != null &&
    html`<${LiveMap} table=${tile.name} lost=${tile.lost} edition=${bulletin.map_edition} attunements=${bulletin.attunements} />
      <${Deeds} table=${tile.name} deeds=${vitals?.deeds ?? []} changes=${bulletin.trade_changes} />`}
    ${bulletin &&
    html`<${Panel} title="The streak through the event. Longest: ${bulletin.totals.longest_streak}" name="history">
        <${StreakChart} chart=${bulletin.chart} levels=${levels} until=${until}
          ends=${(start, end) => [ago(time - start), tile.lost ? ago(time - end) : "now"]} />
      <//>
      <${Moves} recent=${bulletin.recent} time=${time} />
      <${Takings} totals=${bulletin.totals} />
      <${Magisteria} magisteria=${bulletin.magisteria} />
      <${Wonders} ...${bulletin} />`}
    ${vitals &&
    html`<${Answered} alerts=${vitals.alerts} returning=${returning} time=${time} />
      <${Devices} health=${vitals.health} />`}
  </div>`;
}
