// The table's lights, glowing over a MapView.
import { html, useEffect, useLayoutEffect, useRef } from "./ui.js";

const HALO_STICKERS = 1.25;
const STICKER_CLEARED = 0.9;
const RECONNECT_MS = 2000;

// Changing anything inside the map's SVG would paint the whole map again, so the lights have a canvas over it.
class Overlay {
  lights = [];
  chart = null;

  constructor(anchor) {
    this.anchor = anchor;
    this.canvas = Object.assign(document.createElement("canvas"), { className: "lights" });
    this.canvas.style.cssText = "position:absolute;inset:0;width:100%;height:100%;pointer-events:none;will-change:transform";
    const svg = anchor.ownerSVGElement;
    svg.after(this.canvas);
    this.observers = [new MutationObserver(() => this.drawSoon()), new ResizeObserver(() => this.drawSoon())];
    this.observers[0].observe(svg, { attributeFilter: ["viewBox"] });
    this.observers[1].observe(this.canvas);
  }

  show(lights) {
    this.lights = lights;
    this.canvas.dataset.lit = lights.length;
    this.drawSoon();
  }

  drawSoon() {
    this.request ??= requestAnimationFrame(() => this.draw());
  }

  draw() {
    this.request = null;
    const { canvas, chart } = this;
    const [box, map] = [canvas.getBoundingClientRect(), this.anchor.getScreenCTM()];
    const [width, height] = [Math.round(box.width), Math.round(box.height)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    if (!map) return;
    pen.setTransform(map.a, map.b, map.c, map.d, map.e - box.left, map.f - box.top);
    for (const [x, y, colour] of this.lights) halo(pen, x, y, chart.sticker_diameter * HALO_STICKERS, colour);
    this.uncoverStickers(pen);
  }

  // A concept's glyph must stay readable under its own light.
  uncoverStickers(pen) {
    const radius = this.chart.sticker_diameter * 0.45;
    pen.beginPath();
    for (const sticker of this.anchor.ownerSVGElement.querySelectorAll(".sticker")) {
      const { x, y } = this.chart.cities[sticker.dataset.city];
      pen.moveTo(x + radius, y);
      pen.arc(x, y, radius, 0, 2 * Math.PI);
    }
    pen.fillStyle = `rgb(0 0 0 / ${STICKER_CLEARED})`;
    pen.globalCompositeOperation = "destination-out";
    pen.fill();
    pen.globalCompositeOperation = "source-over";
  }

  remove() {
    cancelAnimationFrame(this.request);
    this.observers.forEach((observer) => observer.disconnect());
    this.canvas.remove();
  }
}

// A dim light is a faint one, not a dark one. The middle is thin, so that print shows through.
function halo(pen, x, y, radius, colour) {
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  const level = Math.max(...channels, 1) / 255;
  const hue = channels.map((channel) => Math.round(channel / level)).join(" ");
  const glow = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (const [stop, opacity] of [[0, 0.4], [0.42, 0.62], [0.66, 0.28], [1, 0]]) {
    glow.addColorStop(stop, `rgb(${hue} / ${opacity * level})`);
  }
  pen.fillStyle = glow;
  pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

function useOverlay(chart) {
  const [anchor, overlay] = [useRef(), useRef()];
  useLayoutEffect(() => {
    overlay.current = new Overlay(anchor.current);
    return () => overlay.current.remove();
  }, []);
  useLayoutEffect(() => {
    overlay.current.chart = chart;
  }, [chart]);
  return [anchor, overlay];
}

// `lights` is a list of [x, y, "#rrggbb"], in the map's units.
export function Glows({ lights, chart }) {
  const [anchor, overlay] = useOverlay(chart);
  useLayoutEffect(() => overlay.current.show(lights), [lights]);
  return html`<g ref=${anchor} />`;
}

// A "spots" event says where the lights are. Each message after it is one frame, with six hex digits for each.
function followFrames(show) {
  let source, retry;

  function close() {
    clearTimeout(retry);
    source?.close();
  }

  function open() {
    close();
    if (document.hidden) return;
    let spots = [];
    source = new EventSource("/public/lights");
    source.addEventListener("spots", (event) => (spots = JSON.parse(event.data)));
    source.onmessage = ({ data }) => {
      const lights = spots.map(([x, y], at) => [x, y, `#${data.slice(6 * at, 6 * at + 6)}`]);
      show(lights.filter(([, , colour]) => colour !== "#000000"));
    };
    source.onerror = () => {
      close();
      show([]);
      retry = setTimeout(open, RECONNECT_MS);
    };
  }

  document.addEventListener("visibilitychange", open);
  open();
  return () => {
    close();
    document.removeEventListener("visibilitychange", open);
  };
}

// The frames that the LEDs are showing, or would show. It holds one connection while its page is in view.
export function LightsLayer({ chart }) {
  const [anchor, overlay] = useOverlay(chart);
  useEffect(() => followFrames((lights) => overlay.current.show(lights)), []);
  return html`<g ref=${anchor} />`;
}
