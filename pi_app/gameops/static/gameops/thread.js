// A table's messages, and the form that adds to them. The ref's page uses these too.
import { newId, post } from "../public/api.js";
import { addStylesheet, html, useEffect, useLayoutEffect, useRef, useState } from "../public/ui.js";
import { ago } from "./words.js";

/**
 * @typedef {object} Message
 * @property {string} id
 * @property {string} from
 * @property {"ref" | "gameops"} role
 * @property {"text" | "pause" | "call" | "cancel"} kind
 * @property {string} text
 * @property {number | null} wall
 * @property {number | null} at
 * @property {boolean} seen
 * @property {boolean} answered
 */

/** @type {Partial<Record<Message["kind"], string>>} */
const KINDS = { pause: "asks for a pause", call: "called GameOps", cancel: "cancelled the call" };
const SHOWN_AT_FIRST = 50;
const RETRY_MS = 2000;
/** @type {import("../public/sound.js").Tune} */
export const MESSAGE_TUNE = { tones: [784, 1047, 1319].map((hertz, step) => ({ at: 0.16 * step, seconds: 0.5, hertz, struck: true })) };

addStylesheet("/static/gameops/thread.css");

/** The time of day, or how long ago it was if the table did not know the date. @param {Message} message @param {number} time */
function when({ wall, at }, time) {
  if (wall == null) return ago(time - (at ?? time));
  const sent = new Date(1000 * wall);
  const today = sent.toDateString() === new Date().toDateString();
  return sent.toLocaleString([], { weekday: today ? undefined : "short", hour: "2-digit", minute: "2-digit" });
}

/** @param {Message} message */
function progress({ at, seen, answered }) {
  if (at == null) return "waiting for the table";
  return answered ? "seen and answered" : seen ? "seen" : "not seen yet";
}

/** `time` is the table time now. @param {{message: Message, time: number, receipt?: boolean}} props */
const MessageLine = ({ message, time, receipt }) =>
  html`<li class="message" data-role=${message.role} data-id=${message.id}>
    <small>${[message.from, KINDS[message.kind], when(message, time), receipt && progress(message)].filter(Boolean).join(" · ")}</small>
    <p>${message.text}</p>
  </li>`;

/**
 * Messages that one tap answers together. If they do not all fit, the newest is in view, and the count tells of the rest.
 * @param {{messages: Message[], time: number}} props
 */
export function WaitingMessages({ messages, time }) {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const newest = /** @type {HTMLElement} */ (list.current?.lastElementChild);
    list.current?.scrollTo(0, newest.offsetTop);
  }, [messages[messages.length - 1].id]);
  return html`${messages.length > 1 && html`<small>${messages.length} messages</small>`}
    <ol ref=${list} role="alert" tabindex="0">
      ${messages.map((message) => html`<${MessageLine} key=${message.id} message=${message} time=${time} />`)}
    </ol>`;
}

/** @param {{messages: Message[], time: number, own: Message["role"]}} props */
export function Thread({ messages, time, own }) {
  const [all, setAll] = useState(false);
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [messages.length]);
  if (!messages.length) return html`<p class="quiet">No messages yet.</p>`;
  const shown = all ? messages : messages.slice(-SHOWN_AT_FIRST);
  return html`<ol class="thread" ref=${list} data-own=${own} tabindex="0" aria-label="Messages">
    ${shown.length < messages.length && html`<li><button class="plain" onClick=${() => setAll(true)}>Earlier messages</button></li>`}
    ${shown.map((message) => html`<${MessageLine} key=${message.id} message=${message} time=${time} receipt />`)}
  </ol>`;
}

/**
 * Gives `send(body)`, which resolves to the answer or to null, and the `error` to show. The same body sent again after
 * a failure has the same id, in case the first did arrive.
 * @param {string} url
 */
export function useSender(url) {
  const [error, setError] = useState(/** @type {string | null} */ (null));
  const [busy, setBusy] = useState(false);
  const unanswered = useRef({ text: "", id: "" });

  /** @param {Record<string, unknown>} body */
  async function send(body) {
    const text = JSON.stringify({ ...body, answers: null });
    if (unanswered.current.text !== text) unanswered.current = { text, id: newId() };
    setBusy(true);
    try {
      const answer = await post(url, { ...body, id: unanswered.current.id });
      unanswered.current = { text: "", id: "" };
      setError(null);
      return answer;
    } catch (refusal) {
      setError(`Not sent. ${/** @type {Error} */ (refusal).message}`);
      return null;
    } finally {
      setBusy(false);
    }
  }
  return { send, busy, error };
}

/**
 * A line to type in. `buttons(text)` gives each button's label, and what it adds to the message. The first is the
 * main one. A message needs words unless it has a `kind`.
 * @param {object} props
 * @param {string} props.url
 * @param {string} props.label
 * @param {number} props.longest
 * @param {Record<string, unknown>} [props.fields] They go with every message.
 * @param {Record<string, {kind?: Message["kind"]}>} [props.buttons]
 * @param {(answer: any) => void} [props.onSent]
 */
export function Composer({ url, label, longest, fields, buttons = { Send: {} }, onSent }) {
  const [text, setText] = useState("");
  const { send, busy, error } = useSender(url);
  const choices = Object.entries(buttons);

  /** @param {Event} event @param {{kind?: Message["kind"]}} choice */
  async function submit(event, choice) {
    event.preventDefault();
    const answer = !busy && (text.trim() || choice.kind) && (await send({ ...fields, ...choice, text }));
    if (!answer) return;
    // Whatever was typed while it was on its way is the start of the next one.
    setText((typed) => (typed.startsWith(text) ? typed.slice(text.length) : typed));
    onSent?.(answer);
  }

  return html`<form class="composer" onSubmit=${(/** @type {Event} */ event) => submit(event, choices[0][1])}>
    <input aria-label=${label} placeholder=${label} maxlength=${longest} autocomplete="off" enterkeyhint="send" value=${text}
      onInput=${(/** @type {{target: HTMLInputElement}} */ { target }) => setText(target.value)} />
    ${choices.map(
      ([name, choice], index) => html`<button type=${index ? "button" : "submit"} data-kind=${choice.kind}
        disabled=${busy || !(text.trim() || choice.kind)}
        onClick=${index ? (/** @type {Event} */ event) => submit(event, choice) : null}>${name}</button>`,
    )}
    ${text.length >= longest && html`<p class="quiet" role="status">That is the limit of ${longest} characters.</p>`}
    ${error && html`<p class="error" role="alert">${error}</p>`}
  </form>`;
}

/**
 * Marks `messages` as seen while this page is in view, trying again until the table has stored it.
 * @param {string} url @param {Message[]} messages @param {Record<string, unknown>} [fields]
 */
export function useSeen(url, messages, fields) {
  const unseen = messages.filter((message) => !message.seen).pop()?.id;
  useEffect(() => {
    if (!unseen) return;
    const report = () => document.hidden || post(url, { ...fields, seen: unseen }).catch(() => {});
    const timer = setInterval(report, RETRY_MS);
    report();
    return () => clearInterval(timer);
  }, [unseen]);
}
