// More › GameOps: calling them, who is watching, the thread, and joining their console.
import { Composer, Thread } from "../gameops/thread.js";
import { get } from "../public/api.js";
import { useFetched } from "../public/live.js";
import { useSound } from "../public/sound.js";
import { html, useEffect, useState } from "../public/ui.js";
import { useTable } from "./context.js";
import { Group, Send } from "./controls.js";
import { MESSAGES } from "./gameops-banner.js";

/**
 * @typedef {{name: string, audible: boolean}} Watcher
 * @typedef {{name: string, url: string, status: "ok" | "absent" | "trouble", detail: string}} Link
 */

const POLL_MS = 1500;

function Watchers() {
  /** @type {Watcher[]} */
  const watchers = useTable().doc.gameops.watchers;
  const names = watchers.map(({ name, audible }) => (audible ? name : `${name} (sound off)`));
  return html`<p class="watchers" role="status" data-heard=${watchers.some((watcher) => watcher.audible)}>
    ${names.length ? `Watching at GameOps: ${names.join(", ")}.` : "Nobody is known to be watching at GameOps."}
  </p>`;
}

/** At the top of More, so that a call is two taps from anywhere. */
export function CallGameOps() {
  const { doc } = useTable();
  const calling = doc.gameops.call?.settled === null;
  return html`<section class="stack call-gameops">
    ${calling
      ? html`<p class="caution">GameOps has been called, and has not answered yet.</p>`
      : html`<${Composer} url=${MESSAGES} label="Why (optional)" longest=${doc.gameops.longest_message}
          buttons=${{ "Call GameOps": { kind: "call" } }} />`}
    <${Watchers} />
  </section>`;
}

function Console() {
  const { request, ask } = useTable();
  const [link, setLink] = useState(/** @type {Link | null} */ (null));
  useEffect(() => {
    const refresh = () => get("/ref/console").then(setLink, () => {});
    const timer = setInterval(refresh, POLL_MS);
    refresh();
    return () => clearInterval(timer);
  }, []);

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  async function join(event) {
    event.preventDefault();
    const form = event.target;
    const joined = await request("/ref/console/join", { code: new FormData(form).get("code") });
    if (!joined) return;
    form.reset();
    setLink(joined);
  }

  async function leave() {
    const text = "GameOps's console will not hear this table until it joins again.";
    if (await ask({ title: "Leave the console?", text, yes: "Leave", danger: true })) {
      setLink((await request("/ref/console/leave", {})) ?? link);
    }
  }

  if (!link) return null;
  return html`<${Group} title="GameOps's console">
    <p class="device ${link.status} console-link" role="status">
      ${link.status === "absent"
        ? html`<span class="quiet">If GameOps is beyond this Wi-Fi, ask them for a code from “Add a table” on their console.</span>`
        : html`<strong>${link.status === "ok" ? "Joined" : "Not connected"}${link.name && ` as ${link.name}`}. </strong>${link.detail}`}
    </p>
    ${link.status !== "ok" &&
    html`<form class="row" onSubmit=${join}>
      <input name="code" aria-label="Code from GameOps" placeholder="Paste the code" required autocomplete="off" />
      <${Send}>Join<//>
    </form>`}
    ${link.status !== "absent" && html`<${Send} class="plain" onClick=${leave}>Leave the console<//>`}
  <//>`;
}

export function GameOpsPage() {
  const { doc, now } = useTable();
  const { thread: edition, waiting, longest_message: longest } = doc.gameops;
  /** @type {any} */
  const thread = useFetched("/api/messages", edition);
  const audible = useSound();
  return html`<${Watchers} />
    ${thread && html`<${Thread} messages=${thread.messages} time=${now()} own="ref" />`}
    <${Composer} url=${MESSAGES} label="Message to GameOps" longest=${longest}
      fields=${{ answers: waiting[waiting.length - 1]?.id ?? null }} />
    <p class=${audible ? "quiet" : "error"}>
      ${audible ? "Their messages chime here while this phone is unlocked." : "This phone's sound is off. Tap anywhere to turn it on."}
    </p>
    <${Console} />`;
}
