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

// The other features' pages come in `doc.tools`, each naming its section.
const SECTIONS = { play: "During play", gameops: "GameOps", rules: "Rules", devices: "Devices", setup: "The event" };
const PAGES = {
  "Seats and queue": { section: "play", Page: Queue, detail: "Free a seat; add, skip or move someone" },
  Handover: { section: "play", Page: Handover, detail: "Notes, and all that the next ref must know" },
  Announce: { section: "play", Page: AnnouncePage, detail: "Words and sounds on the display" },
  GameOps: { section: "gameops", Page: GameOpsPage, detail: "Messages, and joining their console" },
  "House rules": { section: "rules", Page: HouseRules, detail: "Costs, rewards, the ladder, auto mode, the streak" },
  Magisteria: { section: "rules", Page: Magisteria, detail: "Which concepts each allows. Keep this from players" },
  "Sign-in codes": { section: "devices", Page: Codes, detail: "For seats, GameOps, the display and other refs" },
};
const SHEETS = [
  { section: "play", title: "History", detail: "Search all that has happened, and amend it", to: { name: "history" } },
  { section: "play", title: "Cash box and stock", detail: "What should be there, and who is owed", to: { name: "box" } },
];
const PAPER = { section: "play", title: "Paper sheet", purpose: "The game on one page, even with the Pi off. Bookmark it", href: SHEET };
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
  const pages = Object.entries(PAGES).map(([title, page]) => ({ title, ...page }));
  function section([name, heading]) {
    const here = (items) => items.filter((item) => item.section === name);
    return html`<${Group} title=${heading}>
      <div class="menu">
        ${here(SHEETS).map(({ title, detail, to }) => html`<${SheetItem} title=${title} detail=${detail} to=${to} />`)}
        ${here(pages).map(({ title, detail }) => html`<${Item} title=${title} detail=${detail} onClick=${() => onOpen(title)} />`)}
        ${here([PAPER, ...doc.tools]).map(({ title, purpose, href }) => html`<${Item} title=${title} detail=${purpose} href=${href} />`)}
      </div>
    <//>`;
  }
  return html`<${CallGameOps} />
    ${devices(true)}
    ${Object.entries(SECTIONS).map(section)}
    <${Group} title="Status">${devices(false)}<//>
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
