// What has been traced, drawn over the photo. Each step shows only what helps with it.
import { html, pageData } from "../../../public/ui.js";
import { distance, wonderDots } from "./edits.js";

const STAR = "M0-1 .24-.32.95-.31.38.12.59.81 0 .4-.59.81-.38.12-.95-.31-.24-.32z";

// A found route follows its ink, so that ink with no route stands out. Others bow by kind, so that a pair can show both.
function Route({ route, dots, unit }) {
  const [one, other] = [Math.min(route.one, route.other), Math.max(route.one, route.other)].map((id) => dots.get(id));
  const [x, y, bow] = [(one.x + other.x) / 2, (one.y + other.y) / 2, route.kind === "land" ? 0.03 : -0.07];
  const [bendX, bendY] = route.bend ?? [x + (one.y - other.y) * bow, y + (other.x - one.x) * bow];
  const path = `M${one.x} ${one.y}Q${2 * bendX - x} ${2 * bendY - y} ${other.x} ${other.y}`;
  return html`<path class="edge" d=${path} stroke-width=${unit * 0.22} />
    <path class="route ${route.kind}" d=${path} stroke-width=${unit * 0.13}
      stroke-dasharray=${route.kind === "sea" ? unit * 0.3 : null} />`;
}

// The chosen dot's marks stay clear of the name that is painted beside it.
function Dot({ dot, unit, step, chosen, snagged, starred, labelled }) {
  const paint = step === "paint" ? (pageData.colours[dot.magisterium] ?? "#000") : null;
  return html`<g class="dot ${dot.name ? "named" : ""}" data-id=${dot.id} transform="translate(${dot.x} ${dot.y}) scale(${unit / 40})">
    ${snagged && html`<circle class="snagged" r="33" />`}
    ${starred && html`<path class="star" d=${STAR} transform="scale(36)" />`}
    ${paint
      ? html`<circle class="paint" r="22" fill=${paint} /><circle r="9" fill=${dot.claimable ? "#fff" : "#000"} />`
      : html`<circle class="edge" r="20" stroke-width="8" /><circle class="ring" r="20" />`}
    ${chosen && html`<circle class="chosen" r="20" /><circle class="halo" r="150" />`}
    ${labelled && html`<text y="42">${dot.name}</text>`}
  </g>`;
}

export function Overlay({ draft, snags, step, chosen }) {
  const unit = draft.sticker_diameter;
  const dots = new Map(draft.dots.map((dot) => [dot.id, dot]));
  // Our names must not hide the painted one that the ref is trying to read.
  const inTheWay = (dot) => step === "names" && dots.has(chosen) && distance(dot, dots.get(chosen)) < unit * 4;
  const snagged = new Set(snags.flatMap((snag) => snag.dots));
  const starred = new Set(["wonders", "finish"].includes(step) ? Object.values(wonderDots(draft, pageData.wonders)) : []);
  return html`<g class="traced">
    ${["routes", "finish"].includes(step) && draft.routes.map((route) => html`<${Route} ...${{ route, dots, unit }} />`)}
    ${draft.dots.map(
      (dot) =>
        html`<${Dot} key=${dot.id} ...${{ dot, unit, step }} chosen=${dot.id === chosen}
          snagged=${snagged.has(dot.id)} starred=${starred.has(dot.id)} labelled=${step !== "routes" && !inTheWay(dot)} />`,
    )}
  </g>`;
}
