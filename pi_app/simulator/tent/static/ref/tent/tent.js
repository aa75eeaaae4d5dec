// The pretend tent: the map and its stickers, the seat boxes, and the ref's phone beside them.
import { post } from "../../public/api.js";
import { Glows } from "../../public/lights.js";
import { StaleBanner, useLive } from "../../public/live.js";
import { MapView, Swatch, useStaffChart } from "../../public/map.js";
import { html, mount, pageData, useEffect, useState } from "../../public/ui.js";
import { Box, Panel } from "./devices.js";

const LAST_STEP = 10;
const START_TABLE_MS = 60_000;

function StickerMap({ doc, chart }) {
  const [inHand, setInHand] = useState(Object.keys(chart.looks)[0]);
  useEffect(() => {
    if (doc.staked) setInHand(doc.staked);
  }, [doc.staked]);
  const stick = (city) => city && post("/demo/stickers", { city, concept: inHand });
  const ring = ({ x, y }) => html`<circle class="ring" cx=${x} cy=${y} r=${chart.sticker_diameter * 0.95} />`;
  // The guide zooms in on its cities. The key brings the whole map back when it is done, since bots play all over it.
  return html`<${MapView} key=${doc.step.number === LAST_STEP} chart=${chart} attunements=${doc.stickers} onTap=${stick}
      focus=${doc.step.cities[0]}>
      <${Glows} lights=${doc.lights} chart=${chart} />
      ${doc.step.cities.map((city) => ring(chart.cities[city]))}
    <//>
    <div class="stickers" role="group" aria-label="The sticker in your hand">
      <button aria-pressed=${inHand === null} onClick=${() => setInHand(null)}>Peel</button>
      ${Object.entries(chart.looks).map(
        ([concept, look]) => html`<button aria-pressed=${inHand === concept} aria-label=${concept} title=${concept}
          onClick=${() => setInHand(concept)}><${Swatch} look=${look} /></button>`,
      )}
      <span class="quiet">${inHand}</span>
    </div>`;
}

function Offers({ doc, onError }) {
  const others = doc.boxes.slice(1);
  const playing = others.every((box) => box.bot);
  const setBots = (bot) => Promise.all(others.map(({ seat }) => post(`/demo/boxes/${seat}`, { bot })));

  async function play(game) {
    onError(null);
    await setBots(false);
    if (doc.game in pageData.stories) await post("/api/commands", { game: doc.game, do: "put_away" });
    if (game === doc.game) return;
    await post("/api/commands", { game, do: "start", seats: doc.boxes.map((box) => box.seat) });
    await setBots(true);
  }

  async function watchEvening() {
    const { port, path } = await post("/demo/evening", {}, { patience: START_TABLE_MS });
    location.assign(`//${location.hostname}:${port}${path}`);
  }

  return html`<nav class="row wrap">
    <button aria-pressed=${playing} onClick=${() => setBots(!playing)}>Bots play</button>
    ${Object.entries(pageData.stories).map(
      ([game, title]) => html`<button aria-pressed=${doc.game === game}
        onClick=${() => play(game).catch((refusal) => onError(refusal.message))}>${title}</button>`,
    )}
    <button onClick=${() => watchEvening().catch((refusal) => onError(refusal.message))}>Saturday night</button>
    <a class="button plain" href=${pageData.gameops} target="_blank">GameOps ↗</a>
  </nav>`;
}

function Tent() {
  const { data: doc, stale } = useLive("/demo/live");
  const chart = useStaffChart(doc?.chart);
  const [error, setError] = useState(null);
  if (!doc || !chart) return html`<${StaleBanner} stale=${stale} />`;
  const story = doc.game in pageData.stories;
  const { number, text, at } = story
    ? { text: "Play seat 1 on its box or its phone. Boxes set to Bot play themselves. Press the game again for the map." }
    : doc.step;
  const wanted = (part) => (at === part ? "wanted" : "");
  return html`<${StaleBanner} stale=${stale} />
    <main class="tent">
      <header>
        <h1>The pretend tent</h1>
        <${Offers} doc=${doc} onError=${setError} />
      </header>
      <p class="guide" role="status" data-step=${number}>
        ${number < LAST_STEP && html`<strong>${number} of ${LAST_STEP - 1}</strong>`} ${error ?? text}
      </p>
      <section class="table ${wanted("map")}" aria-label="The table">
        ${story ? html`<iframe src="/display" title="The shared screen" />` : html`<${StickerMap} doc=${doc} chart=${chart} />`}
      </section>
      <section class="boxes" aria-label="Seat boxes">
        ${doc.boxes.map((box) => html`<${Box} key=${box.seat} ...${box} class=${box.seat === 1 ? wanted("box") : ""} />`)}
      </section>
      <section class="phone ${wanted("phone")}" aria-label="A phone">
        <iframe key=${story} src=${story ? "/seat/1" : "/ref"} title=${story ? "Seat 1's phone" : "The ref's phone"} />
        ${!story && html`<${Panel} ...${doc.panel} />`}
      </section>
    </main>`;
}

mount(Tent);
