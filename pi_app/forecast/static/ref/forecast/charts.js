// The forecast's charts. Each draws one or two sets of rules on one scale.
import { html } from "../../public/ui.js";

/** @typedef {{low: number, median: number, high: number}} Range */
/** @typedef {{moves: number, attuned: Range}} MapSample */

export const SERIES = ["The table's rules", "Your trial"];

const PLOT = { width: 340, height: 190, left: 34, right: 8, top: 8, bottom: 22 };

/** @param {number} number */
export function amount(number) {
  const [figures, power] = number.toExponential(1).split("e+");
  return number < 1e9 ? number.toLocaleString("en") : html`${figures} × 10<sup>${power}</sup>`;
}

export const Legend = () =>
  html`<p class="legend">${SERIES.map((name, at) => html`<span class="series-${at}">${name}</span>`)}</p>`;

/**
 * A bar is solid up to the low figure and pale up to the high one, with a line at the median.
 * @param {{range: Range, most: number, series: number, compared: boolean}} props
 */
function Bar({ range: { low, median, high }, most, series, compared }) {
  const share = (/** @type {number} */ value) => `${(100 * value) / most}%`;
  return html`<div class="bar series-${series}">
    <span class="track" role="img" aria-label=${compared ? SERIES[series] : "Range"}>
      <i class="high" style=${{ width: share(high) }} /><i class="low" style=${{ width: share(low) }} />
      <i class="median" style=${{ left: share(median) }} />
    </span>
    <strong>${amount(median)}</strong>
    <span class="quiet">${amount(low)}–${amount(high)}</span>
  </div>`;
}

/** @param {{rows: Record<string, Range[]>}} props Each row has a range for each set of rules. */
export function RangeBars({ rows }) {
  const most = Math.max(1, ...Object.values(rows).flatMap((ranges) => ranges.map(({ high }) => high)));
  return html`<dl class="bars">
    ${Object.entries(rows).map(
      ([label, ranges]) => html`<dt>${label}</dt>
        <dd>
          ${ranges.map((range, at) => html`<${Bar} range=${range} most=${most} series=${at} compared=${ranges.length > 1} />`)}
        </dd>`,
    )}
  </dl>`;
}

/** @param {{series: MapSample[][], cities: number}} props */
export function FillChart({ series, cities }) {
  const { width, height, left, right, top, bottom } = PLOT;
  const lastMove = series[0][series[0].length - 1].moves;
  const x = (/** @type {number} */ moves) => left + ((width - left - right) * moves) / lastMove;
  const y = (/** @type {number} */ attuned) => height - bottom - ((height - top - bottom) * attuned) / cities;
  /** @param {MapSample[]} samples @param {keyof Range} bound */
  const points = (samples, bound) => [[x(0), y(0)], ...samples.map(({ moves, attuned }) => [x(moves), y(attuned[bound])])];

  return html`<svg class="fill" viewBox="0 0 ${width} ${height}" role="img" aria-label="Cities attuned, move by move">
    ${[0, Math.round(cities / 2), cities].map(
      (count) => html`<line x1=${x(0)} x2=${x(lastMove)} y1=${y(count)} y2=${y(count)} />
        <text x=${left - 6} y=${y(count) + 4} text-anchor="end">${count}</text>`,
    )}
    <text x=${x(0)} y=${height - 4}>0</text>
    <text x=${x(lastMove)} y=${height - 4} text-anchor="end">${amount(lastMove)} moves</text>
    ${series.map(
      (samples, at) => html`<g class="series-${at}">
        <polygon points=${[...points(samples, "high"), ...points(samples, "low").reverse()].join(" ")} />
        <polyline points=${points(samples, "median").join(" ")} />
      </g>`,
    )}
  </svg>`;
}
