// Keeps the screen from locking, or says what to set where the browser cannot: plain HTTP has no wake lock.
import { html, useEffect, useState } from "./ui.js";

const DISMISSED_KEY = "auto-lock-advice-dismissed";

/**
 * `reason` leads into the advice. A `brief` notice goes by itself, for a screen that nobody may touch.
 * @param {{reason: string, brief?: boolean}} props
 */
export function StayAwake({ reason, brief = false }) {
  const [mayLock, setMayLock] = useState(!navigator.wakeLock);
  const [dismissed, setDismissed] = useState(localStorage.getItem(DISMISSED_KEY) != null);

  // The browser drops the lock whenever the page is hidden, and Safari grants it only after a tap.
  useEffect(() => {
    /** @type {WakeLockSentinel | undefined} */
    let held;
    async function request() {
      if (document.hidden || held?.released === false) return;
      held = await navigator.wakeLock?.request().catch(() => undefined);
      setMayLock(!held);
    }
    const events = ["visibilitychange", "click"];
    events.forEach((event) => document.addEventListener(event, request));
    request();
    return () => events.forEach((event) => document.removeEventListener(event, request));
  }, []);

  function dismiss() {
    localStorage.setItem(DISMISSED_KEY, "yes");
    setDismissed(true);
  }

  if (!mayLock || dismissed) return null;
  return html`<aside class="stay-awake row" data-brief=${brief}>
    <small class="grow">${reason} Set Auto-Lock to Never (iPhone, iPad: Settings → Display & Brightness), or the screen timeout to its longest.</small>
    <button onClick=${dismiss}>Got it</button>
  </aside>`;
}
