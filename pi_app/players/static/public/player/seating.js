// The top of a player's own page: take a free seat, or wait for one.
import { post } from "../api.js";
import { Countdown, seatsInWords } from "../queue.js";
import { html, plural, useEffect, useRef, useState } from "../ui.js";

/** @import {Character} from "./page.js" */
/** @import {Queue} from "../queue.js" */

// New choices take no tap for this long, so that a double tap does not join the queue and leave it.
const SETTLE_MS = 450;
const BUZZ_MS = [300, 150, 300];
const HOW_LOST = {
  idle: "Your seat was freed, since nothing was pressed for a while.",
  passed_over: "You were called and did not come, so the queue went on.",
};
// The seat whose card was scanned, if one was.
const SCANNED = Number(new URLSearchParams(location.search).get("seat"));

/** @param {{character: Character, queue: Queue, stale: boolean, now: () => number}} props */
export function Seating({ character, queue, stale, now }) {
  const { seat, place } = character;
  const mayTakeASeat = !seat && (place ?? queue.length + 1) <= queue.free_seats.length;
  const called = Boolean(place && mayTakeASeat);
  const choices = JSON.stringify([seat, Boolean(place), mayTakeASeat && queue.free_seats]);
  const [settled, setSettled] = useState(choices);
  const [sending, setSending] = useState(false);
  const [error, setError] = useState("");
  const sittingDown = useRef(false);

  useEffect(() => {
    const timer = setTimeout(() => setSettled(choices), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [choices]);
  useEffect(() => {
    if (called) navigator.vibrate?.(BUZZ_MS);
  }, [called]);
  // The page moves on when the table shows the result, so a lost reply makes no difference.
  useEffect(() => {
    setError("");
    if (seat && sittingDown.current) location.assign(`/seat/${seat}`);
    sittingDown.current = false;
  }, [seat, Boolean(place)]);

  const latest = useRef(choices);
  latest.current = choices;
  /** @param {string} path */
  async function send(path) {
    sittingDown.current = path.endsWith("/sit");
    setSending(true);
    setError("");
    await post(path).catch(({ code, message }) => (code !== "no_answer" || latest.current === choices) && setError(message));
    setSending(false);
  }

  /** @type {(label: string, path: string, look: string) => unknown} */
  const button = (label, path, look) =>
    html`<button key=${path} class=${look} disabled=${sending || stale || settled !== choices} onClick=${() => send(path)}>${label}</button>`;
  const leaveQueue = button("Leave the queue", "/api/queue/leave", "plain");

  function offer() {
    if (character.wheel_started) return html`<h2>The Wheel of Fire has started</h2><p>The map is closed.</p>`;
    if (seat) {
      return html`<h2>You are at seat ${seat}</h2>
        <a class="button primary" href="/seat/${seat}">Play</a>
        ${button("Leave the seat", `/api/seats/${seat}/leave`, "plain")}`;
    }
    if (mayTakeASeat) {
      const until = queue.front.find((each) => each.name === character.name)?.until;
      const scanned = queue.free_seats.includes(SCANNED);
      /** @param {number} each */
      const sit = (each) => button(`Seat ${each}`, `/api/seats/${each}/sit`, !scanned || each === SCANNED ? "primary" : "");
      return html`<h2>${called ? `Your turn: come to ${seatsInWords(queue.free_seats)}` : "Take a seat"}</h2>
        ${until && html`<p>It is held for <${Countdown} until=${until} now=${now} />.</p>`}
        ${SCANNED > 0 && !scanned && html`<p>Seat ${SCANNED} is not free.</p>`}
        <div class="seats">${queue.free_seats.map(sit)}</div>
        ${called && leaveQueue}`;
    }
    if (place) {
      return html`<h2>${place === 1 ? "You are next" : `You are number ${place} in the queue`}</h2>
        <p>Keep this page open, or watch the display for your name.</p>
        ${leaveQueue}`;
    }
    return html`<h2>No seat is free</h2>
      <p>${queue.length ? `${plural(queue.length, "player is", "players are")} waiting.` : "Nobody else is waiting."}</p>
      ${button("Join the queue", "/api/queue/join", "primary")}`;
  }

  return html`<section class="panel stack seating ${called ? "called" : ""}" aria-label="Your seat">
    ${character.paused && html`<p class="notice" role="status">Play is paused.</p>`}
    ${character.lost && html`<p class="notice" role="status">${HOW_LOST[character.lost]}</p>`}
    ${offer()} ${error && html`<p class="error" role="alert">${error}</p>`}
  </section>`;
}
