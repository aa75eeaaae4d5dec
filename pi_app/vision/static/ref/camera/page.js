// The camera's page: aim it, see what it reads, and teach it the stickers.
import { get, post } from "../../public/api.js";
import { StaleBanner } from "../../public/live.js";
import { html, mount, pageData, plural, useEffect, useState } from "../../public/ui.js";
import { Aiming, tally } from "./aiming.js";
import { Circles, Indicators } from "./indicators.js";
import { Picture } from "./picture.js";
import { Teaching } from "./teaching.js";

const POLL_MS = 400;
const UPLOAD_PATIENCE_MS = 60_000;
const MOST_NAMED = 3;
const USUAL_DIAL_SHARE = 1 / 30;

function usePolled(url) {
  const [answer, setAnswer] = useState(null);
  const [stale, setStale] = useState(false);
  useEffect(() => {
    async function poll() {
      try {
        if (!document.hidden) setAnswer(await get(url));
        setStale(false);
      } catch (error) {
        if (error.status === 401) location.assign(`/signin?next=${location.pathname}`);
        setStale(true);
      }
      setTimeout(poll, POLL_MS);
    }
    poll();
  }, [url]);
  return { answer, setAnswer, stale };
}

function Page() {
  const { answer, setAnswer, stale } = usePolled("/api/camera");
  const [step, setStep] = useState("Aim");
  const [circle, setCircle] = useState(null);
  const teaching = step === "Teach";
  const [concept, setConcept] = useState(null);
  const [marked, setMarked] = useState({});
  const [note, setNote] = useState({});

  async function send(path, body, { doing, done }) {
    setNote({ text: doing, busy: true });
    try {
      const fresh = await post(`/api/camera/${path}`, body, { patience: UPLOAD_PATIENCE_MS });
      setAnswer(fresh);
      setNote(typeof done === "string" ? { text: done } : done(fresh));
      return true;
    } catch (error) {
      setNote({ text: error.message, failed: true });
      return false;
    }
  }

  function upload({ target }) {
    if (target.files[0]) send("photo", target.files[0], { doing: "Reading the photo…", done: findings });
    target.value = "";
  }

  function tap(city, { x, y }) {
    if (step === "Dials") return setCircle({ x, y, radius: circle?.radius ?? Math.max(...answer.camera.size) * USUAL_DIAL_SHARE });
    if (!city) return;
    if (!teaching) return setNote({ text: `${city}: ${inWords(answer.camera.reading[city])}.` });
    if (!concept) return setNote({ text: "Choose a concept first.", failed: true });
    const { [city]: was, ...others } = marked;
    setMarked(was === concept ? others : { ...others, [city]: concept });
    setNote({ text: `${city}: ${was === concept ? "not marked" : concept}.` });
  }

  const tab = (label) => html`<button class="grow" aria-pressed=${step === label} onClick=${() => (setStep(label), note.busy || setNote({}))}>${label}</button>`;
  const shared = { ...answer, send, busy: note.busy };
  return html`<${StaleBanner} stale=${stale} />
    <main class="camera">
      <header class="row">
        <a class="button plain" href="/ref">‹ Ref’s page</a>
        <h1 class="grow">Camera</h1>
        <label class="button ${pageData.hasSource ? "" : "primary"}"
          >Send a photo<input type="file" accept="image/*" disabled=${note.busy} onChange=${upload}
        /></label>
      </header>
      ${answer
        ? html`<${Picture} ...${answer} shown=${teaching ? marked : answer.camera.reading} onTap=${tap}>
              ${step === "Dials" && html`<${Circles} marks=${answer.camera.marks} circle=${circle} />`}
            <//>
            <section class="stack controls">
              <p class="note ${note.failed ? "error" : "quiet"}" role="status">${note.text}</p>
              <div class="row">${["Aim", "Teach", "Dials"].map(tab)}</div>
              ${step === "Aim" && html`<${Aiming} ...${shared} />`}
              ${teaching && html`<${Teaching} ...${shared} ...${{ concept, setConcept, marked, setMarked }} />`}
              ${step === "Dials" && html`<${Indicators} ...${shared} ...${{ circle, setCircle }} />`}
            </section>`
        : html`<p class="quiet empty">Starting the camera…</p>`}
    </main>`;
}

function findings({ camera: { health, reading }, attunements }) {
  if (health.status !== "ok") return { text: health.detail, failed: true };
  const differing = Object.keys(reading).filter((city) => ![attunements[city] ?? null, "?"].includes(reading[city]));
  if (!differing.length) return { text: `Found ${tally(reading)} Nothing differs from the game.` };
  const named = differing.slice(0, MOST_NAMED).map((city) => `${city} (${inWords(reading[city])})`);
  const more = differing.length > MOST_NAMED ? ` and ${plural(differing.length - MOST_NAMED, "other")}` : "";
  return { text: `Found ${tally(reading)} It differs from the game at ${named.join(", ")}${more}: see the ref’s page.` };
}

const inWords = (answer) => (answer === "?" ? "hidden, or unsure" : (answer ?? "bare"));

mount(Page);
