// The More tab: everything that a ref needs only now and then.
import { post } from "../../public/api.js";
import { html } from "../../public/ui.js";
import { AnnouncePage } from "../announce.js";
import { useTable } from "../context.js";
import { Group, Heading, Item } from "../controls.js";
import { CallGameOps, GameOpsPage } from "../gameops-page.js";
import { SHEET, erasePaperSheet } from "../paper-sheet.js";
import { usePlace } from "../place.js";
import { Queue } from "../players/queue.js";
import { SheetItem } from "../record/navigation.js";
import { Codes } from "./codes.js";
import { Handover } from "./handover.js";
import { HouseRules, Magisteria } from "./rules.js";

const PAGES = {
  "Seats and queue": { Page: Queue, detail: "Free a seat; add, skip or move someone" },
  Handover: { Page: Handover, detail: "Notes, and all that the next ref must know" },
  GameOps: { Page: GameOpsPage, detail: "Messages, and joining their console" },
  Announce: { Page: AnnouncePage, detail: "Words and sounds on the display" },
  "House rules": { Page: HouseRules, detail: "Costs, rewards, the ladder, auto mode, the streak" },
  Magisteria: { Page: Magisteria, detail: "Which concepts each allows. Keep this from players" },
  "Sign-in codes": { Page: Codes, detail: "For seats, GameOps, the display and other refs" },
};
const HEALTH = { ok: "working", absent: "not in use", trouble: "needs help" };

const Device = ({ name, status, detail }) =>
  html`<p class="device ${status}"><strong>${name}: ${HEALTH[status]}. </strong><span class="quiet">${detail}</span></p>`;

function Menu({ onOpen }) {
  const { doc, me, askName } = useTable();
  const signOut = async () => {
    const { next } = await post("/signout");
    erasePaperSheet();
    location.assign(next);
  };
  // Those that need help come first, since the number on the tab is theirs.
  const devices = (troubled) => doc.health.filter(({ status }) => (status === "trouble") === troubled).map(Device);
  return html`<${CallGameOps} />
    ${devices(true)}
    <${SheetItem} title="History" detail="Search all that has happened, and amend it" to=${{ name: "history" }} />
    <${SheetItem} title="Cash box and stock" detail="What should be there, and who is owed" to=${{ name: "box" }} />
    ${Object.entries(PAGES).map(
      ([title, { detail }]) => html`<${Item} title=${title} detail=${detail} onClick=${() => onOpen(title)} />`,
    )}
    <${Item} title="Paper sheet" detail="The game on one page, even with the Pi off. Bookmark it" href=${SHEET} />
    ${doc.tools.map(({ title, purpose, href }) => html`<${Item} title=${title} detail=${purpose} href=${href} />`)}
    <${Group} title="Devices">${devices(false)}<//>
    <button class="plain" onClick=${askName}>${me ? `You are ${me}: change the name` : "Give your name"}</button>
    <button class="plain" onClick=${signOut}>Sign out</button>`;
}

export function More() {
  const [title, setTitle] = usePlace("page");
  return html`<div class="sheet stack" key=${title}>
    ${title in PAGES
      ? html`<${Heading} onBack=${() => setTitle(null)}>${title}<//><${PAGES[title].Page} />`
      : html`<${Menu} onOpen=${setTitle} />`}
  </div>`;
}
