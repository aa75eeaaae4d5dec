// The People tab: everyone with skills, then the rest of the roster.
import { html, plural, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Group, Heading, Item } from "../controls.js";
import { SearchField } from "../pickers.js";
import { usePlace } from "../place.js";
import { sameName, search } from "../search.js";
import { useSpellingCheck } from "../spelling.js";
import { BUILDER_SKILLS } from "../words.js";
import { Channels } from "./channels.js";
import { CharacterSheet, seatOf } from "./character.js";

const joined = (facts) => facts.filter(Boolean).join(" · ");

function summary(view, name) {
  const { skills, credit } = view.characters[name];
  const seat = seatOf(view, name);
  return joined([
    seat && `Seat ${seat}`,
    view.stakes[seat] && `staked ${view.stakes[seat].concept}`,
    skills.map((skill) => BUILDER_SKILLS[skill] ?? skill).join(", ") || "No skills",
    view.overuse[name] && `${plural(view.overuse[name], "move")} in 10 min`,
    credit && `${credit} in credit`,
  ]);
}

function List({ onOpen }) {
  const { view, board, act } = useTable();
  const checkSpelling = useSpellingCheck();
  const [text, setText] = useState("");
  const idOf = (name) => [board.roster[name]?.id].filter(Boolean);
  const found = (names) => search(text, names.sort((one, other) => one.localeCompare(other)), idOf);
  const skilled = found(Object.keys(view.characters));
  const waiting = found(Object.keys(board.roster).filter((name) => !view.characters[name]));
  const isNew = text.trim() && ![...skilled, ...waiting].some((name) => sameName(name, text));
  const item = (name, detail) => html`<${Item} key=${name} title=${name} detail=${detail} onClick=${() => onOpen(name)} />`;
  const newName = text.trim().replace(/\s+/g, " ");
  async function add() {
    const name = await checkSpelling(newName);
    if (name && (name !== newName || (await act({ do: "grant", character: name, skills: [] })))) onOpen(name);
  }
  return html`<${SearchField} label="Find or add a character" text=${text} onText=${setText} />
    ${skilled.map((name) => item(name, summary(view, name)))}
    ${waiting.length > 0 &&
    html`<${Group} title="On the roster, channels not yet open">
      ${waiting.map((name) => item(name, joined([board.roster[name].nation, board.roster[name].group])))}
    <//>`}
    ${isNew && html`<${Item} title=${newName} detail="Add as a new character" onClick=${add} />`}`;
}

export function People() {
  const [name, setName] = usePlace("character");
  const [opening, setOpening] = usePlace("channels");
  if (!name) return html`<div class="sheet stack"><${List} onOpen=${setName} /></div>`;
  return html`<div class="sheet stack" key="${name} ${opening}">
    <${Heading} onBack=${() => (opening ? setOpening(false) : setName(null))}>${name}<//>
    ${opening
      ? html`<${Channels} target=${name} />`
      : html`<${CharacterSheet} name=${name} onChannels=${() => setOpening(true)} />`}
  </div>`;
}
