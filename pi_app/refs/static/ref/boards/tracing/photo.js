// The first step: a photo of the bare map, from the table's camera or a phone.
import { post } from "../../../public/api.js";
import { html, useState } from "../../../public/ui.js";
import { FileButton, SLOW } from "../offer.js";

const LARGEST_PHOTO_MB = 30;

async function cameraFrame() {
  const response = await fetch("/api/camera/frame.jpg").catch(() => null);
  if (!response?.ok) throw new Error("The table’s camera has no picture. Check it, or use a phone’s photo.");
  return response.blob();
}

export function Photo({ saver, onTraced }) {
  const [{ busy, error }, setState] = useState({});

  async function trace(take) {
    if (saver.draft?.dots.length && !confirm("A new photo starts again, and this tracing is lost. Go on?")) return;
    setState({ busy: true });
    try {
      const photo = await take();
      if (photo.size > LARGEST_PHOTO_MB * 2 ** 20) throw new Error(`The photo is over ${LARGEST_PHOTO_MB} MB. Take a smaller one.`);
      saver.take(await post("/ref/board/tracing/photo", photo, SLOW));
      onTraced();
    } catch (error) {
      setState({ error: error.message });
    }
  }

  if (busy) return html`<p role="status">Looking for cities, paints and routes. This can take a minute…</p>`;
  return html`<p>Photograph the whole map from straight above, <b>with no stickers on it</b>, in even light and with no glare.</p>
    <${FileButton} primary accept="image/*" onFiles=${([file]) => trace(() => file)}>
      Take or choose a photo
    <//>
    <button onClick=${() => trace(cameraFrame)}>Use the table’s camera</button>
    ${error && html`<p class="error" role="alert">${error}</p>`}`;
}
