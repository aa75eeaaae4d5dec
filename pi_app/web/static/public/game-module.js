import { useEffect, useState } from "./ui.js";

// A game's own part of a page: the default export of the module at `url`, once it has loaded.
export function useGameModule(url) {
  const [loaded, setLoaded] = useState({});
  useEffect(() => {
    if (url) import(url).then((module) => setLoaded({ url, View: module.default }));
  }, [url]);
  return loaded.url === url ? loaded.View : null;
}
