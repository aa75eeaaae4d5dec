// The streak through the event, as steps. `until` is the table time that the chart runs up to.
import { html } from "../public/ui.js";

const SHORTEST_SECONDS = 60;

export function StreakChart({ chart, levels, until, ends }) {
  const levelOf = (streak) => Object.keys(levels).find((level) => streak >= levels[level]) ?? "calm";
  const marked = [levels.warning, levels.call].filter(Boolean);
  const { bars, seconds_per_bar: width } = chart;
  if (!bars.length) return html`<p class="quiet">No move has been made yet.</p>`;
  const end = Math.max(until, bars.at(-1).at(0) + width);
  const start = Math.min(bars[0][0], end - SHORTEST_SECONDS);
  const highest = Math.max(...bars.map(([, peak]) => peak));
  const top = Math.max((levels.call ?? 0) + 1, highest);
  const x = (time) => (100 * (time - start)) / (end - start);
  const y = (streak) => 100 * (1 - streak / top);
  const step = (from, to, streak) =>
    streak > 0 &&
    to > from &&
    html`<rect data-level=${levelOf(streak)} x=${x(from)} width=${Math.max(0.4, x(to) - x(from))}
      y=${y(streak)} height=${100 - y(streak)} />`;
  const [first, last] = ends(start, end);
  return html`<figure class="streak-chart">
    <div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="The streak, which peaked at ${highest}">
        ${bars.map(([at, peak, left], index) => [
          step(at, at + width, peak),
          step(at + width, bars[index + 1]?.[0] ?? end, left),
        ])}
      </svg>
      ${(top > 2 * levels.call ? [levels.call, top] : marked).map((streak) => html`<span style=${{ top: `${y(streak)}%` }}>${streak}</span>`)}
    </div>
    <figcaption class="quiet"><span>${first}</span><span>${last}</span></figcaption>
  </figure>`;
}
