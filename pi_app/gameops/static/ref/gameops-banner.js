// What GameOps has to say, over whichever tab is open: their messages until one ref answers, and the fate of a call.
import { Composer, MESSAGE_TUNE, useSeen, useSender, WaitingMessages } from "../gameops/thread.js";
import { usePresence } from "../public/presence.js";
import { play, useSound } from "../public/sound.js";
import { addStylesheet, html, useEffect, useState } from "../public/ui.js";
import { AlertStatus } from "./alert-status.js";
import { useTable } from "./context.js";
import { Send, useSettled } from "./controls.js";

/** @typedef {import("../gameops/thread.js").Message} Message */

export const MESSAGES = "/ref/messages";
const RECEIPTS = "/ref/messages/receipts";
const REMIND_MS = 20_000;
const VIBRATION_MS = [200, 100, 200];
// A phone that opens later than this after a call was acknowledged is not told of it.
const ACKNOWLEDGED_SHOWN_SECONDS = 60;

addStylesheet("/static/ref/gameops.css");

/** @param {{messages: Message[], audible: boolean}} props */
function Unanswered({ messages, audible }) {
  const { doc, view, act, request, now } = useTable();
  const { send, error } = useSender(MESSAGES);
  const last = messages[messages.length - 1].id;
  const settled = useSettled(last);
  useSeen(RECEIPTS, messages);

  useEffect(() => {
    const remind = () => (play(MESSAGE_TUNE), audible && navigator.vibrate?.(VIBRATION_MS));
    const timer = setInterval(remind, REMIND_MS);
    remind();
    return () => clearInterval(timer);
  }, [last]);

  async function pause() {
    if (view.paused || (await act({ do: "pause", paused: true }))) await send({ text: "Play is paused.", answers: last });
  }

  return html`<section class="unanswered stack" aria-label="From GameOps">
    <${WaitingMessages} messages=${messages.map(fromGameOps)} time=${now()} />
    ${messages.some((message) => message.kind === "pause")
      ? html`<div class="row">
          <${Send} disabled=${!settled} onClick=${() => send({ text: "Not pausing for now.", answers: last })}>Not now<//>
          <${Send} class="primary grow" disabled=${!settled} onClick=${pause}>Pause play<//>
        </div>`
      : html`<${Send} class="primary" disabled=${!settled} onClick=${() => request(RECEIPTS, { answered: last })}>Got it<//>`}
    <${Composer} url=${MESSAGES} label="Or reply" longest=${doc.gameops.longest_message} fields=${{ answers: last }} />
    ${error && html`<p class="error" role="alert">${error}</p>`}
  </section>`;
}

/** @param {Message} message */
const fromGameOps = (message) => (message.from === "GameOps" ? message : { ...message, from: `${message.from} of GameOps` });

/** A call that has been hidden comes back whenever there is news of it. */
function OwnCall() {
  const { doc, now } = useTable();
  const { send, busy, error } = useSender(MESSAGES);
  const [hidden, setHidden] = useState("");
  const [, redraw] = useState({});
  const { call } = doc.gameops;
  const open = call?.settled === null;
  const recent = open || (call?.stage === "acknowledged" && !call.note && now() - call.settled < ACKNOWLEDGED_SHOWN_SECONDS);
  useEffect(() => {
    if (!recent) return;
    const timer = setInterval(() => redraw({}), 1000);
    return () => clearInterval(timer);
  }, [recent]);

  const news = recent && [call.key, call.stage, open && now() >= call.runner_at].join();
  if (!news || news === hidden) return null;
  return html`<section class="own-call stack" aria-label="Call to GameOps">
    <p><span class="quiet">${call.cause} GameOps:</span> ${call.text}</p>
    <${AlertStatus} alert=${call} now=${now} />
    <div class="row">
      ${open && html`<${Send} disabled=${busy} onClick=${() => send({ kind: "cancel" })}>Cancel the call<//>`}
      <button class="grow" onClick=${() => setHidden(news)}>Hide</button>
    </div>
    ${error && html`<p class="error" role="alert">${error}</p>`}
  </section>`;
}

/** For the page's root. It draws nothing while GameOps has nothing to say. */
export function GameOpsBanner() {
  const { waiting } = useTable().doc.gameops;
  const audible = useSound();
  usePresence("/ref/present", false);
  return html`<div class="from-gameops stack">
    ${waiting.length > 0 && html`<${Unanswered} messages=${waiting} audible=${audible} />`}<${OwnCall} />
  </div>`;
}
