// Casting Open the Channels of Fate on a character.
import { html } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Check, Choices, Group, Send, toggled } from "../controls.js";
import { useDraft } from "../draft.js";
import { NameField } from "../pickers.js";
import { OfferToAmendCasting } from "../record/ledger.js";
import { useSpellingCheck } from "../spelling.js";
import { ELEMENTS } from "../words.js";
import { RosterFacts, filledIn } from "./booking.js";

export function Channels({ target }) {
  const { view, board, act, open } = useTable();
  const draft = useDraft(`casting on ${target}`, { caster: "", ignore_roster: false });
  const entered = draft.value;
  const form = { ...filledIn(board.roster, entered.caster, target), ...entered };
  const set = (key) => (value) => draft.set({ ...entered, [key]: value });
  const again = Boolean(view.characters[target]?.channelled);
  const listed = board.roster[target]?.concepts?.length > 0 && board.roster[target].concepts;
  const drawing = !again && (!listed || form.ignore_roster);
  const ready = form.caster.trim() && form.same_blood && (!drawing || form.elements.length > 0);
  const checkSpelling = useSpellingCheck();
  async function cast() {
    const caster = await checkSpelling(form.caster);
    const command = { do: "open_channels", target, ...form, caster, elements: drawing ? form.elements : null };
    if (caster && (await act(command, draft))) open("Play");
  }

  const check = (key, label) => html`<${Check} checked=${form[key]} onChange=${set(key)}>${label}<//>`;
  return html`${again && html`<${OfferToAmendCasting} target=${target} />`}
    <div>
      <${NameField} name="caster" label="Who casts it, for 1 blood?" value=${form.caster}
        onInput=${(event) => set("caster")(event.target.value)} />
    </div>
    <${RosterFacts} caster=${form.caster} target=${target} again=${again} />
    ${check("same_blood", "They are of the same blood")}
    ${!again && check("master_builder", `${target} is a Master Builder`)}
    ${!again && listed && check("ignore_roster", `The roster's entry (${listed.join(", ")}) is wrong`)}
    ${drawing &&
    html`<${Group} title="Elements that they can apply">
      <${Choices} narrow options=${ELEMENTS} chosen=${form.elements}
        onChoose=${(element) => set("elements")(toggled(form.elements, element))} />
    <//>`}
    <div class="row foot"><${Send} class="primary grow" disabled=${!ready} onClick=${cast}>Open the channels<//></div>`;
}
