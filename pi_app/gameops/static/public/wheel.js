// The twelve arcs between the signs, golden where a string joins them.
import { html } from "./ui.js";

export const SIGNS = "Aries Taurus Gemini Cancer Leo Virgo Libra Scorpio Sagittarius Capricorn Aquarius Pisces".split(" ");

const point = (step, radius) => [radius * Math.sin((step * Math.PI) / 6), -radius * Math.cos((step * Math.PI) / 6)];

export const Wheel = ({ golden }) =>
  html`<svg class="wheel" viewBox="-70 -64 140 128" role="img" aria-label="${golden.length} of 12 arcs are golden">
    ${SIGNS.map((sign, step) => {
      const [x, y] = point(step, 56);
      const arc = `M${point(step + 0.08, 41)}A41 41 0 0 1 ${point(step + 0.92, 41)}`;
      return html`<path d=${arc} data-golden=${golden.includes(sign)} /><text x=${x} y=${y}>${sign.slice(0, 3)}</text>`;
    })}
    <text class="count">${golden.length}/12</text>
  </svg>`;
