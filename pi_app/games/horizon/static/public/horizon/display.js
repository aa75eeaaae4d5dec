// The shared screen: the Worlds while they are built, then the company, and then the chart.
import { Instruction, KeepsakeCode, storyDisplay } from "../story/display.js";
import { Fitted } from "../story/fitted.js";
import { nameOf, say, UndoQuestion, Who } from "../story/story.js";
import { html } from "../ui.js";
import { Chart } from "./chart.js";
import { Heap } from "./dice.js";
import { journalOf, points, ScoreItems, spoken, Supplies, Turn, World } from "./panels.js";

const CROWD = 5;
const CREDIT = "Conquer the Horizon is by Joshua BishopRoby, Kallisti Press.";

function Headline({ tale }) {
  const { winners, task, on_offer: offered, worlds_need: lacking } = tale.play;
  if (tale.over) {
    return html`<p class="headline">
      ${spoken(winners.map((seat) => nameOf(tale, seat)))} ${winners.length > 1 ? "share the win" : "wins"}
    </p>`;
  }
  const detail = offered ? `: ${say(tale, offered.label)}` : lacking ? `. Still to ratify: ${lacking}` : "";
  return html`<p class="headline" role="status"><${Who} tale=${tale} seat=${tale.up[0]} /> is to ${task}${detail}</p>`;
}

function Member({ tale, member, introducing }) {
  const { seat, character, competencies, score } = member;
  const whereabouts = [!tale.present.includes(seat) && "left", member.been_home && "been home"];
  const about = [character.role, ...whereabouts, tale.words[character.name]];
  return html`<li class="member panel ${[...tale.up, ...tale.play.winners].includes(seat) ? "up" : ""}">
    <div class="row"><${Who} tale=${tale} seat=${seat} />${!introducing && html`<b>${points(score)}</b>`}</div>
    <small>${about.filter(Boolean).join(" · ")}</small>
    ${introducing &&
    html`<p class="spoken">${tale.words[character.description]}</p>
      ${competencies.length > 0 && html`<p class="quiet">Good at: ${competencies.map((label) => say(tale, label)).join(" · ")}</p>`}`}
    ${tale.over ? html`<${ScoreItems} score=${score} />` : html`<${Heap} dice=${character.pile} />`}
  </li>`;
}

// Until the end, players keep their places, so that the turn can be seen going round.
function Company({ tale, introducing }) {
  const crew = tale.over ? tale.play.crew : [...tale.play.crew].sort((a, b) => a.seat - b.seat);
  return html`<ul class="company" aria-label="The company">
    ${crew.map(
      (member) => html`<${Member} key=${member.seat} tale=${tale} member=${member} introducing=${introducing} />`,
    )}
    ${tale.play.step === "role" &&
    html`<li class="member panel"><h3>Roles left</h3><p>${tale.play.free_roles.join(", ")}</p></li>`}
  </ul>`;
}

function sceneOf({ step, stocked }) {
  if (step === "over") return "over";
  if (step === "worlds") return "building";
  return stocked ? "ashore" : "outfitting";
}

function Expedition({ tale, title }) {
  const scene = sceneOf(tale.play);
  const crowded = tale.play.crew.length >= CROWD ? "crowded" : "";
  return html`<main class="story-display horizon expedition ${scene} ${crowded}" data-step=${tale.play.step}>
    <header><h1>${title}</h1><${Headline} tale=${tale} /><${UndoQuestion} tale=${tale} /></header>
    <${Instruction} tale=${tale} />
    <div class="lore">
      ${tale.over && html`<${KeepsakeCode} address=${journalOf(tale)} name="journal" />`}
      <${Supplies} tale=${tale} />
      <${Fitted} name="worlds" label="The Worlds"><${World} tale=${tale} world="old" /><${World} tale=${tale} world="new" /><//>
    </div>
    ${tale.play.stocked > 0 &&
    html`<div class="voyage">
      <${Chart} tale=${tale} />
      ${tale.play.turn && !tale.over && html`<${Fitted} name="telling" label="The telling"><${Turn} tale=${tale} /><//>`}
    </div>`}
    ${scene !== "building" &&
    html`<${Fitted} name="crew" label="The players"><${Company} tale=${tale} introducing=${scene === "outfitting"} /><//>`}
    ${tale.over && html`<footer>${CREDIT}</footer>`}
  </main>`;
}

export default storyDisplay(Expedition);
