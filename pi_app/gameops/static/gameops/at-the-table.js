// What is at a table: its map, its camera's picture, its people, and what it leaves GameOps to do.
import { get, post } from "../public/api.js";
import { MapView } from "../public/map.js";
import { html, pageData, useEffect, useState } from "../public/ui.js";

/** @typedef {{city: string, by: string | null, given_to: string | null}} Deed */

// A picture may come over a slow link, in many pieces.
const PATIENCE_MS = 60_000;

/** @param {string} table @param {string} name @param {number} [edition] */
const pictureUrl = (table, name, edition) =>
  `/gameops/pictures/${name}?table=${encodeURIComponent(table)}${edition == null ? "" : `&edition=${edition}`}`;

/** Resolves to an address for the picture, or fails with the server's own words. @param {string} url */
async function loadPicture(url) {
  const response = await fetch(url).catch(() => null);
  if (response?.ok) return URL.createObjectURL(await response.blob());
  throw new Error((await response?.json().catch(() => null))?.error ?? "The picture did not come. Try again.");
}

/** @param {{table: string, lost: boolean, edition: number, attunements: Record<string, string>}} props */
export function LiveMap({ table, lost, edition, attunements }) {
  const [map, setMap] = useState(/** @type {{chart: unknown, picture: string} | null} */ (null));
  const [error, setError] = useState(/** @type {string | null} */ (null));
  const [tries, setTries] = useState(0);
  const [city, setCity] = useState(/** @type {string | null} */ (null));

  useEffect(() => {
    let wanted = true;
    const load = async () => ({
      chart: await get(pictureUrl(table, "layout.json", edition), { patience: PATIENCE_MS }),
      picture: await loadPicture(pictureUrl(table, "map.svg", edition)),
    });
    load().then(
      (loaded) => wanted && (setMap(loaded), setError(null)),
      (refusal) => wanted && setError(refusal.message),
    );
    return () => (wanted = false);
  }, [table, edition, lost, tries]);
  useEffect(() => () => map && URL.revokeObjectURL(map.picture), [map]);

  return html`<section class="panel stack live-map">
    <h3>The map${city && `: ${city}, ${attunements[city] ?? "bare"}`}</h3>
    ${map && html`<${MapView} ...${map} attunements=${attunements} onTap=${setCity} />`}
    ${!map && !error && html`<p class="quiet">Fetching the map…</p>`}
    ${error &&
    !(lost && map) &&
    html`<p class="row"><span class="error grow">${error}</span><button onClick=${() => setTries(tries + 1)}>Try again</button></p>`}
    <${CameraPicture} table=${table} />
  </section>`;
}

/** @param {{table: string}} props */
function CameraPicture({ table }) {
  const [picture, setPicture] = useState(/** @type {string | null} */ (null));
  const [status, setStatus] = useState({ busy: false, text: "" });
  useEffect(() => () => picture && URL.revokeObjectURL(picture), [picture]);

  async function ask() {
    setStatus({ busy: true, text: "Asking the table…" });
    try {
      setPicture(await loadPicture(pictureUrl(table, "camera.jpg")));
      setStatus({ busy: false, text: `Fetched at ${new Date().toLocaleTimeString()}.` });
    } catch (refusal) {
      setPicture(null);
      setStatus({ busy: false, text: /** @type {Error} */ (refusal).message });
    }
  }

  return html`<div class="row wrap">
      <button disabled=${status.busy} onClick=${ask}>Camera's picture</button>
      <span class="grow quiet" role="status">${status.text}</span>
    </div>
    ${picture && html`<img class="camera-picture" src=${picture} alt="The camera's latest picture of the table" />`}`;
}

/** @param {{refs: string[], seated: string[], queue: string[]}} shift */
export const Shift = ({ refs, seated, queue }) =>
  html`<section class="panel stack shift">
    <h3>At the table</h3>
    <p><span class="quiet">On shift:</span> ${refs.join(", ") || "no ref has their page open"}</p>
    <p><span class="quiet">Seated:</span> ${seated.join(", ") || "nobody"}</p>
    <p><span class="quiet">Queue${queue.length > 0 && ` of ${queue.length}`}:</span> ${queue.join(", ") || "nobody"}</p>
  </section>`;

/** @param {{table: string, deeds: Deed[], changes: string[]}} props */
export function Deeds({ table, deeds, changes }) {
  const [error, setError] = useState(/** @type {string | null} */ (null));
  /** @param {Deed} deed */
  const tick = ({ city, by, given_to: holder }) =>
    post("/gameops/deeds", { table, city, given_to: holder ? null : by }).then(
      () => setError(null),
      (refusal) => setError(refusal.message),
    );

  return html`<section class="panel stack deeds">
    <h3>Deeds handed over</h3>
    ${!deeds.length && html`<p class="quiet">No city has been claimed.</p>`}
    ${deeds.map(
      (deed) => html`<button key=${deed.city} class="deed" role="checkbox" aria-checked=${deed.given_to != null}
        disabled=${pageData.role !== "gameops"} onClick=${() => tick(deed)}>
        <span class="grow">
          ${deed.city}: ${deed.by ?? "the claim was taken back"}
          ${deed.given_to && deed.given_to !== deed.by && html` <strong class="error">${deed.given_to} has the deed.</strong>`}
        </span>
      </button>`,
    )}
    ${error && html`<p class="error" role="alert">${error}</p>`}
    <h3>Changes to trade and links</h3>
    ${changes.length ? html`<ul class="rows">${changes.map((change) => html`<li>${change}</li>`)}</ul>` : html`<p class="quiet">None.</p>`}
  </section>`;
}
