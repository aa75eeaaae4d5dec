// Telling the server that this page is open, and whether it can be heard.
import { newId, post } from "./api.js";
import { useEffect } from "./ui.js";

const REPORT_MS = 5000;
const PAGE = newId();

/**
 * @param {string | null} url With none, nothing is reported.
 * @param {boolean} audible
 * @param {() => void} [onSignedOut]
 */
export function usePresence(url, audible, onSignedOut) {
  useEffect(() => {
    if (!url) return;
    const report = () =>
      post(url, { page: PAGE, audible, hidden: document.hidden }).catch((refusal) => refusal.status === 401 && onSignedOut?.());
    // Only a request with `keepalive` outlives its page.
    const leave = () => post(url, { page: PAGE, hidden: true }, { keepalive: true }).catch(() => {});
    const timer = setInterval(report, REPORT_MS);
    document.addEventListener("visibilitychange", report);
    addEventListener("pagehide", leave);
    report();
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", report);
      removeEventListener("pagehide", leave);
    };
  }, [url, audible]);
}
