// The queue for seats, as the whole tent sees it.
import { html, useEffect, useState } from "./ui.js";

/**
 * `QueueView`, from players/seating.py.
 * @typedef {{name: string, called: boolean, until: number | null}} Waiting
 * @typedef {{length: number, front: Waiting[], free_seats: number[]}} Queue
 */

// Beside those who are called. More would cover the map.
const NAMES_SHOWN = 4;

/** @param {number[]} seats */
export const seatsInWords = (seats) => `seat ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(seats.map(String))}`;

/** The minutes and seconds left until a table time. @param {{until: number, now: () => number}} props */
export function Countdown({ until, now }) {
  const [, redraw] = useState({});
  useEffect(() => {
    const timer = setInterval(() => redraw({}), 500);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, Math.floor(until - now()));
  return html`<span role="timer">${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}</span>`;
}

/** @param {{queue: Queue, now: () => number}} props */
export function QueuePanel({ queue, now }) {
  if (!queue.length) return null;
  const called = queue.front.filter((each) => each.called);
  const next = queue.front.slice(called.length, called.length + NAMES_SHOWN);
  const more = queue.length - called.length - next.length;
  return html`<aside class="queue" aria-label="The queue">
    ${called.length > 0 &&
    html`<h2>Come to ${seatsInWords(queue.free_seats)}</h2>
      <ol class="called">
        ${called.map(({ name, until }) => html`<li key=${name}><b>${name}</b> ${until && html`<${Countdown} until=${until} now=${now} />`}</li>`)}
      </ol>`}
    ${next.length > 0 && html`<h2>Next</h2><ol>${next.map(({ name }) => html`<li key=${name}><span>${name}</span></li>`)}</ol>`}
    ${more > 0 && html`<p class="quiet">and ${more} more</p>`}
  </aside>`;
}
