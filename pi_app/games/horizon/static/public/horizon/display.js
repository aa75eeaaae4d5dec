// The shared screen: the Worlds while they are built, then the company, and then the chart.
import { nameOf, ofTale, say, UndoQuestion, Who } from "../story/story.js";
import { html } from "../ui.js";
import { Chart } from "./chart.js";
import { Heap } from "./dice.js";
import { journalOf, points, ScoreItems, spoken, Supplies, Turn, World } from "./panels.js";

const CROWD = 6;
const HINTS = {
  worlds: "Write a fact about the Old World or a rumour of the New, ratify another player's statement, or deny one.",
  role: "Each role has its own Goal to score by, a Talent that earns a die, and a Restriction to keep.",
  suggest: "Name something that an explorer might be good at. It goes round until someone takes it.",
  offer: "Take it or pass it on. Everyone needs two, and a suggester must take back what nobody wants.",
  introduce: "Say who your character is, in fifty words or fewer.",
  supplies: "The game lasts as long as the Supplies do: more dice make a longer voyage.",
  narrate: "Discover something new, Exploit a Discovery for your Goal, or seek the way home.",
  roll: "Tell it aloud. Add a die of your own for your Talent or a Competency, and one for each Discovery you cite.",
  qualify: "Offer a detail and roll for it. If it is accepted, you share the Discovery.",
  draw: "An Exploiter may draw one more Supply die for each player who passed.",
  judge: "Accepting adds the roll and makes the detail true. Rejecting subtracts it. Stay above 0.",
  roll_off: "The lowest roll narrates next, so those who are tied roll the same dice again.",
  over: "The Supplies are gone. Conquer the Horizon is by Joshua BishopRoby, Kallisti Press.",
};

function Headline({ tale }) {
  const { winners, task, on_offer: offered, still_to_ratify: lacking } = tale.play;
  if (tale.over) {
    return html`<p class="headline">
      ${spoken(winners.map((seat) => nameOf(tale, seat)))} ${winners.length > 1 ? "share the win" : "wins"}
      <a class="button" href=${journalOf(tale)}>Read the journal</a>
    </p>`;
  }
  const detail = offered ? `: ${say(tale, offered.label)}` : lacking ? `: ${lacking} more to ratify` : "";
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
      <p>${competencies.map((label) => say(tale, label)).join(", ")}</p>`}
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
  return html`<main class="horizon expedition ${scene} ${tale.play.crew.length >= CROWD ? "crowded" : ""}">
    <header><h1>${title}</h1><${Headline} tale=${tale} /><${UndoQuestion} tale=${tale} /></header>
    <div class="lore">
      <${Supplies} tale=${tale} /><${World} tale=${tale} world="old" /><${World} tale=${tale} world="new" />
    </div>
    ${tale.play.stocked > 0 && html`<div class="voyage"><${Chart} tale=${tale} /><${Turn} tale=${tale} /></div>`}
    ${scene !== "building" && html`<${Company} tale=${tale} introducing=${scene === "outfitting"} />`}
    <footer>${HINTS[tale.play.step]}</footer>
  </main>`;
}

export default ofTale(Expedition);
