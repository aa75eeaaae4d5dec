// What the shared screen and a player's sheet both draw: sticky notes, the island and the conflict.
import { Who, nameOf, say, seatColour } from "../story/story.js";
import { addStylesheet, html } from "../ui.js";

addStylesheet("/static/public/atlantis/parts.css", "atlantis");

const FEWEST_COLUMNS = 3;
const FEWEST_ROWS = 2;

export const names = (tale, seats) => new Intl.ListFormat("en-GB").format(seats.map((seat) => nameOf(tale, seat)));
export const chronicleAddress = (tale) => `/public/atlantis/chronicle/${tale.number}`;

// The width of a word as it is written, in ems. Phones have different fonts, so counting letters will not do.
const pen = document.createElement("canvas").getContext("2d");
function widthOf(word) {
  pen.font = `italic 600 100px ${getComputedStyle(document.documentElement).getPropertyValue("--serif")}`;
  return pen.measureText(word).width / 100;
}

// The words of a page or a Cornerstone, with its value circled. They shrink until the longest fits in `room` ems.
export function Written({ tale, label, value, room = 4.9 }) {
  const words = say(tale, label);
  const widest = Math.max(...words.split(" ").map(widthOf));
  const size = Math.max(0.5, Math.min(1, room / widest, Math.sqrt(22 / words.length)));
  return html`<span class="written" style=${{ fontSize: `${size}em` }} title=${words}>${words}</span>
    ${value > 0 && html`<span class="circled">${value}</span>`}`;
}

function edgeToward([x, y], [otherX, otherY]) {
  if (x === otherX) return otherY < y ? "above" : "below";
  return otherX < x ? "left" : "right";
}

function Note({ tale, page, origin }) {
  const { voyage, removable } = tale.play;
  const anchor = voyage.island.pages.find((other) => other.label === page.attached_to);
  const use = voyage.conflict.uses.find((each) => each.page === page.label);
  const loose = removable.includes(page.label);
  return html`<div
    class="note ${anchor ? "" : "naming"} ${loose ? "loose" : ""} ${use ? "used" : ""}"
    style=${{ gridColumn: page.cell[0] - origin[0] + 1, gridRow: page.cell[1] - origin[1] + 1 }}
    data-page=${page.label}
  >
    ${anchor && html`<i class="tape ${edgeToward(page.cell, anchor.cell)}" title="Attached to ${say(tale, anchor.label)}" />`}
    ${tale.words[page.label] && html`<small>${page.label}</small>`}
    <${Written} tale=${tale} label=${page.label} value=${page.value} />
    ${!anchor && html`<span class="squared" title="Difficulty">${voyage.island.difficulty}</span>`}
    ${use && html`<span class="user" style=${{ background: seatColour(use.seat) }}>${nameOf(tale, use.seat)}</span>`}
  </div>`;
}

export function Island({ tale }) {
  const { pages, difficulty } = tale.play.voyage.island;
  if (tale.play.ended && tale.play.voyage.arrived.length) return html`<div class="island landfall"><p>Atlantis</p></div>`;
  if (!pages.length) {
    return html`<div class="island open-sea"><p class="spoken">Open sea. The next island has difficulty ${difficulty}.</p></div>`;
  }
  const axes = [0, 1].map((axis) => pages.map((page) => page.cell[axis]));
  const origin = axes.map((places) => Math.min(...places));
  const [columns, rows] = axes.map((places, axis) => Math.max(...places) - origin[axis] + 1);
  const fit = `--columns: ${Math.max(columns, FEWEST_COLUMNS)}; --rows: ${Math.max(rows, FEWEST_ROWS)}`;
  return html`<div class="island" style=${fit} role="group" aria-label="The island">
    <div class="notes">${pages.map((page) => html`<${Note} key=${page.label} ...${{ tale, page, origin }} />`)}</div>
  </div>`;
}

export const IslandKey = () =>
  html`<p class="island-key quiet">
    <span><i class="tape" /> attached</span>
    <span><i class="curl" /> can be taken</span>
    <span><span class="user">Name</span> used</span>
    <span><span class="circled">2</span> value</span>
    <span><span class="squared">5</span> difficulty</span>
  </p>`;

function Aim({ tale, group }) {
  const { stance, scores } = group;
  const foe = stance.opposes in scores ? null : stance.opposes;
  const leaving = stance.arrive ? `Atlantis for ${names(tale, stance.arrive)}` : "leaves the island";
  return html`<p class="aim">
    <span class="spoken">${stance.stakes ? say(tale, stance.stakes) : "No stakes of their own"}</span>
    ${foe && html` <span class="tag">against ${nameOf(tale, foe)}</span>`}
    ${stance.leave && html` <span class="tag">${leaving}</span>`}
  </p>`;
}

function workings(tale, seat) {
  const { uses, taps } = tale.play.voyage.conflict;
  const parts = uses
    .filter((use) => use.seat === seat)
    .map((use) => {
      const sum = [use.trait_value, use.cornerstone_value, use.page_value].filter(Boolean).join("+");
      return `${say(tale, use.trait)} on ${say(tale, use.page)} (${sum})`;
    });
  return [...parts, ...(taps[seat] ? [`tap (${taps[seat]})`] : [])].join(" · ");
}

function Group({ tale, group, reason }) {
  const { verdict, island } = tale.play.voyage;
  const difficulty = (verdict ?? island).difficulty;
  const share = (points) => `${(100 * points) / (1.15 * Math.max(group.target, group.total))}%`;
  const supporters = Object.keys(group.scores).filter((seat) => Number(seat) !== group.head);
  const seats = [group.head, ...supporters.map(Number)];
  return html`<article class="group ${group.wins ? "winning" : ""}" data-head=${group.head}>
    <div>
      <p class="total"><b>${group.total}</b> <span class="quiet">needs ${group.target}</span></p>
      <${Aim} tale=${tale} group=${group} />
    </div>
    <div class="bar">
      <i style=${{ width: share(group.total) }} />
      <b style=${{ left: share(difficulty) }} title="Difficulty ${difficulty}" />
    </div>
    <div class="members">
      ${seats.map(
        (seat) => html`<p key=${seat}>
          <${Who} tale=${tale} seat=${seat} /> <b class="tag">${group.scores[seat]}</b>
          <span class="quiet">${workings(tale, seat)}</span>
        </p>`,
      )}
    </div>
    ${verdict && html`<p class="reason"><b>${group.wins ? "Won" : "Lost"}:</b> ${reason}.</p>`}
  </article>`;
}

// The conflict under way or, until the next one, the last result and the reasons for it.
export function Conflict({ tale }) {
  const { standings, undecided, voyage } = tale.play;
  const { verdict, conflict, island } = voyage;
  if (!undecided && !verdict) return null;
  const note = (seats, words) => seats.length > 0 && html`<p class="quiet">${words}: ${names(tale, seats)}</p>`;
  return html`<section class="conflict stack" aria-label="The conflict">
    <h3>${verdict ? "The last result" : "The stakes"} · difficulty ${(verdict ?? island).difficulty}</h3>
    ${standings.map((each) => html`<${Group} key=${each.group.head} tale=${tale} ...${each} />`)}
    ${!standings.length && html`<p class="quiet">${verdict ? "Nobody was left in it." : "No stakes yet."}</p>`}
    ${note(conflict.sitting_out, "Sitting out")} ${note(conflict.yielded, "Yielded")}
    ${verdict?.moderator && html`<p>${nameOf(tale, verdict.moderator)} moderates, with the highest single score.</p>`}
  </section>`;
}
