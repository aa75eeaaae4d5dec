// Dice, each size with its own outline and colour.
import { addStylesheet, html, plural } from "../ui.js";

addStylesheet("/static/public/horizon/horizon.css", "horizon");

const OUTLINES = {
  4: "20,1 39,36 1,36",
  6: "4,4 36,4 36,36 4,36",
  8: "20,0 39,20 20,40 1,20",
  10: "20,0 38,23 20,38 2,23",
  12: "20,1 39,15 32,38 8,38 1,15",
  20: "20,0 37,10 37,30 20,40 3,30 3,10",
};

// A die that has no `face` is at rest, and shows its size.
export function Die({ sides, face }) {
  const name = face ? `${face} on a d${sides}` : `d${sides}`;
  return html`<svg class="die d${sides} ${face ? "fallen" : ""}" viewBox="-2 -2 44 44" role="img" aria-label=${name}>
    <polygon points=${OUTLINES[sides]} />
    <text x="20" y=${sides === 4 ? 31 : 27}>${face ?? sides}</text>
  </svg>`;
}

export const Heap = ({ dice }) =>
  html`<span class="dice" role="group" aria-label=${plural(dice.length, "die", "dice")}>
    ${dice.map((sides) => html`<${Die} sides=${sides} />`)}
  </span>`;

export const sum = (roll) => roll.reduce((total, { face }) => total + face, 0);

export const Roll = ({ roll }) =>
  html`<span class="dice">${roll.map(({ die, face }) => html`<${Die} sides=${die.sides} face=${face} />`)}</span>`;
