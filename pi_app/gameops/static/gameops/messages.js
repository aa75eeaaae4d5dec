// GameOps's side of the messages: those that wait for them, a table's thread, and writing to every table.
import { post } from "../public/api.js";
import { useFetched } from "../public/live.js";
import { play } from "../public/sound.js";
import { html, pageData, plural, useEffect, useRef, useState } from "../public/ui.js";
import { Composer, MESSAGE_TUNE, Thread, useSeen, WaitingMessages } from "./thread.js";

/** @typedef {{name: string, offset: number, thread?: number, messages: import("./thread.js").Message[]}} Tile */

const MESSAGES = "/api/messages";
const RECEIPTS = "/api/messages/receipts";
/** @type {Record<string, {kind?: "pause"}>} */
const SEND_OR_PAUSE = { Send: {}, "Ask for a pause": { kind: "pause" } };

/** A call is shown and answered as an alarm. @param {Tile} tile */
export const unanswered = (tile) => tile.messages.filter((message) => message.kind === "text");

/** @param {{tile: Tile, now: number}} props */
function Unanswered({ tile, now }) {
  const [error, setError] = useState(/** @type {string | null} */ (null));
  const messages = unanswered(tile);
  const last = messages[messages.length - 1]?.id;
  const chimed = useRef(new Set());
  useSeen(RECEIPTS, tile.messages, { table: tile.name });
  useEffect(() => {
    if (last && !chimed.current.has(last)) play(MESSAGE_TUNE);
    chimed.current.add(last);
  }, [last]);

  if (!last) return null;
  const dismiss = () => post(RECEIPTS, { table: tile.name, answered: last }).catch((refusal) => setError(refusal.message));
  return html`<section class="unanswered stack" data-table=${tile.name}>
    <div class="row">
      <h2 class="grow" role="alert">${pageData.console ? `${tile.name} writes` : "The refs write"}</h2>
      <button class="primary" onClick=${dismiss}>Got it</button>
    </div>
    <${WaitingMessages} messages=${messages} time=${now - tile.offset} />
    <${Composer} url=${MESSAGES} label="Reply" longest=${pageData.longestMessage} fields=${{ table: tile.name, answers: last }} />
    ${error && html`<p class="error" role="alert">${error}</p>`}
  </section>`;
}

/** @param {{tables: Tile[], now: number}} props */
export const Inbox = ({ tables, now }) =>
  tables.filter((tile) => tile.messages.length).map((tile) => html`<${Unanswered} key=${tile.name} tile=${tile} now=${now} />`);

/** @param {{tile: Tile, time: number}} props */
export function Messages({ tile, time }) {
  /** @type {any} */
  const thread = useFetched(`${MESSAGES}?table=${encodeURIComponent(tile.name)}`, tile.thread);
  const fields = { table: tile.name, answers: tile.messages[tile.messages.length - 1]?.id ?? null };
  return html`<section class="panel stack messages">
    <h3>Messages</h3>
    ${tile.thread == null
      ? html`<p class="quiet">This table must be upgraded to have messages. Alerts and their notes still work.</p>`
      : html`${thread && html`<${Thread} messages=${thread.messages} time=${time} own=${pageData.role} />`}
        ${pageData.role === "gameops" &&
        html`<${Composer} url=${MESSAGES} label="Message to the refs" longest=${pageData.longestMessage} fields=${fields}
          buttons=${SEND_OR_PAUSE} />`}`}
  </section>`;
}

export function ToAllTables() {
  const [sent, setSent] = useState(/** @type {{to: string[], too_old: string[]} | null} */ (null));
  return html`<section class="panel stack to-all">
    <${Composer} url=${MESSAGES} label="Message to all tables" longest=${pageData.longestMessage} fields=${{ all: true }}
      buttons=${{ "Send to all": {}, "Ask all to pause": { kind: "pause" } }} onSent=${setSent} />
    ${sent &&
    html`<p role="status">
      Sent to ${plural(sent.to.length, "table")}.
      ${sent.too_old.length > 0 && html` <strong class="error">Not to ${sent.too_old.join(", ")}, which must be upgraded.</strong>`}
    </p>`}
  </section>`;
}

/** The name on GameOps's messages, and beside "watching" on the refs' pages. */
export function OwnName() {
  const [error, setError] = useState(/** @type {string | null} */ (null));
  /** @param {{target: HTMLInputElement}} event */
  const save = ({ target }) =>
    post("/api/name", { name: target.value }).then(
      () => setError(null),
      (refusal) => setError(refusal.message),
    );
  return html`<label class="own-name">Your name, for the refs
    <input defaultValue=${pageData.name ?? ""} placeholder="GameOps" autocomplete="nickname" onChange=${save} />
    ${error && html`<span class="error" role="alert">${error}</span>`}
  </label>`;
}
