// House rules, and what each Magisterium allows.
import { html, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Choices, ConceptChoices, Group, NumberField, Send, toggled } from "../controls.js";
import { Boost } from "./boost.js";
import { Numbers } from "./numbers.js";

const STORY_GAMES = { when_idle: "If no one is seated", always: "Always", never: "Never" };

export function HouseRules() {
  const { view, board, change } = useTable();
  const rules = view.house_rules;
  const set = (rule) => (value) => change({ do: "house_rules", [rule]: value });
  const drawn = Object.keys(board.concepts).filter((name) => board.concepts[name].available);
  const toggle = (concept) => change({ do: "make_available", concept, available: !drawn.includes(concept) });
  return html`<${Numbers} />
    <${Group} title="Proposals">
      <${Choices} options=${["confirm", "auto"]} chosen=${rules.mode} onChoose=${set("mode")}
        label=${(mode) => (mode === "auto" ? "Auto, if prepaid" : "A ref confirms")} />
    <//>
    <${Group} title="Cities cut off from every Wonder">
      <${Choices} options=${[true, false]} chosen=${rules.stranded_cities_fall} onChoose=${set("stranded_cities_fall")}
        label=${(fall) => (fall ? "Become bare" : "Stay attuned")} />
    <//>
    <${Group} title="Players may start a story game">
      <${Choices} options=${Object.keys(STORY_GAMES)} chosen=${rules.story_games} onChoose=${set("story_games")}
        label=${(when) => STORY_GAMES[when]} />
    <//>
    <${NumberField} label="Correct the streak" value=${view.streak} onSet=${(streak) => change({ do: "correct", streak })} />
    <${Boost} title="Boost on the whole table" />
    <${Group} title="Concepts that Open the Channels can draw">
      <${ConceptChoices} chosen=${drawn} onChoose=${toggle} />
    <//>`;
}

export function Magisteria() {
  const { board, change } = useTable();
  const [{ magisterium, concepts }, setEdit] = useState({});
  const save = async () => (await change({ do: "allow", magisterium, concepts })) && setEdit({});
  return html`<${Choices} options=${Object.keys(board.magisteria)} chosen=${magisterium}
      onChoose=${(name) => setEdit({ magisterium: name, concepts: board.magisteria[name].allows })} />
    ${magisterium &&
    html`<${Group} title="${magisterium} allows">
        <${ConceptChoices} chosen=${concepts}
          onChoose=${(concept) => setEdit({ magisterium, concepts: toggled(concepts, concept) })} />
      <//>
      <div class="row foot"><${Send} class="primary grow" onClick=${save}>Save<//></div>`}`;
}
