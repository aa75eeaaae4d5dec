// The camera's page: aim it, see what it reads, and teach it the stickers.
import { get, post } from "../../public/api.js";
import { StaleBanner } from "../../public/live.js";
import { html, mount, pageData, useEffect, useState } from "../../public/ui.js";
import { Aiming } from "./aiming.js";
import { Picture } from "./picture.js";
import { Teaching } from "./teaching.js";

const POLL_MS = 400;
const UPLOAD_PATIENCE_MS = 60_000;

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
  const [teaching, setTeaching] = useState(false);
  const [concept, setConcept] = useState(null);
  const [marked, setMarked] = useState({});
  const [note, setNote] = useState({});

  async function send(path, body, { doing, done }) {
    setNote({ text: doing, busy: true });
    try {
      setAnswer(await post(`/api/camera/${path}`, body, { patience: UPLOAD_PATIENCE_MS }));
      setNote({ text: done });
      return true;
    } catch (error) {
      setNote({ text: error.message, failed: true });
      return false;
    }
  }

  function upload({ target }) {
    if (target.files[0]) send("photo", target.files[0], { doing: "Reading the photo…", done: "The photo was read." });
    target.value = "";
  }

  function tap(city) {
    if (!city) return;
    if (!teaching) return setNote({ text: `${city}: ${inWords(answer.camera.reading[city])}.` });
    if (!concept) return setNote({ text: "Choose a concept first.", failed: true });
    const { [city]: was, ...others } = marked;
    setMarked(was === concept ? others : { ...others, [city]: concept });
    setNote({ text: `${city}: ${was === concept ? "not marked" : concept}.` });
  }

  const tab = (label, teaches) =>
    html`<button class="grow" aria-pressed=${teaching === teaches} onClick=${() => setTeaching(teaches)}>${label}</button>`;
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
        ? html`<${Picture} ...${answer} shown=${teaching ? marked : answer.camera.reading} onTap=${tap} />
            <section class="stack controls">
              <p class="note ${note.failed ? "error" : "quiet"}" role="status">${note.text}</p>
              <div class="row">${tab("Aim", false)}${tab("Teach", true)}</div>
              ${teaching
                ? html`<${Teaching} ...${shared} ...${{ concept, setConcept, marked, setMarked }} />`
                : html`<${Aiming} ...${shared} />`}
            </section>`
        : html`<p class="quiet empty">Starting the camera…</p>`}
    </main>`;
}

const inWords = (answer) => (answer === "?" ? "hidden, or unsure" : (answer ?? "bare"));

mount(Page);
