// One character: their seat, skills, credit and boost.
import { html } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Choices, Concept, Group, NumberField, Send } from "../controls.js";
import { Notes } from "../notes.js";
import { Pass } from "../players/pass.js";
import { LedgerLink } from "../record/ledger.js";
import { BUILDER_SKILLS, SEATS, minutesUntil } from "../words.js";
import { Boost } from "./boost.js";

export const seatOf = (view, name) => SEATS.find((seat) => view.seated[seat] === name);

// What seating `name` at `seat`, or getting them up from it, would cost anyone.
function losses(view, name, seat) {
  const sitter = view.seated[seat];
  const stakes = [...new Set([seat, seatOf(view, name)])].map((each) => view.stakes[each]).filter(Boolean);
  return [
    ...(sitter && sitter !== name ? [`${sitter} is sitting there, and will lose the seat.`] : []),
    ...stakes.map(({ character, concept }) => `${character}’s stake of ${concept} will be dropped.`),
  ];
}

function Seat({ name }) {
  const { view, ask, act, latestSeq } = useTable();
  const own = seatOf(view, name);
  const stake = view.stakes[own];
  async function sit(seat) {
    const command = { do: "seat", seat, character: seat === own ? null : name };
    const text = losses(view, name, seat).join(" ");
    if (!text) return act(command);
    const [title, yes] = seat === own ? [`Empty seat ${seat}?`, "Empty it"] : [`Give ${name} seat ${seat}?`, "Seat them"];
    const since = latestSeq();
    if (await ask({ title, text, yes, danger: true })) act({ ...command, since });
  }
  const taken = SEATS.filter((seat) => view.seated[seat] && seat !== own).map((seat) => `${seat} ${view.seated[seat]}`);
  return html`<${Group} title="Seat">
    <${Choices} narrow options=${SEATS} chosen=${own} onChoose=${sit} />
    ${stake && html`<p>Staked <${Concept} name=${stake.concept} /> on ${stake.city ?? "no city yet"}</p>`}
    ${taken.length > 0 && html`<p class="quiet">Taken: ${taken.join(", ")}</p>`}
  <//>`;
}

function Credit({ name, credit }) {
  const { change } = useTable();
  return html`<${Group} title="Credit: ${credit} drachma">
    <${NumberField} label="Add some, or refund with a minus" key=${credit} action="Add" value="" min=${-credit}
      onSet=${(drachma) => change({ do: "prepay", character: name, drachma })} />
  <//>`;
}

function Builder({ name, character }) {
  const { change, now } = useTable();
  const correct = (what, value) => change({ do: "correct", [what]: { [name]: value } });
  return html`<${Group} title="Master Builder">
    ${character.skills.includes("oscillate") &&
    html`<${NumberField} label="Minutes until they can oscillate" value=${minutesUntil(character.rests_until, now())}
      onSet=${(minutes) => correct("cooldowns", minutes)} />`}
    ${character.skills.includes("road") &&
    html`<${Send} aria-pressed=${character.built_road} onClick=${() => correct("built_road", !character.built_road)}>
      ${character.built_road ? "Their road is used: give it back" : "Mark their road as used"}
    <//>`}
  <//>`;
}

export function CharacterSheet({ name, onChannels }) {
  const { view, board, change } = useTable();
  const character = view.characters[name];
  const skills = character?.skills ?? [];
  const toggle = (skill) => change({ do: skills.includes(skill) ? "revoke" : "grant", character: name, skills: [skill] });
  return html`<button class=${skills.length ? "plain" : "primary"} onClick=${onChannels}>Open the Channels of Fate</button>
    <${LedgerLink} name=${name} />
    <${Seat} name=${name} />
    ${(character || board.roster[name]) && html`<${Pass} name=${name} />`}
    <${Group} title="Skills: tap to grant or take away">
      <${Choices} options=${[...Object.keys(board.concepts), ...Object.keys(BUILDER_SKILLS)]} chosen=${skills}
        onChoose=${toggle} label=${(skill) => html`<${Concept} name=${BUILDER_SKILLS[skill] ?? skill} />`} />
    <//>
    ${character?.skills && html`<${Credit} name=${name} credit=${character.credit} /><${Boost} character=${name} />`}
    ${skills.some((skill) => Object.hasOwn(BUILDER_SKILLS, skill)) && html`<${Builder} name=${name} character=${character} />`}
    <${Notes} character=${name} />`;
}
