// The public display. It shows whichever game is out on the table.
import { Announcements } from "./announcements.js";
import { useGameModule } from "./game-module.js";
import { StaleBanner, useLive } from "./live.js";
import { QueuePanel } from "./queue.js";
import { StayAwake } from "./stay-awake.js";
import { html, mount } from "./ui.js";

function Display() {
  const { data, stale, now } = useLive("/public/live");
  const View = useGameModule(data?.game, (game) => `/static/public/${game}/display.js`);
  return html`<${StaleBanner} stale=${stale} />
    ${View && html`<${View} view=${data.view} title=${data.title} chartVersion=${data.chart} announcer=${data.announcer} now=${now} />`}
    ${data && html`<${QueuePanel} queue=${data.queue} now=${now} />`}
    ${data && html`<${Announcements} announcer=${data.announcer} move=${data.view.last_move} now=${now} />`}
    <${StayAwake} reason="Is this the tent's screen?" brief />`;
}

mount(Display);
