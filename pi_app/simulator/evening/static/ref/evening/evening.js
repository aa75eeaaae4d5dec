// The simulated evening: its display, a ref's phone, and the count of what went wrong and what came of it.
import { useLive } from "../../public/live.js";
import { html, mount, pageData } from "../../public/ui.js";

/**
 * `Report`, from simulator/evening/evening.py.
 * @typedef {{players: number, seconds: number, seated: number, gone: number, moves: number,
 *   incidents: Record<string, number>, errors: Record<string, number>}} Report
 */

const INCIDENTS = {
  double_entry: "Moves begun by two refs",
  double_tap: "Double taps",
  lost_request: "Requests lost",
  lost_reply: "Replies lost",
  walk_away: "Players who walked off",
  passed_over: "Passed over in the queue",
  old_key: "Tries at an old seat",
  restart: "Restarts",
};
const ERRORS = {
  moves_doubled: "Moves doubled",
  moves_lost: "Moves lost",
  coins_wrong: "Coins wrongly taken",
  quintessence_wrong: "Rewards wrongly given",
  seats_intruded: "Seats played by another",
};

/** @param {{title: string, labels: Record<string, string>, counts: Record<string, number>, look?: (count: number) => string}} props */
const Counts = ({ title, labels, counts, look = () => "" }) =>
  html`<section class="panel">
    <h2>${title}</h2>
    <dl>${Object.entries(labels).map(([key, label]) => html`<div><dt>${label}</dt><dd class=${look(counts[key])}>${counts[key]}</dd></div>`)}</dl>
  </section>`;

/** @param {Report} report */
function progress({ players, seconds, seated, gone, moves }) {
  const minutes = Math.floor(seconds / 60);
  const time = `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${gone === players ? `All over after ${time}` : `${time} in`}: ${seated} of ${players} players have sat, and made ${moves} moves.`;
}

function EveningPage() {
  const { data, stale } = useLive("/demo/evening/live");
  const report = /** @type {Report | null} */ (data);
  if (!report) return null;
  return html`<main class="evening">
    <header>
      <h1>Saturday night</h1>
      <p class="grow" role="status">${stale ? "The table is off. In the middle of the evening, that is the generator." : progress(report)}</p>
      <a class="button plain" href="//${location.hostname}:${pageData.tent_port}/demo">Back to the tent</a>
    </header>
    <iframe class="display" src="/display" title="The display" inert />
    <div class="counts">
      <${Counts} title="What has gone wrong" labels=${INCIDENTS} counts=${report.incidents} />
      <${Counts} title="Errors, for ${report.gone} who have left" labels=${ERRORS} counts=${report.errors}
        look=${(/** @type {number} */ count) => (count ? "wrong" : "right")} />
    </div>
    <iframe class="phone" src="/ref" title="A fourth ref's phone" inert />
  </main>`;
}

mount(EveningPage);
