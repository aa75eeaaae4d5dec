// The New World as a chart. Each Discovery adds a piece of land near what it cites, and never moves.
import { say, seatColour } from "../story/story.js";
import { html } from "../ui.js";

const ACROSS = 150;
const DOWN = 112;
const LAND = 96;
const SMALLEST_CHART = { width: 900, height: 480 };
const LETTERS_A_LINE = 14;
const NEIGHBOURS = [[1, 0], [0.5, 1], [-0.5, 1], [-1, 0], [-0.5, -1], [0.5, -1]];
const SYMBOLS = {
  people: "M-10 8 0-10 10 8H3L0 1-3 8Z",
  species: "M-9 9C-12-5-2-10 10-10 10 2 5 10-6 8L3-3Z",
  resource: "M-6-8H6L11-2 0 10-11-2Z",
  other: "M-12 8-4-8 1 1 5-4 12 8Z",
  ship: "M-12 3H12L7 10H-7ZM1-12 10 1H1ZM-1-9-8 1H-1Z",
};
const KEY = {
  people: "A people",
  species: "A species",
  resource: "A resource",
  other: "A place or thing",
  ship: "A way home",
};

const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;

// The free spot on the coast that is nearest to `near`. The pull to the middle keeps the land the shape of a screen.
function nextSpot(taken, near) {
  const isFree = (spot) => !taken.some(({ x, y }) => x === spot.x && y === spot.y);
  const coast = taken.flatMap(({ x, y }) => NEIGHBOURS.map(([dx, dy]) => ({ x: x + dx * ACROSS, y: y + dy * DOWN })));
  const cost = ({ x, y }) => Math.hypot(x - near.x, y - near.y) + 1.2 * Math.hypot(x, 2 * y);
  return coast.filter(isFree).sort((a, b) => cost(a) - cost(b))[0] ?? { x: 0, y: 0 };
}

function survey(landmarks) {
  const land = [];
  for (const landmark of landmarks.filter((each) => !each.way_home)) {
    const cited = land.filter(({ label }) => landmark.cites.includes(label));
    const near = cited.length ? { x: mean(cited.map(({ x }) => x)), y: mean(cited.map(({ y }) => y)) } : land.at(-1);
    land.push({ ...landmark, ...nextSpot(land, near) });
  }
  const offshore = Math.min(0, ...land.map(({ x }) => x)) - 1.4 * ACROSS;
  const ways = landmarks.filter((each) => each.way_home);
  const inLine = Math.max(4, new Set(land.map(({ y }) => y)).size);
  const ships = ways.map((way, at) => ({
    ...way,
    x: offshore - Math.floor(at / inLine) * ACROSS,
    y: ((at % inLine) - (Math.min(ways.length, inLine) - 1) / 2) * DOWN,
  }));
  return { land, places: [...land, ...ships] };
}

function frame(places) {
  const span = (values, least) => {
    const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
    const size = Math.max(least, high - low + 2.8 * LAND);
    return [(low + high - size) / 2, size];
  };
  const [left, width] = span(places.map(({ x }) => x), SMALLEST_CHART.width);
  const [top, height] = span(places.map(({ y }) => y), SMALLEST_CHART.height);
  return `${left} ${top} ${width} ${height}`;
}

// A ragged shore that is the same every time for the same spot.
function shore({ x, y }) {
  const corners = Array.from({ length: 18 }, (_, at) => {
    const [angle, reach] = [(at * Math.PI) / 9, LAND * (1 + 0.11 * Math.sin(x * 1.7 + y * 2.3 + at * at))];
    return `${x + reach * Math.cos(angle)},${y + 0.86 * reach * Math.sin(angle)}`;
  });
  return corners.join(" ");
}

function twoLines(text) {
  const lines = text.match(new RegExp(`\\S.{0,${LETTERS_A_LINE - 1}}(?=\\s|$)|\\S{${LETTERS_A_LINE}}`, "gu"));
  return lines.length > 2 ? [lines[0], `${lines[1]}…`] : lines;
}

function trail(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  return `M${from.x} ${from.y - 22}q${dx / 2 - dy / 5} ${dy / 2 + dx / 5} ${dx} ${dy}`;
}

function Place({ tale, place }) {
  const symbols = place.way_home ? ["ship", ...place.tags] : place.tags.length ? place.tags : ["other"];
  const width = 14 + 26 * symbols.length;
  const current = place.label === tale.play.turn.subject;
  const classes = [place.way_home && "afloat", place.exploited && "exploited", current && "current"];
  return html`<g class="place ${classes.filter(Boolean).join(" ")}" transform="translate(${place.x} ${place.y})">
    <title>${[place.label, ...place.details].map((label) => say(tale, label)).join("\n")}</title>
    <rect x=${-width / 2} y="-42" width=${width} height="40" rx="20" fill=${seatColour(place.finder)} />
    ${symbols.map((name, at) => html`<path d=${SYMBOLS[name]} transform="translate(${20 + 26 * at - width / 2} -22)" />`)}
    ${twoLines(say(tale, place.label)).map((line, at) => html`<text y=${19 + 21 * at}>${line}</text>`)}
  </g>`;
}

export function Chart({ tale }) {
  const { land, places } = survey(tale.play.chart);
  const trails = places.flatMap((from) => places.filter((to) => from.cites.includes(to.label)).map((to) => [from, to]));
  const isCurrent = ({ label }) => label === tale.play.turn.subject;
  const coast = (layer) => html`<g class=${layer}>${land.map((spot) => html`<polygon points=${shore(spot)} />`)}</g>`;
  return html`<figure class="chart">
    <svg viewBox=${frame(places)} role="img" aria-label="The chart of the New World">
      ${["shallows", "beach", "land"].map(coast)}
      ${trails.map((ends) => html`<path class="trail ${ends.some(isCurrent) ? "current" : ""}" d=${trail(...ends)} />`)}
      ${places.map((place) => html`<${Place} key=${place.label} tale=${tale} place=${place} />`)}
      ${!places.length && html`<text class="open-sea">Nothing yet but the horizon</text>`}
    </svg>
    <figcaption>
      ${Object.entries(KEY).map(
        ([name, meaning]) => html`<span><svg viewBox="-13 -13 26 26"><path d=${SYMBOLS[name]} /></svg> ${meaning}</span>`,
      )}
      <span>··· Cites</span><b class="exploited">Exploited</b>
    </figcaption>
  </figure>`;
}
