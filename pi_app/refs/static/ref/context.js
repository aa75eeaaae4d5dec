import { createContext, useContext, useEffect, useRef } from "../public/ui.js";

export const Ref = createContext();
export const useTable = () => useContext(Ref);

// Take over the map while a panel is showing: `onTap(city)`, cities to `ring`, a `path`, a city to `focus`,
// and `stickers` to show in place of the game's.
/** @param {{onTap?: (city: string) => void, ring?: string[], path?: string[], focus?: string, stickers?: object}} use */
export function useMap({ onTap, ring = [], path = [], focus, stickers }) {
  const { setMapUse } = useTable();
  const tapped = useRef();
  tapped.current = onTap;
  useEffect(() => {
    setMapUse({ onTap: (city) => city && tapped.current?.(city), ring, path, focus, stickers });
    return () => setMapUse({});
  }, [JSON.stringify([ring, path, focus, stickers])]);
}
