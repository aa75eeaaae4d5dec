// The shared screen: the Worlds while they are built, then the company, and then the chart.
import { nameOf, ofTale, say, UndoQuestion, Who } from "../story/story.js";
import { html } from "../ui.js";
import { Chart } from "./chart.js";
import { Heap } from "./dice.js";
import { journalOf, points, ScoreItems, spoken, Supplies, Turn, World } from "./panels.js";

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
  const about = [character.role, tale.words[character.name], member.been_home && "has been home", !tale.present.includes(seat) && "left"];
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
    ${crew.map((member) => html`<${Member} key=${member.seat} tale=${tale} member=${member} introducing=${introducing} />`)}
    ${tale.play.step === "role" &&
    html`<li class="member panel"><h3>Roles left</h3><p>${tale.play.free_roles.join(", ")}</p></li>`}
  </ul>`;
}

function Expedition({ tale, title }) {
  const scene = tale.over ? "over" : tale.play.stocked ? "ashore" : tale.play.step === "worlds" ? "building" : "outfitting";
  return html`<main class="horizon expedition ${scene}">
    <header><h1>${title}</h1><${Headline} tale=${tale} /><${UndoQuestion} tale=${tale} /></header>
    <div class="lore">
      <${Supplies} tale=${tale} /><${World} tale=${tale} world="old" /><${World} tale=${tale} world="new" />
    </div>
    ${tale.play.stocked > 0 && html`<div class="voyage"><${Chart} tale=${tale} /><${Turn} tale=${tale} /></div>`}
    ${scene !== "building" && html`<${Company} tale=${tale} introducing=${scene === "outfitting"} />`}
  </main>`;
}

export default ofTale(Expedition);
