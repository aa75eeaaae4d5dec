// A seat's menu on a phone: the question, what to say aloud, a place for words, and the choices.
import { html, useLayoutEffect, useRef, useState } from "../public/ui.js";
import { useDrafts } from "./drafts.js";
import { usePress } from "./press.js";

/** @typedef {import("./press.js").Shown} Shown */
/** @typedef {import("./press.js").Option} Option */

// Choices with labels this short, such as letters and die faces, are laid out as a keypad.
const SHORT_LABEL = 3;
const LONGEST_TEXT = 500;
const LONGEST_NAME = 20;

/**
 * Whether a choice takes the player's name. See NAME_PROMPT in games/story/lobby.py.
 * @param {Option | undefined} option
 */
const takesName = (option) => Boolean(option?.prompt?.startsWith("Your own name"));

/** @param {Option} option */
const labelOf = (option) => option.phone ?? option.label;

/** @param {{lesson: import("./press.js").Lesson}} props */
const Lesson = ({ lesson: { aloud, cost, example, about } }) =>
  html`${(aloud || cost || example) &&
    html`<div class="lesson">
      ${aloud && html`<p><b>Aloud:</b> ${aloud}</p>`} ${example && html`<p class="example">For example: ${example}</p>`}
      ${cost && html`<p><b>Cost:</b> ${cost}</p>`}
    </div>`}
    ${about &&
    html`<details class="about" key=${about[0]}>
      <summary>What is this?</summary>
      ${about.map((paragraph) => html`<p>${paragraph}</p>`)}
    </details>`}`;

/** @type {(value: string, type: (text: string) => void, attributes: object) => unknown} */
const field = (value, type, attributes) =>
  html`<input
    value=${value}
    autocomplete="off"
    onInput=${(/** @type {{target: HTMLInputElement}} */ event) => type(event.target.value)}
    ...${attributes}
  />`;
const nameField = { maxlength: LONGEST_NAME, autocapitalize: "words" };

/** @param {{url: string, shown: Shown, stale: boolean}} props */
export function Menu({ url, shown, stale }) {
  const wording = shown.phone;
  const naming = shown.options.find((option) => option.urgent && takesName(option));
  const options = shown.options.filter((option) => !option.box_only && option !== naming);
  const asking = options.filter((option) => option.prompt);
  const prompt = asking[0]?.prompt ?? "";
  const topic = wording?.topic ?? "";
  const drafts = useDrafts(topic, prompt);
  const { press, settled, sending, error, dismiss } = usePress(url, shown);
  const [doubted, setDoubted] = useState(/** @type {{option: Option, revision: number} | null} */ (null));
  const doubt = doubted?.revision === shown.revision ? doubted.option : null;
  // A name belongs to no one step, so it is kept apart from the drafts.
  const [{ name, nameTopic }, setNameDraft] = useState({ name: "", nameTopic: topic });
  /** @param {string} text */
  const setName = (text) => setNameDraft({ name: text, nameTopic: topic });
  const nameOvertaken = name.trim() && nameTopic !== topic && !shown.options.some(takesName);
  const [afterName, setAfterName] = useState("");
  const menu = useRef(/** @type {HTMLElement | null} */ (null));

  // A choice low on a long screen must not leave the next question, or another seat's, out of sight above.
  useLayoutEffect(() => {
    const typing = document.activeElement instanceof HTMLInputElement;
    const wanted = shown.lamp || wording?.alert || shown.answered === shown.revision - 1;
    if (wanted && !typing && (menu.current?.getBoundingClientRect().top ?? 0) < 0) scrollTo(0, 0);
  }, [wording?.heading, wording?.alert, shown.lamp, shown.answered]);

  /** @param {Option} option */
  function send(option) {
    setDoubted(null);
    if (takesName(option)) return sendName(option);
    const text = option.prompt ? drafts.text.trim() : "";
    const ends = !option.keeps_words && !option.meta;
    press(option, text, drafts.spend({ all: ends, current: Boolean(option.prompt) }));
  }

  /**
   * @param {Option} option
   * @param {string} next The id of a choice to make once the name is stored.
   */
  function sendName(option, next = "") {
    press(option, name.trim(), (counted) => {
      if (!counted) return;
      setName("");
      setAfterName(next);
    });
  }

  /** @param {Option} option */
  function choose(option) {
    const loses = !option.keeps_words && !option.meta && drafts.unused(option.prompt);
    if (naming && name.trim()) sendName(naming, option.id);
    else if (loses) setDoubted({ option, revision: shown.revision });
    else send(option);
  }

  useLayoutEffect(() => {
    const option = options.find(({ id }) => id === afterName);
    setAfterName("");
    if (option) choose(option);
  }, [afterName]);

  const disabled = !settled || sending || stale;
  /** @type {(option: Option, look: string) => unknown} */
  const button = (option, look) =>
    html`<button
      key=${option.id}
      class="${look} ${option.note ? "noted" : ""}"
      data-option=${option.id}
      disabled=${disabled}
      onClick=${() => choose(option)}
    >
      ${labelOf(option)}${option.note && html`<small>${option.note}</small>`}
    </button>`;
  /** @param {boolean} primary */
  const links = (primary) =>
    (wording?.links ?? [])
      .filter((link) => Boolean(link.primary) === primary)
      .map(
        ({ label, path }) =>
          html`<a class="button ${primary ? "primary" : "plain"}" href="${path}?back=${location.pathname}">${label}</a>`,
      );
  const urgent = options.filter((option) => option.urgent);
  // A choice that takes the typed words belongs under them, even if it does not advance play.
  const main = options.filter((option) => !option.urgent && (!option.meta || option.prompt));
  const others = options.filter((option) => !option.urgent && !main.includes(option));
  const keypad = main.length > 3 && main.every((option) => labelOf(option).length <= SHORT_LABEL && !option.note);
  const choices = main.map((option, at) => button(option, shown.lamp && at === 0 && !keypad ? "primary" : ""));
  const aboveField = choices.splice(0, main.indexOf(asking[0]));

  /**
   * Enter makes a move only if there is no other to choose, since it takes two seats to undo one.
   * @param {KeyboardEvent & {target: HTMLInputElement}} event
   */
  function enter({ key, isComposing, target }) {
    if (key !== "Enter" || isComposing) return;
    const [only, ...rest] = asking.every((option) => option.meta) ? asking : main;
    if (!rest.length && !sending && !stale) choose(only);
    target.blur();
  }

  const lines = wording ? [wording.heading, ...(wording.details ?? [])] : shown.lines;
  return html`<section
    ref=${menu}
    class="menu stack ${shown.lamp ? "up" : ""} ${stale ? "stale" : ""}"
    data-revision=${shown.revision}
  >
    ${wording?.alert &&
    html`<div class="ask stack" role="alert">
      <p>${wording.alert}</p>
      <div class="row">${urgent.map((option, at) => button(option, at || urgent.length < 2 ? "" : "primary"))}</div>
    </div>`}
    <div class="lines" aria-live="polite">${lines.map((line) => html`<p>${line}</p>`)}</div>
    ${naming &&
    html`<form
      class="naming"
      onSubmit=${(/** @type {Event} */ event) => {
        event.preventDefault();
        sendName(naming);
      }}
    >
      <label>${naming.note}${field(name, setName, { ...nameField, placeholder: "Your name" })}</label>
      <button data-option=${naming.id} disabled=${sending || stale}>${labelOf(naming)}</button>
    </form>`}
    ${wording?.lesson && html`<${Lesson} lesson=${wording.lesson} />`}
    ${aboveField.length > 0 && html`<div class="stack">${aboveField}</div>`}
    ${prompt &&
    html`<label>
      ${prompt}${asking.every((option) => option.needs_text) ? "" : " (optional)"}
      ${takesName(asking[0])
        ? field(name, setName, { ...nameField, onKeyDown: enter })
        : field(drafts.text, drafts.type, { maxlength: LONGEST_TEXT, onKeyDown: enter })}
    </label>`}
    <div class=${keypad ? "keypad" : "stack"}>${choices}</div>
    ${links(true)}
    <div class="row wrap">${others.map((option) => button(option, main.length ? "plain" : ""))}${links(false)}</div>
    ${doubt &&
    html`<div class="ask notice stack" role="alertdialog" aria-label="Your words are not sent">
      <p>You typed “${drafts.unused(doubt.prompt)}”, but “${labelOf(doubt)}” does not use those words.</p>
      <div class="row">
        <button class="primary" onClick=${() => setDoubted(null)}>Keep my words</button>
        <button disabled=${disabled} onClick=${() => send(doubt)}>Drop them and go on</button>
      </div>
    </div>`}
    ${drafts.overtaken &&
    html`<div class="ask stack" role="status">
      <p>Play moved on before you sent “${drafts.overtaken}”.</p>
      <button onClick=${drafts.forget}>Dismiss</button>
    </div>`}
    ${nameOvertaken &&
    html`<div class="ask stack" role="status">
      <p>Play moved on before you sent your name, “${name.trim()}”. Give it under “Undo, skip and more”.</p>
      <button onClick=${() => setName("")}>Dismiss</button>
    </div>`}
    ${error && html`<p class="notice error" role="alert" onClick=${dismiss}>${error}</p>`}
  </section>`;
}
