// What stands beside a seat's QR code: how long it lasts, and how to end the keys that last.
import { html } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Check, Send } from "../controls.js";

/** @param {{seat: number, lasting: boolean, onLasting: (lasting: boolean) => void}} props */
export function SeatCodeTerms({ seat, lasting, onLasting }) {
  const { view, ask, request, say } = useTable();
  const sitter = view.seated[seat];
  async function changeKeys() {
    const text = "Seat cards printed by an older version stop working, and so does every seat’s code that was scanned. Passes go on working.";
    const sure = await ask({ title: "Change every seat’s key?", text, yes: "Change them", danger: true });
    if (!sure || !(await request("/ref/seat-keys", {}))) return;
    onLasting(false);
    say("The seats have new keys.");
  }
  const forOneSitting = sitter
    ? `It works until ${sitter} gets up.`
    : "The seat is empty, so it works until someone is seated: for a story game. For the map, seat the character first.";
  return html`<p class=${lasting ? "caution" : "quiet"}>${lasting ? "It plays this seat for whoever sits there. Never give it to a player’s phone." : forOneSitting}</p>
    <${Check} checked=${lasting} onChange=${onLasting}>For a tablet that stays at the seat<//>
    ${lasting && html`<${Send} class="plain" onClick=${changeKeys}>Change every seat’s key<//>`}`;
}
