// Telling the whole tent, through the display: a card's tent-wide effect, and a ref's own words.
import { Composer } from "../gameops/thread.js";
import { html } from "../public/ui.js";
import { useTable } from "./context.js";
import { Check, Group, Send } from "./controls.js";

const ANNOUNCEMENTS = "/api/announcements";
const MUTE = "The display is mute, so say it aloud too.";
const SOUNDS = { success: "A success", failure: "A failure", payout: "A payout" };

/** It draws nothing for a card that has no effect on the whole tent. @param {{card: {seq: number}}} props */
export function AnnounceCard({ card }) {
  const { doc, request } = useTable();
  const announced = doc.display.cards[card.seq];
  if (announced == null) return null;
  return html`<div class="row announce-card">
    <${Send} disabled=${announced} onClick=${() => request(ANNOUNCEMENTS, { card: card.seq })}>
      ${announced ? "Sent to the display" : "Send to the display"}
    <//>
    ${!doc.display.audible && html`<small class="error grow">${MUTE}</small>`}
  </div>`;
}

export function AnnouncePage() {
  const { doc, request } = useTable();
  const { audible, showing, sounds, longest } = doc.display;
  return html`<p class=${audible ? "quiet" : "caution"} role="status">
      ${audible ? "The display's sound is on." : `${MUTE} To be heard, tap “Turn sound on” on the tent's screen.`}
    </p>
    <${Composer} url=${ANNOUNCEMENTS} label="Words for every player" longest=${longest} buttons=${{ Announce: {} }} />
    ${showing &&
    html`<div class="row panel">
      <p class="grow"><span class="quiet">On the display now:</span> ${[...showing.lines, ...showing.sensations].join(" ")}</p>
      <${Send} onClick=${() => request(`${ANNOUNCEMENTS}/clear`, {})}>Take down<//>
    </div>`}
    <${Group} title="Quiet sounds on the display">
      ${Object.entries(SOUNDS).map(
        ([name, label]) => html`<${Check} checked=${sounds[name]}
          onChange=${(/** @type {boolean} */ on) => request(`${ANNOUNCEMENTS}/sounds`, { ...sounds, [name]: on })}>${label}<//>`,
      )}
    <//>`;
}
