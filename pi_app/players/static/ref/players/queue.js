// The ref's view of the seats and the queue. A row only opens a page, since rows move as players come and go.
import { addStylesheet, html, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Choices, Group, Item, NumberField, Send, useSettled } from "../controls.js";
import { SearchField } from "../pickers.js";
import { usePlace } from "../place.js";
import { search } from "../search.js";
import { SEATS } from "../words.js";

addStylesheet("/static/ref/players/players.css");

const MATCHES_SHOWN = 8;

/** @param {{seated: Record<number, string>, house_rules: {seats_in_use: number}}} view */
const freeSeats = (view) => SEATS.filter((seat) => seat <= view.house_rules.seats_in_use && !view.seated[seat]);

/** @param {{name: string, onDone: () => void}} props */
function WaitingPlayer({ name, onDone }) {
  const { view, change } = useTable();
  const place = view.queue.indexOf(name) + 1;
  /** @param {object} command */
  const finish = async (command) => (await change({ character: name, ...command })) && onDone();
  /** @type {(label: string, to: number) => unknown} */
  const move = (label, to) =>
    html`<${Send} disabled=${to === place || to < 1 || to > view.queue.length}
      onClick=${() => change({ do: "queue", character: name, place: to })}>${label}<//>`;
  const free = freeSeats(view);
  return html`<p><strong>${name}</strong> is number ${place} of ${view.queue.length}.</p>
    <${Group} title="Move them">
      <div class="choices">
        ${move("Up one", place - 1)} ${move("Down one", place + 1)} ${move("To the front", 1)} ${move("To the back", view.queue.length)}
      </div>
    <//>
    <${Send} onClick=${() => finish({ do: "leave_queue", passed_over: true })}>Skip them: they did not come<//>
    <${Send} class="plain" onClick=${() => finish({ do: "leave_queue" })}>Take them out of the queue<//>
    <${Group} title="Seat them now">
      <div class="choices tight">
        ${SEATS.map(
          (seat) => html`<${Send} key=${seat} disabled=${!free.includes(seat)} aria-label="Seat ${seat}"
            onClick=${() => finish({ do: "seat", seat })}>${seat}<//>`,
        )}
      </div>
    <//>`;
}

/** @param {{name: string, seat: number, onDone: () => void}} props */
function Sitter({ name, seat, onDone }) {
  const { view, change } = useTable();
  const stake = view.stakes[seat];
  const free = async () => (await change({ do: "leave_seat", seat, character: name })) && onDone();
  return html`<p><strong>${name}</strong> is at seat ${seat}.</p>
    <${Send} means=${stake?.seq} class=${stake ? "danger" : ""} onClick=${free}>
      Free the seat${stake && `, and drop their stake of ${stake.concept}`}
    <//>`;
}

function AddToQueue() {
  const { view, board, change } = useTable();
  const [text, setText] = useState("");
  const elsewhere = [...view.queue, ...view.retired, ...Object.values(view.seated)];
  const everyone = Object.keys({ ...view.characters, ...board.roster }).filter((name) => !elsewhere.includes(name));
  const found = text.trim() ? search(text, everyone).slice(0, MATCHES_SHOWN) : [];
  /** @param {string} character */
  const add = async (character) => (await change({ do: "queue", character })) && setText("");
  return html`<${SearchField} label="Add someone to the queue" text=${text} onText=${setText} onEnter=${() => found.length && add(found[0])} />
    ${text.trim() &&
    (found.length
      ? html`<${Choices} options=${found} onChoose=${add} />`
      : html`<p class="quiet">Nobody of that name is free to join.</p>`)}`;
}

function Timing() {
  const { view, change } = useTable();
  /** @type {(rule: string, label: string, min?: number) => unknown} */
  const field = (rule, label, min) =>
    html`<${NumberField} label=${label} min=${min} value=${view.house_rules[rule]}
      onSet=${(/** @type {number} */ value) => change({ do: "house_rules", [rule]: value })} />`;
  return html`<details>
    <summary>Seats in use, and time limits</summary>
    <div class="stack">
      ${field("seats_in_use", "Seats that a pass can take, counting from seat 1", 1)}
      ${field("idle_minutes", "Idle minutes before a seat is freed (0 for never)")}
      ${field("call_minutes", "Minutes to come when called (0 for no limit)")}
    </div>
  </details>`;
}

export function Queue() {
  const { view } = useTable();
  const [chosen, choose] = usePlace("player");
  const done = () => choose(null);
  const settled = useSettled(JSON.stringify([view.seated, view.queue]), true);
  const seat = SEATS.find((each) => chosen && view.seated[each] === chosen);
  if (seat || view.queue.includes(chosen)) {
    return html`${seat ? html`<${Sitter} name=${chosen} seat=${seat} onDone=${done} />` : html`<${WaitingPlayer} name=${chosen} onDone=${done} />`}
      <button class="plain" onClick=${done}>Back to everyone</button>`;
  }

  const called = freeSeats(view).length;
  /** @param {number} each */
  function seatRow(each) {
    const [name, stake] = [view.seated[each], view.stakes[each]];
    const detail = name ? stake && `Staked ${stake.concept}` : each > view.house_rules.seats_in_use ? "Not in use" : "Free";
    return html`<${Item} key=${each} title="${each}  ${name ?? ""}" detail=${detail} disabled=${!name || !settled} onClick=${() => choose(name)} />`;
  }
  return html`<div class="seat-list">${SEATS.map(seatRow)}</div>
    <${Group} title=${view.queue.length ? `${view.queue.length} waiting` : "Nobody is waiting"}>
      <${AddToQueue} />
      ${view.queue.map(
        (/** @type {string} */ name, /** @type {number} */ at) => html`<${Item} key=${name} title="${at + 1}. ${name}"
          detail=${at < called && "Called to a seat"} disabled=${!settled} onClick=${() => choose(name)} />`,
      )}
    <//>
    <${Timing} />`;
}
