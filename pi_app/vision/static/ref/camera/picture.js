// The camera's newest frame, with a ring round each city to show what is read or marked there.
import { inkOn, MapView } from "../../public/map.js";
import { html, useEffect, useRef, useState } from "../../public/ui.js";

// A frame is shown only once it has arrived whole, and those that come meanwhile are passed over.
function usePreview(frame) {
  const [shown, setShown] = useState({});
  const fetching = useRef(false);
  useEffect(() => {
    if (frame == null || frame === shown.frame || fetching.current) return;
    fetching.current = true;
    fetch("/api/camera/preview.jpg", { signal: AbortSignal.timeout(8000) })
      .then((response) => (response.ok ? response.blob() : Promise.reject()))
      .then((blob) => {
        URL.revokeObjectURL(shown.url);
        setShown({ frame, url: URL.createObjectURL(blob) });
      })
      .catch(() => {})
      .finally(() => (fetching.current = false));
  });
  return shown.url;
}

function Ring({ city, spot, answer, look, size }) {
  const colour = look?.colour ?? "var(--bad)";
  return html`<g data-city=${city} data-reading=${answer ?? "bare"} transform="translate(${spot.x} ${spot.y})">
    ${answer
      ? html`<circle r=${size * 0.85} class="ring-edge" stroke-width=${size / 3.5} />
          <circle r=${size * 0.85} fill="none" stroke=${colour} stroke-width=${size / 6} />
          <g transform="translate(${size} ${-size})">
            <circle r=${size * 0.55} fill=${colour} stroke="#000" stroke-width=${size / 16} />
            <text dy="0.35em" font-size=${size * 0.6} fill=${look ? inkOn(colour) : "#000"}>${look?.glyph ?? "?"}</text>
          </g>`
      : html`<circle r=${size * 0.8} class="ring-bare" stroke-width=${size / 14} />`}
  </g>`;
}

export function Picture({ camera, concepts, shown, onTap, children }) {
  const preview = usePreview(camera.size ? camera.frame : null);
  if (!camera.size || !preview) return html`<p class="quiet empty">No picture yet.</p>`;
  const size = camera.aim.sticker_pixels ?? 1;
  const cities = Object.fromEntries(Object.entries(camera.spots).map(([city, [x, y]]) => [city, { x, y }]));
  const chart = { name: "what the camera sees", box: [0, 0, ...camera.size], sticker_diameter: size, cities };
  return html`<${MapView} chart=${chart} picture=${preview} onTap=${onTap} repeats>
    ${Object.entries(cities).map(
      ([city, spot]) => html`<${Ring} key=${city} ...${{ city, spot, size }} answer=${shown[city]} look=${concepts[shown[city]]} />`,
    )}
    ${children}
  <//>`;
}
