// Following a live document: it says when the table is lost, and catches up when a phone wakes.
import { get, timeout } from "./api.js";
import { PRACTICE, changeGame } from "./practice.js";
import { html, useEffect, useState } from "./ui.js";

const SILENCE_MS = 2500;

function follow(url, onData, onStale, clock) {
  let source, watchdog, newest;

  // A slow computer is handed many documents at once. It draws only the last, or it would fall ever further behind.
  // A port's message waits for the rest as a timer would, but is not slowed in a hidden tab.
  const { port1: arrivals, port2: drawing } = new MessageChannel();
  drawing.onmessage = () => {
    if (newest) onData(JSON.parse(newest));
    newest = null;
  };

  function heard() {
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, SILENCE_MS);
  }

  function lost() {
    onStale(true);
    open();
    leaveIfTurnedAway(url, clock);
  }

  function close() {
    clearTimeout(watchdog);
    source?.close();
  }

  function open() {
    close();
    source = new EventSource(url);
    source.addEventListener("beat", (event) => {
      clock.offset = Number(event.data) - performance.now() / 1000;
      heard();
    });
    let practice = false;
    source.addEventListener("practice", () => (practice = true));
    source.onmessage = (event) => {
      if (practice !== PRACTICE) return close(), changeGame();
      newest = event.data;
      arrivals.postMessage(null);
      onStale(false);
    };
    source.onerror = () => {
      source.close();
      onStale(true);
      if (clock.turnedAwayTo) leaveIfTurnedAway(url, clock);
    };
    heard();
  }

  // A browser allows six connections to a host, so a hidden tab gives its own up.
  const onVisibility = () => (document.hidden && !clock.whileHidden ? close() : open());
  document.addEventListener("visibilitychange", onVisibility);
  addEventListener("online", onVisibility);
  open();
  return () => {
    close();
    drawing.close();
    document.removeEventListener("visibilitychange", onVisibility);
    removeEventListener("online", onVisibility);
  };
}

const signIn = () => location.assign(`/signin?next=${location.pathname}`);

async function leaveIfTurnedAway(url, { onSignedOut, turnedAwayTo }) {
  const response = await fetch(url, { method: "HEAD", signal: timeout(2000) }).catch(() => null);
  if (turnedAwayTo && [401, 403].includes(response?.status)) return location.replace(turnedAwayTo);
  if (response?.status === 401) onSignedOut();
  if (response?.status === 409) changeGame();
  // A table that cannot start has no streams, and serves the page that mends it in place of the ref's.
  if (response?.status === 404 && location.pathname === "/ref") location.reload();
}

// `data` is null until the first document arrives. `now()` is the table time.
// A page whose key ends in the course of play, as a sitting's does, says where to go then in `turnedAwayTo`.
export function useLive(url, { whileHidden = false, onSignedOut = signIn, turnedAwayTo = "" } = {}) {
  const [data, setData] = useState(null);
  const [stale, setStale] = useState(false);
  const [clock] = useState({ offset: 0, whileHidden, onSignedOut, turnedAwayTo });
  useEffect(() => follow(url, setData, setStale, clock), [url]);
  return { data, stale, now: () => performance.now() / 1000 + clock.offset };
}

// A document that changes seldom: it is fetched again whenever `version` does, until it arrives.
export function useFetched(url, version) {
  const [data, setData] = useState(null);
  useEffect(() => {
    if (version == null) return;
    let wanted = true;
    const load = () =>
      get(url).then(
        (answer) => wanted && setData(answer),
        () => wanted && setTimeout(load, 1000),
      );
    load();
    return () => (wanted = false);
  }, [url, version]);
  return data;
}

export const StaleBanner = ({ stale, children }) =>
  stale && html`<div class="banner" role="alert">Lost the table, so this may be out of date. Reconnecting… ${children}</div>`;
