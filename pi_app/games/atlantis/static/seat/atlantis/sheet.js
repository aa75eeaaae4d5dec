// A player's character sheet, as it would lie on the table, and below it the island and the conflict.
import { Conflict, Island, Written, chronicleAddress } from "../../public/atlantis/parts.js";
import { KeepsakeCode } from "../../public/story/display.js";
import { Who, ofTale, say } from "../../public/story/story.js";
import { addStylesheet, html, plural, useState } from "../../public/ui.js";

addStylesheet("/static/seat/atlantis/sheet.css", "atlantis");

const CORNERS = [1, 2, 3, 4];
const POINTS_PER_ROW = 5;
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

// Where a side's block lies in the grid. Sides run clockwise, and block -1 is the corner that one starts from.
function gridArea(side, index, blocks) {
  const [along, back, far] = [index + 2, blocks + 1 - index, blocks + 2];
  const [row, column] = { 1: [1, along], 2: [along, far], 3: [far, back], 4: [back, 1] }[side];
  return { gridRow: row, gridColumn: column };
}

function Cornerstone({ tale, sheet, corner }) {
  const stone = sheet.corners[corner];
  const kind = !stone ? "blank" : stone.value ? "souvenir" : "";
  return html`<div class="cornerstone corner-${corner} ${kind}" style=${gridArea(corner, -1, sheet.blocks_per_side)}>
    ${stone && html`<${Written} tale=${tale} label=${stone.label} value=${stone.value} room=${4.5} />`}
    ${stone && !stone.transformed && html`<span class="cross" title="Not changed since the last unlock">×</span>`}
  </div>`;
}

function Block({ tale, sheet, side, index }) {
  const onSide = sheet.traits.filter(({ block }) => block.side === side);
  const trait = onSide.find(({ block }) => block.index === index);
  const style = gridArea(side, index, sheet.blocks_per_side);
  if (!trait) return html`<div class="block" style=${style} />`;
  const full = onSide.length === sheet.blocks_per_side;
  const ends = full ? [side, (side % CORNERS.length) + 1] : [trait.corner, trait.corner];
  const background = `linear-gradient(${90 * side}deg, ${ends.map((end) => `var(--tint-${end})`)})`;
  const used = tale.play.voyage.conflict.uses.some((use) => use.trait === trait.label);
  return html`<div class="block trait ${used ? "used" : ""}" style=${{ ...style, background }}>
    <${Written} tale=${tale} label=${trait.label} room=${3.7} />
    <b>+${trait.value}${used && html` <small>used</small>`}</b>
  </div>`;
}

function Quarter({ tale, number, quarter }) {
  const rows = quarter?.rows ?? upTo(POINTS_PER_ROW).fill(0);
  const state = quarter ? `${rows.filter((spent) => !spent).length} blank rows` : "locked";
  return html`<div class="quarter ${quarter ? "" : "locked"}" role="group" aria-label="Quarter ${number}, ${state}">
    <p>${quarter ? `Quarter ${number}` : "locked"}</p>
    <div class="points">
      ${rows.map((spent) => upTo(POINTS_PER_ROW).map((point) => html`<i class=${point < spent ? "spent" : ""} />`))}
    </div>
  </div>`;
}

function Log({ tale, log }) {
  const top = log.at(-1);
  return html`<div class="log" aria-label="Log">
    <div class="top-page ${top ? "souvenir" : ""}">
      ${top ? html`<${Written} tale=${tale} ...${top} room=${4.7} />` : html`<small>blank</small>`}
    </div>
    <p><b>Log</b>${log.length > 1 && html`<br />${log.length - 1} more below`}</p>
  </div>`;
}

function Sheet({ tale, seat }) {
  const sheet = tale.play.voyage.sheets[seat];
  const blocks = sheet.blocks_per_side;
  return html`<div class="paper" style="--blocks: ${blocks}" role="group" aria-label="Character sheet">
    <div class="ruled">
      ${CORNERS.map(
        (corner) => html`<${Cornerstone} ...${{ tale, sheet, corner }} />
          ${upTo(blocks).map((index) => html`<${Block} side=${corner} ...${{ tale, sheet, index }} />`)}`,
      )}
      <div class="middle">
        <div class="globe" aria-label="Globe">
          ${CORNERS.map((number) => html`<${Quarter} tale=${tale} number=${number} quarter=${sheet.globe[number]} />`)}
        </div>
        <div class="row">
          <${Log} tale=${tale} log=${sheet.log} />
          <p class="unspent">${plural(tale.play.points[seat], "point")}</p>
        </div>
      </div>
    </div>
    <ol class="purposes" aria-label="The quarters of the Globe">
      ${Object.entries(sheet.globe).map(
        ([number, { label }]) => html`<li>${tale.play.quarter_meanings[number]}: <i>${say(tale, label)}</i></li>`,
      )}
    </ol>
  </div>`;
}

function PlayerPage({ tale }) {
  const [peek, setPeek] = useState(null);
  const { crew, island } = tale.play.voyage;
  const seat = crew.includes(peek) ? peek : tale.player;
  if (!seat) return null;
  const address = chronicleAddress(tale);
  return html`<div class="traveller stack">
    ${tale.over && html`<${KeepsakeCode} address=${address} name="chronicle" />`}
    <${Sheet} tale=${tale} seat=${seat} />
    <div class="row wrap" role="group" aria-label="Whose sheet">
      ${crew.map(
        (each) => html`<button key=${each} aria-pressed=${each === seat} onClick=${() => setPeek(each === tale.player ? null : each)}>
          <${Who} tale=${tale} seat=${each} />
        </button>`,
      )}
    </div>
    <${Conflict} tale=${tale} />
    ${island.pages.length > 0 && html`<${Island} tale=${tale} />`}
    ${!tale.over && html`<a class="button plain" href="${address}?back=${location.pathname}">The chronicle so far</a>`}
  </div>`;
}

export default ofTale(PlayerPage);
