// Panning and zooming an SVG by drag, pinch and wheel, and telling a tap from a drag.
import { isTap } from "./taps.js";

const EDGE_PX = 30;
const CLOSEST = 1 / 12;

export class Viewport {
  constructor(svg, box, onTap) {
    this.svg = svg;
    this.whole = box;
    this.onTap = onTap;
    this.pointers = new Map();
    this.show(box);
    this.resizes = new ResizeObserver(() => this.keepScale());
    this.resizes.observe(svg);
    svg.onpointerdown = (event) => this.down(event);
    svg.onpointermove = (event) => this.move(event);
    svg.onpointerup = svg.onpointercancel = (event) => this.up(event);
    svg.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), this.toMap(event));
    };
  }

  close() {
    this.resizes.disconnect();
  }

  get pixelsPerUnit() {
    return this.svg.getScreenCTM().a;
  }

  toMap({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  // Panning stops at the edges of the map.
  show([x, y, width, height]) {
    const [left, top, wholeWidth, wholeHeight] = this.whole;
    const { clientWidth, clientHeight } = this.svg;
    const scale = Math.min(clientWidth / width, clientHeight / height) || 1;
    const keepIn = (start, size, seen, least, span) => {
      const reach = Math.max(0, (span - seen) / 2);
      const middle = least + span / 2;
      return Math.min(middle + reach, Math.max(middle - reach, start + size / 2)) - size / 2;
    };
    this.view = [
      keepIn(x, width, clientWidth / scale || width, left, wholeWidth),
      keepIn(y, height, clientHeight / scale || height, top, wholeHeight),
      width,
      height,
    ];
    this.svg.setAttribute("viewBox", this.view.join(" "));
    this.scale = this.pixelsPerUnit;
  }

  // When a card or a keyboard takes room, a map that is zoomed in shows less, and the whole map shrinks.
  keepScale() {
    if (this.view[2] < this.whole[2] && this.svg.clientHeight) this.zoom(this.scale / this.pixelsPerUnit);
  }

  zoom(factor, about = { x: this.view[0] + this.view[2] / 2, y: this.view[1] + this.view[3] / 2 }) {
    const [x, y, width, height] = this.view;
    const shrink = Math.min(this.whole[2], Math.max(this.whole[2] * CLOSEST, width / factor)) / width;
    this.show([about.x - (about.x - x) * shrink, about.y - (about.y - y) * shrink, width * shrink, height * shrink]);
  }

  // Bring a point into view at a readable scale. If it is there already nothing moves, unless it must be `centred`.
  reveal({ x, y }, readable, centred) {
    this.keepScale();
    const { left, top, width, height } = this.svg.getBoundingClientRect();
    const at = new DOMPoint(x, y).matrixTransform(this.svg.getScreenCTM());
    const inView = (offset, size) => offset > EDGE_PX && offset < size - EDGE_PX;
    if (this.pixelsPerUnit < (centred ? readable : readable / 2)) this.zoom(readable / this.pixelsPerUnit);
    else if (!centred && inView(at.x - left, width) && inView(at.y - top, height)) return;
    const [, , across, down] = this.view;
    this.show([x - across / 2, y - down / 2, across, down]);
  }

  down(event) {
    this.svg.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, event);
    this.tap = this.pointers.size === 1 ? event : null;
  }

  move(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last || (this.tap && isTap(this.tap, event))) return;
    this.tap = null;
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((each) => each !== event);
    if (other) this.zoom(distance(event, other) / distance(last, other) || 1, this.toMap(other));
    else {
      const [from, to, [x, y, width, height]] = [this.toMap(last), this.toMap(event), this.view];
      this.show([x + from.x - to.x, y + from.y - to.y, width, height]);
    }
  }

  up(event) {
    this.pointers.delete(event.pointerId);
    if (this.tap && event.type === "pointerup") this.onTap(this.toMap(event));
    this.tap = null;
  }
}

const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
