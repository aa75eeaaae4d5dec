import { get } from "../../public/api.js";
import { html, useEffect, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { SearchField } from "../pickers.js";
import { CardLines, WhyItFailed } from "../play/cards.js";

const TYPING_MS = 150;
const DAY_AND_TIME = { weekday: "short", hour: "2-digit", minute: "2-digit" };

function Entry({ entry }) {
  const { seq, wall, actor, outcome, undone } = entry;
  const when = wall && new Date(wall * 1000).toLocaleString([], DAY_AND_TIME);
  const who = actor.seat ? `seat ${actor.seat}` : (actor.via ?? actor.role);
  const facts = [`#${seq}`, when, outcome.result !== "done" && outcome.result, who, undone && "undone"];
  return html`<details class="entry ${outcome.result} ${undone ? "undone" : ""}">
    <summary><strong>${outcome.summary}</strong><span class="quiet">${facts.filter(Boolean).join(" · ")}</span></summary>
    ${outcome.card ? html`<${CardLines} card=${outcome.card} />` : html`<p class="quiet">It needed no card.</p>`}
    <${WhyItFailed} faults=${outcome.faults} />
  </details>`;
}

export function History() {
  const { doc, say } = useTable();
  const [text, setText] = useState("");
  const [found, setFound] = useState(null);
  const load = (before = "") =>
    get(`/api/history?${new URLSearchParams({ q: text, before })}`).catch((refusal) => say(refusal.message, "error"));

  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(() => load().then((page) => wanted && page && setFound(page)), TYPING_MS);
    return () => ((wanted = false), clearTimeout(timer));
  }, [text, doc.undo?.seq]);

  async function earlier() {
    const page = await load(found.entries.at(-1).seq);
    if (page) setFound({ more: page.more, entries: [...found.entries, ...page.entries] });
  }

  return html`<${SearchField} label="A city, a name, a concept, “failure”…" text=${text} onText=${setText} />
    ${found?.entries.map((entry) => html`<${Entry} key=${entry.seq} entry=${entry} />`)}
    ${found?.entries.length === 0 && html`<p class="quiet">Nothing found.</p>`}
    ${found?.more && html`<button onClick=${earlier}>Earlier</button>`}`;
}
