// A page whose sitting or pass has ended goes where that is explained, and does not say that the table is lost.
import { get } from "../api.js";
import { useEffect } from "../ui.js";

const ASK_AGAIN_MS = 1000;

/**
 * @param {string} url What the page needs to be let in to.
 * @param {boolean} stale Whether its stream has ended.
 * @param {string} destination
 */
export function useLeaveWhenTurnedAway(url, stale, destination) {
  useEffect(() => {
    if (!stale) return;
    const ask = () => get(url).catch(({ status }) => [401, 403].includes(status) && location.replace(destination));
    ask();
    const timer = setInterval(ask, ASK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [stale]);
}
