// A phone as a seat: the seat's menu, and below it the game's sheet for that player.
import { useGameModule } from "../public/game-module.js";
import { StaleBanner, useLive } from "../public/live.js";
import { html, mount, pageData } from "../public/ui.js";
import { Menu } from "./menu.js";

const SEAT = `/api/seats/${pageData.seat}`;

function SeatPage() {
  const { data, stale } = useLive(`${SEAT}/live`, { turnedAwayTo: pageData.by_pass ? "/player" : `/sit/${pageData.seat}` });
  const Sheet = useGameModule(data?.game, (game) => `/static/seat/${game}/sheet.js`);
  return html`<${StaleBanner} stale=${stale} />
    ${data &&
    html`<main class="seat">
      <h1>Seat ${pageData.seat} <span class="quiet">${data.title}</span></h1>
      <${Menu} url=${SEAT} shown=${data.shown} stale=${stale} />
      <div>${Sheet && html`<${Sheet} view=${data.view} />`}</div>
      ${pageData.by_pass && html`<a class="button plain" href="/player">My credit and rewards</a>`}
    </main>`}`;
}

mount(SeatPage);
