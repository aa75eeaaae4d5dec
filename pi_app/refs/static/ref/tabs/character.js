// One character: their seat, skills, credit and boost.
import { html } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Choices, Concept, Group, NumberField, Send } from "../controls.js";
import { BUILDER_SKILLS, SEATS, minutesUntil } from "../words.js";
import { Boost } from "./boost.js";

export const seatOf = (view, name) => SEATS.find((seat) => view.seated[seat] === name);

function Seat({ name }) {
  const { view, act } = useTable();
  const own = seatOf(view, name);
  const sit = (seat) => act({ do: "seat", seat, character: seat === own ? null : name });
  const taken = SEATS.filter((seat) => view.seated[seat] && seat !== own).map((seat) => `${seat} ${view.seated[seat]}`);
  return html`<${Group} title="Seat">
    <${Choices} narrow options=${SEATS} chosen=${own} onChoose=${sit} />
    ${taken.length > 0 && html`<p class="quiet">Taken: ${taken.join(", ")}</p>`}
  <//>`;
}

function Standing({ name, character }) {
  const { change, now } = useTable();
  const correct = (what, value) => change({ do: "correct", [what]: { [name]: value } });
  return html`<${NumberField} label="Credit is ${character.credit}. Add drachma, or refund with a minus"
      key=${character.credit} action="Add" value="" min=${-character.credit}
      onSet=${(drachma) => change({ do: "prepay", character: name, drachma })} />
    <${Boost} character=${name} />
    ${character.skills.includes("oscillate") &&
    html`<${NumberField} label="Minutes until they can oscillate" value=${minutesUntil(character.rests_until, now())}
      onSet=${(minutes) => correct("cooldowns", minutes)} />`}
    ${character.skills.includes("road") &&
    html`<${Send} aria-pressed=${character.built_road} onClick=${() => correct("built_road", !character.built_road)}>
      ${character.built_road ? "Their road is used: give it back" : "Mark their road as used"}
    <//>`}`;
}

export function CharacterSheet({ name, onChannels }) {
  const { view, board, change } = useTable();
  const character = view.characters[name];
  const skills = character?.skills ?? [];
  const toggle = (skill) => change({ do: skills.includes(skill) ? "revoke" : "grant", character: name, skills: [skill] });
  return html`<button class=${skills.length ? "plain" : "primary"} onClick=${onChannels}>Open the Channels of Fate</button>
    <${Seat} name=${name} />
    <${Group} title="Skills: tap to grant or take away">
      <${Choices} options=${[...Object.keys(board.concepts), ...Object.keys(BUILDER_SKILLS)]} chosen=${skills}
        onChoose=${toggle} label=${(skill) => html`<${Concept} name=${BUILDER_SKILLS[skill] ?? skill} />`} />
    <//>
    ${character?.skills && html`<${Standing} name=${name} character=${character} />`}`;
}
