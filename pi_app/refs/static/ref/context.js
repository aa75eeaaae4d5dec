import { createContext, useContext, useEffect, useRef } from "../public/ui.js";

export const Ref = createContext();
export const useTable = () => useContext(Ref);

// Take over the map while a panel is showing: `onTap(city)`, cities to `ring`, a `path`, a city to `focus`.
export function useMap({ onTap, ring = [], path = [], focus }) {
  const { setMapUse } = useTable();
  const tapped = useRef();
  tapped.current = onTap;
  useEffect(() => {
    setMapUse({ onTap: (city) => city && tapped.current?.(city), ring, path, focus });
    return () => setMapUse({});
  }, [JSON.stringify([ring, path, focus])]);
}
