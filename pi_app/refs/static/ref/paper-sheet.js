// The game on one page, kept on this phone, so that play can go on by hand with the Pi off.
import { PRACTICE, storageKey } from "../public/practice.js";
import { html, render, useEffect } from "../public/ui.js";
import { noteHeading } from "./notes.js";
import { BUILDER_SKILLS, CONSEQUENCES } from "./words.js";

export const SHEET = PRACTICE ? "/ref/sheet?practice" : "/ref/sheet";
const [STORED, SEQ, EARLIER] = ["paper-sheet", "paper-sheet-seq", "paper-sheet-earlier"].map(storageKey);
const QUIET_MS = 300;
const STYLE = `
  :root { color-scheme: dark; }
  body { max-width: 50rem; margin: auto; padding: 0.8rem; background: #12151c; color: #ece7dc; font: 15px/1.35 system-ui, sans-serif; }
  a { color: #e6b450; }
  table { width: 100%; border-collapse: collapse; }
  th, td { padding: 0.3rem; border-top: 1px solid #666; text-align: left; vertical-align: top; }
  small { display: block; font-weight: normal; }
  @media print { :root { color-scheme: light; } body { background: none; color: #000; font-size: 9pt; } a { display: none; } }
`;

function CityRow({ name, view, board }) {
  const city = board.cities[name];
  const routes = board.routes.filter((route) => route.includes(name));
  const isWonder = Object.values(board.wonders).some((wonder) => wonder.city === name);
  return html`<tr>
    <th>${name}${isWonder && " ★"}<small>${city.magisterium ?? "No Magisterium"}</small></th>
    <td>${view.attunements[name] ?? "–"}</td>
    <td>${view.times_paid[name] ?? 0}</td>
    <td>${routes.length} ${city.element}<small>${routes.map(([one, other]) => (one === name ? other : one)).join(", ")}</small></td>
  </tr>`;
}

function Numbers({ rules }) {
  const rungs = Object.entries(rules.ladder).filter(([, streak]) => streak).sort(([, one], [, other]) => one - other);
  return html`<p>A city that becomes complete pays its routes times ${rules.payout_multipliers.join(", then ")}.</p>
    <p>
      Take ${rules.attune_cost} drachma for a bare city, ${rules.reattune_cost} for an attuned one and ${rules.road_cost} for a road.
      ${" "}The shortest chain costs ${rules.oscillation_cost}, and each further city ${rules.oscillation_cost_per_city}.
      ${" "}Its maker rests for ${rules.oscillation_rest_minutes} minutes.
      ${rules.oscillation_reward_cap !== null && ` It pays at most ${rules.oscillation_reward_cap}.`}
    </p>
    <p>Cities that are cut off from every Wonder ${rules.stranded_cities_fall ? "become bare" : "stay attuned"}.</p>
    ${rungs.length > 0 && html`<p>Failures in a row: ${rungs.map(([name, streak]) => `${streak}, ${CONSEQUENCES[name].short}`).join("; ")}.</p>`}`;
}

function Sheet({ view, board }) {
  const skillsOf = ({ skills, credit }) =>
    [...skills.map((skill) => BUILDER_SKILLS[skill] ?? skill), ...(credit ? [`${credit} in credit`] : [])].join(", ");
  const list = (entries, text) => entries.map(([name, value]) => html`<p><b>${name}:</b> ${text(value)}</p>`);
  const noted = Object.entries(board.cities).filter(([name, { note }]) => note && !view.claims[name]);
  return html`<main>
    <style>${STYLE}</style>
    <a href="/ref">‹ Ref’s page</a>
    ${PRACTICE && html`<h1>PRACTICE: this game does not count</h1>`}
    <h1>Streak ${view.streak}</h1>
    <p>As of ${new Date().toLocaleString()}. Write down each move, and enter them later under Map, Moves from paper.</p>
    <p>Next failure: ${view.next_failure.map((name) => CONSEQUENCES[name].order).join(" ") || "only the mover feels it."}</p>
    <${Numbers} rules=${view.house_rules} />
    ${view.boosts.map((boost) => html`<p>Boost ${boost.level} on ${boost.city ?? boost.character ?? "the table"}.</p>`)}
    ${view.notes.length > 0 && html`<h2>Notes</h2>`}
    ${list(view.notes.map((note) => [noteHeading(note), note.text]), String)}
    <table>
      <tr><th>City</th><th>Concept</th><th>Times paid</th><th>Routes</th></tr>
      ${Object.keys(board.cities).sort().map((name) => html`<${CityRow} name=${name} view=${view} board=${board} />`)}
    </table>
    <h2>Allowed concepts</h2>
    ${list(Object.entries(board.magisteria), ({ allows }) => allows.join(", "))}
    ${noted.length > 0 && html`<h2>Claims</h2>`}
    ${list(noted, ({ note }) => note)}
    <h2>Characters</h2>
    ${list(Object.entries(view.characters), skillsOf)}
    <h2>To read aloud</h2>
    ${list(Object.entries({ ...board.texts.faults, ...board.texts.concepts }), String)}
  </main>`;
}

export const erasePaperSheet = () => [STORED, SEQ, EARLIER].forEach((key) => localStorage.removeItem(key));

// WebKit opens from its cache only what it has loaded as a page, so the sheet is also loaded once in a frame.
async function cacheSheet() {
  await (await fetch(SHEET, { cache: "reload" })).text();
  const frame = Object.assign(document.createElement("iframe"), { src: SHEET, hidden: true, onload: () => frame.remove() });
  document.body.append(frame);
}

export function usePaperSheet({ view, seq }, board) {
  useEffect(() => void cacheSheet().catch(() => {}), []);
  useEffect(() => {
    if (!view || !board) return;
    const timer = setTimeout(() => {
      const page = document.createElement("div");
      render(html`<${Sheet} view=${view} board=${board} />`, page);
      // After a restore, or on a spare Pi, the old sheet is the only record of the moves that were lost.
      if (seq < Number(localStorage.getItem(SEQ))) localStorage.setItem(EARLIER, localStorage.getItem(STORED));
      localStorage.setItem(STORED, page.innerHTML);
      localStorage.setItem(SEQ, seq);
    }, QUIET_MS);
    return () => clearTimeout(timer);
  }, [view, board]);
}
