// What an amendment would change, in plain words, and the choice between keeping later verdicts and judging them again.
import { post } from "../../public/api.js";
import { html, plural, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Group, Send } from "../controls.js";
import { CardLines } from "../play/cards.js";
import { Waiting, useAnswer } from "./answers.js";
import { Sheet } from "./navigation.js";

/** @import {Command, Outcome, Refusal} from "./answers.js" */
/** @typedef {{seq: number, summary: string, was: string, now: string}} Change */

const CHANGES_AT_FIRST = 3;
// Judging thousands of later moves again takes a Pi some seconds.
const PATIENCE_MS = 30_000;

/**
 * The outcome with later commands judged `again` and, where that changes any, with their verdicts `kept`.
 *
 * @param {Command} amendment
 * @param {number} since
 * @returns {Promise<{since: number, again: Outcome, kept: Outcome | null}>}
 */
async function look(amendment, since) {
  /** @param {boolean} keep_verdicts */
  const preview = (keep_verdicts) =>
    post("/api/preview", { do: "amend", ...amendment, reason: "Preview", keep_verdicts }, { patience: PATIENCE_MS });
  /** Verdicts cannot be kept across a change of board. @param {Refusal} refusal */
  const unlessRefused = (refusal) => (refusal.code === "no_answer" ? Promise.reject(refusal) : null);
  const again = await preview(false);
  return { since, again, kept: again.changed.length ? await preview(true).catch(unlessRefused) : null };
}

/** @param {Change} change */
const Verdicts = ({ seq, summary, was, now }) => html`<div class="change">
  <strong>${was && `#${seq} `}${summary}</strong>
  ${was && html`<p class="quiet">Was: ${was}</p>`}
  <p>Now: ${now}</p>
</div>`;

/** @param {{title: string, changes: Change[]}} props */
function Changes({ title, changes }) {
  const [all, setAll] = useState(false);
  const more = all ? 0 : changes.length - CHANGES_AT_FIRST;
  return html`<${Group} title=${title}>
    ${(more > 0 ? changes.slice(0, CHANGES_AT_FIRST) : changes).map(Verdicts)}
    ${more > 0 && html`<button class="plain" onClick=${() => setAll(true)}>And ${more} more…</button>`}
  <//>`;
}

/** @param {{keep: boolean, onKeep: (keep: boolean) => void}} props */
const KeepOrJudge = ({ keep, onKeep }) => html`<div class="choices ways">
  <button class="item" aria-pressed=${keep} onClick=${() => onKeep(true)}>
    <strong>Keep the verdicts</strong><span class="quiet">They stand as the tent lived them</span>
  </button>
  <button class="item" aria-pressed=${!keep} onClick=${() => onKeep(false)}>
    <strong>Judge them again</strong><span class="quiet">As if it had been right all along</span>
  </button>
</div>`;

/**
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.verb
 * @param {Command} props.amendment Its `with`, and its `target` or `after`.
 * @param {string} props.reason The likely one.
 * @param {string} [props.replaces] The summary of the command as it stands.
 * @param {boolean} [props.keepFirst] Whether keeping the verdicts is the choice that is offered first.
 * @param {(refusal: Refusal) => unknown} [props.remedy]
 * @param {() => void} [props.onDone]
 */
export function Preview({ title, verb, amendment, reason: likely, replaces, keepFirst = true, remedy, onDone }) {
  const { view, act, open, latestSeq } = useTable();
  const [reason, setReason] = useState(likely);
  const [wantsToKeep, setKeep] = useState(keepFirst);
  const [attempt, setAttempt] = useState({ number: 0, stale: false });
  const { answer, refusal } = useAnswer([amendment, attempt], () => look(amendment, latestSeq()));
  /** @param {boolean} stale */
  const lookAgain = (stale) => setAttempt({ number: attempt.number + 1, stale });
  if (!answer) {
    return html`<${Sheet} title=${title}>
      <${Waiting} refusal=${refusal} />
      ${refusal && (refusal.code === "no_answer" ? html`<button onClick=${() => lookAgain(false)}>Try again</button>` : remedy?.(refusal))}
    <//>`;
  }

  const { since, again, kept } = answer;
  const keep = Boolean(kept) && wantsToKeep;
  const outcome = (keep && kept) || again;
  async function confirm() {
    if (!(await act({ do: "amend", ...amendment, keep_verdicts: keep, reason, since }))) return lookAgain(latestSeq() > since);
    onDone?.();
    open("Play");
  }

  const count = again.changed.length;
  const [{ summary }] = again.edited;
  const own = outcome.edited.filter((/** @type {Change} */ { was, now }) => now && now !== "done" && now !== was);
  const card = outcome.card && { ...outcome.card, notices: [] };
  const chores = card && ["settle", "owed", "place", "peel", "reminders"].some((key) => card[key]);
  const cardIsOpen = view.cards.some((/** @type {{seq: number}} */ each) => each.seq === amendment.target);
  return html`<${Sheet} title=${title}>
    ${attempt.stale && html`<p class="caution" role="alert">Play has moved on, so nothing was changed. This is how it looks now.</p>`}
    <p>
      <strong>${summary}</strong>${replaces && replaces !== summary && html`<br /><span class="quiet">in place of “${replaces}”</span>`}
    </p>
    <p class=${count ? "" : "quiet"}>${count ? `${plural(count, "later verdict")} would change.` : "No later verdict changes."}</p>
    ${kept && html`<${KeepOrJudge} keep=${keep} onKeep=${setKeep} />`}
    <${Group} title="Its card">
      ${chores ? html`<${CardLines} card=${card} />` : html`<p class="quiet">Nothing changes hands, and no sticker moves.</p>`}
      ${amendment.with?.do === "open_channels" &&
      !amendment.with.concepts?.length &&
      html`<p class="quiet">A concept for a new element is drawn when you confirm, so it may not be this one.</p>`}
      ${cardIsOpen && html`<p class="caution">The first card is still open. This one is what is left once that is done.</p>`}
    <//>
    ${own.length > 0 && html`<${Changes} title="Its own verdict" changes=${own} />`}
    ${keep && outcome.changes.length > 0 && html`<${Changes} title="These change even so" changes=${outcome.changes} />`}
    ${count > 0 && html`<${Changes} title=${keep ? "If they were judged again" : "Judged again"} changes=${again.changes} />`}
    <div class="row foot field">
      <label class="grow">Reason
        <input maxlength="200" value=${reason} onInput=${(/** @type {Event} */ event) => setReason(/** @type {HTMLInputElement} */ (event.target).value)} />
      </label>
      <${Send} class="primary" means=${keep} disabled=${!reason.trim()} onClick=${confirm}>${verb} it<//>
    </div>
  <//>`;
}
