// Mapping with no camera: one LED is lit, and the ref taps where it is.
import { html, useRef, useState } from "../../public/ui.js";
import { nameOf } from "./layout.js";

// Null unless an LED is being pointed at.
export function useWalk(string, act) {
  const [gapsOnly, setGapsOnly] = useState(true);
  const visited = useRef([]);
  const busy = useRef(false);
  const led = string?.mapping.pointing;
  if (led == null) {
    visited.current = [];
    return null;
  }

  const light = (next) => act(`/ref/lights/leds/${next}/light`);
  const stop = () => act("/ref/lights/stop");

  // A second tap that comes before the next LED is lit would be given to the wrong one.
  const alone = (work) => async (...given) => {
    if (busy.current) return;
    busy.current = true;
    await work(...given);
    busy.current = false;
  };

  async function advance() {
    const next = string.leds.findIndex((spot, at) => at > led && !(gapsOnly && string.mapped && spot));
    visited.current.push(led);
    await (next < 0 ? stop() : light(next));
  }

  return {
    led,
    last: visited.current.at(-1),
    gapsOnly,
    setGapsOnly,
    restart: alone(() => {
      setGapsOnly(false);
      visited.current = [];
      return light(0);
    }),
    stop,
    keep: alone(advance),
    place: alone(async (at) => (await act(`/ref/lights/leds/${led}`, { at })) && advance()),
    back: alone(() => light(visited.current.pop() ?? led - 1)),
  };
}

export function WalkPanel({ walk, string }) {
  const said = (led) => (string.mapped && string.leds[led] ? `at ${nameOf(string.leds[led])}` : "not on the map");
  const placed = string.mapped && string.leds[walk.led];
  return html`<section class="panel stack">
    <h2>Tap where LED ${walk.led + 1} of ${string.leds.length} is</h2>
    <p class="quiet trail" role="status">
      ${walk.last === undefined
        ? "It should be red. If not, change the colour order in settings.toml."
        : `LED ${walk.last + 1} is ${said(walk.last)}.`}
    </p>
    <div class="row">
      <button disabled=${walk.led === 0} onClick=${walk.back}>Back</button>
      <button class="grow" onClick=${() => walk.place(null)}>Not on the map</button>
      <button class="primary" onClick=${walk.stop}>Done</button>
    </div>
    <button class="plain" disabled=${!placed} onClick=${walk.keep}>
      ${placed ? `Leave it ${said(walk.led)}` : "It has no place yet"}
    </button>
    <label class="check">
      <input type="checkbox" checked=${walk.gapsOnly} onChange=${(event) => walk.setGapsOnly(event.target.checked)} />
      Pass over the LEDs that have a place
    </label>
    <button class="plain" onClick=${walk.restart}>Go through every LED from the first</button>
  </section>`;
}
