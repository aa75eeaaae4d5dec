import { useEffect, useState } from "../public/ui.js";

// Draws a component again every so often, for what changes with time alone.
export function useTicks(seconds) {
  const [, redraw] = useState();
  useEffect(() => {
    const timer = setInterval(() => redraw({}), 1000 * seconds);
    return () => clearInterval(timer);
  }, [seconds]);
}
