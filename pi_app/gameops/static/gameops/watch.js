// The GameOps page: alarms first, then each table's streak.
import { post } from "../public/api.js";
import { useLive } from "../public/live.js";
import { usePresence } from "../public/presence.js";
import { StayAwake } from "../public/stay-awake.js";
import { html, mount, pageData, useEffect, useMemo, useRef, useState } from "../public/ui.js";
import { AddTable } from "./add-table.js";
import { Alarms, useReceipts } from "./alarms.js";
import { Heading } from "./frame.js";
import { Losses, SignedOut, useLosses } from "./losses.js";
import { Inbox, OwnName, ToAllTables, unanswered } from "./messages.js";
import { PushTargets } from "./push-targets.js";
import { useSiren } from "./siren.js";
import { TableDetail } from "./table-detail.js";
import { useTicks } from "./ticks.js";
import { lastHeard, nextFailure, openAlerts } from "./words.js";

const isGameOps = pageData.role === "gameops";

// If this page has lost its own server, then every table is lost to it.
function useTables(onSignedOut) {
  const { data, stale, now } = useLive("/gameops/live", { whileHidden: true, onSignedOut });
  const linked = useRef(null);
  if (data && !stale) linked.current = now();
  const tables = (data?.tables ?? []).map((sent) => {
    const tile = { level: "calm", offset: 0, lost: false, alerts: [], troubled_devices: [], messages: [], ...sent };
    return stale && !tile.lost ? { ...tile, lost: true, heard: linked.current } : tile;
  });
  const cut = `Lost the ${pageData.console ? "console" : "table"}. No new alert can reach this page. Reconnecting…`;
  return { tables, loaded: data != null, trouble: stale ? cut : data?.trouble, now: now() };
}

// Of a hundred tiles only one changes at a time, so the rest are not built again.
function Tile({ tile, now, chosen, choose }) {
  const { name, streak, level, lost } = tile;
  const caption = lost ? `Lost. ${lastHeard(tile, now)}` : tile.paused ? "Paused" : `Next: ${nextFailure(tile)}`;
  const trouble = tile.trouble ?? tile.troubled_devices.join(", ");
  return useMemo(
    () => html`<button class="tile" aria-pressed=${chosen} data-table=${name} data-level=${level}
      data-lost=${lost} onClick=${() => choose(chosen ? null : name)}>
      <b>${name}</b>
      <span class="figure">${streak ?? "?"}</span>
      <small class="caption">${caption}</small>
      ${trouble && html`<small class="error">Trouble: ${trouble}</small>`}
    </button>`,
    [name, streak, level, lost, caption, trouble, chosen],
  );
}

function Removal({ name }) {
  const [error, setError] = useState(null);
  const remove = () => post("/gameops/forget", { table: name }).catch((refusal) => setError(refusal.message));
  return html`<span class="error" role="alert">${error}</span><button onClick=${remove}>Packed away: remove it</button>`;
}

function Tables({ tables, now }) {
  const [name, choose] = useState(null);
  const detail = useRef();
  useEffect(() => detail.current?.scrollIntoView({ block: "nearest" }), [name]);
  const chosen = tables.length === 1 ? tables[0] : tables.find((tile) => tile.name === name);
  if (!tables.length) return html`<p class="panel">No table has been heard yet. Each appears here when it connects.</p>`;
  return html`${tables.length > 1 &&
    html`<div class="tiles">
      ${tables.map(
        (tile) => html`<${Tile} key=${tile.name} tile=${tile} now=${now} chosen=${tile === chosen}
          choose=${choose} />`,
      )}
    </div>
    <${ToAllTables} />`}
    ${chosen &&
    html`<div class="stack" ref=${detail}>
      ${pageData.console &&
      html`<div class="row">
        <h2 class="grow">${chosen.name}</h2>
        ${isGameOps && chosen.lost && html`<${Removal} key=${chosen.name} name=${chosen.name} />`}
      </div>`}
      <${TableDetail} key=${chosen.name} tile=${chosen} now=${now} />
    </div>`}`;
}

function Footer() {
  const signOut = async () => location.assign((await post("/signout")).next);
  return html`<footer class="row wrap"><${OwnName} /><button class="plain" onClick=${signOut}>Sign out</button></footer>`;
}

function Watch() {
  useTicks(1);
  const [signedOut, setSignedOut] = useState(false);
  const onSignedOut = () => setSignedOut(true);
  const { tables, loaded, trouble, now } = useTables(isGameOps ? onSignedOut : undefined);
  const losses = useLosses(tables);
  const alerts = tables.flatMap(openAlerts);
  const deaf = signedOut || losses.names.length > 0;
  const tune = alerts.some((alert) => alert.call) ? "call" : deaf ? "lost" : alerts.some((alert) => !alert.quiet) ? "notice" : null;
  const siren = useSiren(tune, isGameOps);
  useReceipts(tables, isGameOps && (siren.audible || !document.hidden));
  usePresence(isGameOps ? "/gameops/watching" : null, siren.audible, onSignedOut);

  const lost = trouble || signedOut || tables.some((tile) => tile.lost);
  const written = tables.some((tile) => unanswered(tile).length);
  document.title = `${alerts.length ? `(${alerts.length}) ALERT · ` : lost ? "LOST · " : written ? "MESSAGE · " : ""}GameOps`;

  return html`<main class="gameops stack">
    <${Heading} title="GameOps">
      ${isGameOps &&
      html`<button class="sound ${siren.audible ? "plain" : "danger"}" onClick=${siren.test}>
        ${siren.audible ? "Test sound" : "Turn sound on"}
      </button>`}
    <//>
    <div class="urgent stack">
      ${signedOut ? html`<${SignedOut} />` : trouble && html`<p class="cut" role="alert">${trouble}</p>`}
      ${isGameOps && !signedOut && html`<${Losses} ...${losses} />`}
      <${Alarms} tables=${tables} now=${now} />
      ${isGameOps && html`<${Inbox} tables=${tables} now=${now} />`}
    </div>
    ${isGameOps && html`<${StayAwake} reason="A locked screen sounds no alarm." />`}
    ${loaded && html`<${Tables} tables=${tables} now=${now} />`}
    ${pageData.ownBroker && html`<${AddTable} tables=${tables} />`}
    ${!pageData.console && html`<${PushTargets} />`}
    ${isGameOps && html`<${Footer} />`}
    ${isGameOps && !siren.audible && html`<p class="mute" role="alert">Sound is off: no alarm will be heard. Tap anywhere.</p>`}
  </main>`;
}

mount(Watch);
