// A player's character sheet, with enough of the table that phones alone can play.
import { Heap } from "../../public/horizon/dice.js";
import { journalOf, memberAt, points, ScoreItems, Supplies, Turn, World } from "../../public/horizon/panels.js";
import { KeepsakeCode } from "../../public/story/display.js";
import { ofTale, say } from "../../public/story/story.js";
import { html } from "../../public/ui.js";

function Character({ tale, member }) {
  const { character, competencies } = member;
  const { goal, talent, restriction } = tale.play.own.calling;
  const name = tale.words[character.name];
  const facts = {
    Goal: goal,
    Talent: talent,
    Restriction: restriction,
    Competencies: competencies.map((label) => say(tale, label)).join(", ") || "None yet.",
    "Your dice": character.pile.length ? html`<${Heap} dice=${character.pile} />` : "None yet.",
  };
  return html`<section class="panel stack" aria-label="Your character">
    <h2>${name ? `${name}, the` : "The"} ${character.role}</h2>
    ${tale.words[character.description] && html`<p class="spoken">${tale.words[character.description]}</p>`}
    ${Object.entries(facts).map(([heading, fact]) => html`<div><h3>${heading}</h3><p>${fact}</p></div>`)}
  </section>`;
}

function Discoveries({ tale, member }) {
  const { sheet } = member.character;
  const written = tale.play.chart.filter(({ label }) => label in sheet).reverse();
  return html`<section class="panel stack" aria-label="Your Discoveries">
    <h2>Your Discoveries</h2>
    ${written.map(
      ({ label, tags, details }) => html`<div key=${label}>
        <p>${sheet[label] ? html`<u>${say(tale, label)}</u>` : say(tale, label)} <small>${tags.join(", ")}</small></p>
        <p class="spoken quiet">${details.map((detail) => say(tale, detail)).join(" · ")}</p>
      </div>`,
    )}
    ${!written.length && html`<p class="quiet">Make one, or have a Qualification accepted.</p>`}
  </section>`;
}

const Score = ({ tale, member }) =>
  html`<section class="panel stack" aria-label="Your score">
    <h2>${points(member.score)}${tale.over ? "" : " so far"}${member.been_home && html` <small>You have been home.</small>`}</h2>
    <${ScoreItems} score=${member.score} />
    ${tale.over
      ? html`<${KeepsakeCode} address=${journalOf(tale)} name="journal" />`
      : html`<a class="button plain" href="${journalOf(tale)}?back=${location.pathname}">The journal so far</a>`}
  </section>`;

function Sheet({ tale }) {
  const member = memberAt(tale, tale.player);
  const ashore = member && tale.play.stocked > 0;
  const score = ashore && html`<${Score} tale=${tale} member=${member} />`;
  return html`<div class="horizon stack">
    ${tale.over && score}
    <${Turn} tale=${tale} />
    ${member && html`<${Character} tale=${tale} member=${member} />`}
    ${ashore && html`<${Discoveries} tale=${tale} member=${member} />`}
    ${!tale.over && score}
    <${Supplies} tale=${tale} />
    <${World} tale=${tale} world="old" />
    <${World} tale=${tale} world="new" />
  </div>`;
}

export default ofTale(Sheet);
