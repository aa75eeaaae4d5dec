import { useEffect, useLayoutEffect, useState, versioned } from "./ui.js";

// A game's own part of a page: the default export of the module at `urlOf(game)`, once it has loaded.
export function useGameModule(game, urlOf) {
  const [views, setViews] = useState({});
  useEffect(() => {
    if (game) import(versioned(urlOf(game))).then((module) => setViews((known) => ({ ...known, [game]: module.default })));
  }, [game]);
  // A module cannot be unloaded, and two games may give one class name different looks.
  useLayoutEffect(() => {
    for (const link of document.querySelectorAll("link[data-game]")) link.media = link.dataset.game === game ? "all" : "not all";
  }, [game, views]);
  return views[game];
}
