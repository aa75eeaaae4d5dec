// The ref's page: the streak and undo above, the map in the middle, and one tab's work under the thumb.
import { StaleBanner, useFetched, useLive } from "../public/live.js";
import { useStaffChart } from "../public/map.js";
import { html, mount, useState } from "../public/ui.js";
import { useActions } from "./actions.js";
import { useTellTheTime } from "./clock.js";
import { Ref } from "./context.js";
import { Dialog } from "./dialog.js";
import { GameOpsBanner } from "./gameops-banner.js";
import { useOwnName } from "./own-name.js";
import { SHEET, usePaperSheet } from "./paper-sheet.js";
import { useHistory, withTab } from "./place.js";
import { RefMap } from "./ref-map.js";
import { Play, waitingFor } from "./play/play.js";
import { topSheet } from "./record/navigation.js";
import { RecordNotices, RecordSheet } from "./record/sheets.js";
import { Prompt } from "./setup/prompt.js";
import { MapTools } from "./tabs/map-tools.js";
import { More } from "./tabs/more.js";
import { People } from "./tabs/people.js";
import { Wonders } from "./tabs/wonders.js";
import { TopBar } from "./top-bar.js";

const TABS = {
  Play: { Panel: Play, usesMap: true },
  Map: { Panel: MapTools, usesMap: true },
  People: { Panel: People },
  Wonders: { Panel: Wonders },
  More: { Panel: More },
};

function TabBar({ tab, onOpen, doc, me }) {
  const { Cards, Proposals } = waitingFor(me, doc);
  const badges = {
    Play: Cards + Proposals,
    More: doc.health.filter((device) => device.status === "trouble").length,
  };
  return html`<nav class="tabs">
    ${Object.keys(TABS).map(
      (name) => html`<button aria-current=${name === tab} data-tab=${name} onClick=${() => onOpen(name)}>
        ${name} ${badges[name] > 0 && html`<span class="badge">${badges[name]}</span>`}
      </button>`,
    )}
  </nav>`;
}

function RefPage() {
  const { data: doc, stale, now } = useLive("/ref/live");
  const chart = useStaffChart(doc?.chart);
  const board = useFetched("/api/board", doc?.board);
  const [place, go] = useHistory();
  const { tab } = place;
  // It rises whenever a tab is taken back to its start.
  const [visit, setVisit] = useState(0);
  const [mapUse, setMapUse] = useState({});
  const { toast, question, ...actions } = useActions(doc, place);
  const ownName = useOwnName(actions);

  // Opens a tab at its start, when the job on this one is done.
  function open(name) {
    go((current) => withTab(current, name, [tab, name]));
    setVisit((count) => count + 1);
  }
  const onTab = (name) => (name === tab ? open(name) : go((current) => withTab(current, name, [])));

  useTellTheTime(stale, actions.ask);
  usePaperSheet(doc ?? {}, board);

  if (!doc || !chart || !board) return html`<${StaleBanner} stale=${stale} /><p class="narrow quiet">Loading…</p>`;
  const { Panel } = TABS[tab];
  const sheet = topSheet(place);
  const usesMap = sheet ? Boolean(mapUse.onTap) : TABS[tab].usesMap;
  const busy = actions.busy || stale;
  const context = { ...actions, ...ownName, busy, doc, view: doc.view, board, chart, now, setMapUse, open, place, go };
  return html`<${Ref.Provider} value=${context}>
    <${StaleBanner} stale=${stale}><a href=${SHEET} target="_blank">Paper sheet</a><//>
    <div class="ref ${usesMap ? "with-map" : ""}">
      <${TopBar} />
      <${RefMap} ...${mapUse} />
      <${RecordNotices} />
      <main class="dock">
        <${Prompt} />
        ${sheet ? html`<${RecordSheet} address=${sheet} />` : html`<${Panel} key=${visit} />`}
      </main>
      <${TabBar} tab=${tab} onOpen=${onTab} doc=${doc} me=${ownName.me} />
    </div>
    <${GameOpsBanner} />
    ${toast && html`<p class="toast ${toast.kind}" role="alert">${toast.text}</p>`}
    ${question && html`<${Dialog} ...${question} />`}
  <//>`;
}

mount(RefPage);
