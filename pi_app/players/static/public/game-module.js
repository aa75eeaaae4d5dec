import { useEffect, useLayoutEffect, useState, versioned } from "./ui.js";

// A game's own part of a page: the default export of the module at `urlOf(game)`, once it has loaded.
export function useGameModule(game, urlOf) {
  const [views, setViews] = useState({});
  useEffect(() => {
    if (!game || views[game]) return;
    const src = versioned(urlOf(game));
    const onload = () => import(src).then((module) => setViews((known) => ({ ...known, [game]: module.default })));
    // An element fetches it, so that reload.js hears if the request is lost.
    document.head.append(Object.assign(document.createElement("script"), { type: "module", src, onload }));
  }, [game]);
  // A module cannot be unloaded, and two games may give one class name different looks.
  useLayoutEffect(() => {
    for (const link of document.querySelectorAll("link[data-game]")) link.media = link.dataset.game === game ? "all" : "not all";
  }, [game, views]);
  return views[game];
}
