// Sound for every page. Each tune is worked out here from a few tones, so there are no recordings to load.
import { useEffect, useState } from "./ui.js";

/**
 * A tone begins `at` so many seconds into its tune. It glides `to` another pitch if it has one, and a `struck` one
 * dies away like a bell.
 * @typedef {{at: number, seconds: number, hertz: number, to?: number, gain?: number, struck?: boolean}} Tone
 * @typedef {{seconds?: number, tones: Tone[]}} Tune
 */

// Without a fade, each tone would begin and end with a click.
const FADE_SECONDS = 0.01;
const FULL_GAIN = 0.8;
const GESTURES = ["click", "keydown", "touchend"];
const IPHONE = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

/** @type {AudioContext | undefined} */
let context;
/** @type {HTMLAudioElement | undefined} */
let silence;
/** @type {WeakMap<Tune, AudioBuffer>} */
const rendered = new WeakMap();

const audio = () => (context ??= new AudioContext());

/** @param {Tune} tune */
function render({ seconds, tones }) {
  const rate = audio().sampleRate;
  const length = seconds ?? Math.max(...tones.map((tone) => tone.at + tone.seconds));
  const buffer = audio().createBuffer(1, Math.ceil(length * rate), rate);
  const samples = buffer.getChannelData(0);
  for (const { at, seconds: lasts, hertz, to = hertz, gain = FULL_GAIN, struck } of tones) {
    for (let step = 0; step < lasts * rate; step++) {
      const time = step / rate;
      const fade = Math.min(1, time / FADE_SECONDS, (lasts - time) / FADE_SECONDS);
      const cycles = time * (hertz + ((to - hertz) * time) / lasts / 2);
      const loudness = gain * fade * (struck ? Math.exp((-5 * time) / lasts) : 1);
      samples[Math.floor(at * rate) + step] += loudness * Math.sin(2 * Math.PI * cycles);
    }
  }
  return buffer;
}

/**
 * Plays a tune, and returns what stops it. One that cannot be heard now is dropped, since it would play late, unless
 * it loops. A loop is a buffer and not a timer, because a browser slows a hidden tab's timers but not its sound.
 * @param {Tune} tune
 * @param {{loop?: boolean, from?: number}} [options] `from` is seconds into the tune.
 */
export function play(tune, { loop = false, from = 0 } = {}) {
  if (!loop && audio().state !== "running") return () => {};
  const buffer = rendered.get(tune) ?? render(tune);
  rendered.set(tune, buffer);
  const source = new AudioBufferSourceNode(audio(), { buffer, loop });
  source.connect(audio().destination);
  source.start(0, from);
  return () => source.stop();
}

/** A second of silence as a WAV file: one channel of 8,000 bytes, each at its middle value. */
function silentWav() {
  const rate = 8000;
  /** @param {number} value */
  const word = (value) => String.fromCharCode(...[0, 8, 16, 24].map((shift) => (value >> shift) & 255));
  const format = [16, 0x1_0001, rate, rate, 0x8_0001].map(word).join("");
  return `data:audio/wav;base64,${btoa(`RIFF${word(36 + rate)}WAVEfmt ${format}data${word(rate)}${"\x80".repeat(rate)}`)}`;
}

/**
 * An iPhone's silent switch mutes Web Audio, but not a page that plays media. Safari 17 can be told that this is one.
 * An earlier Safari has to be playing an <audio> element.
 */
function ignoreTheSilentSwitch() {
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (/** @type {unknown} */ (navigator));
  if (audioSession) {
    audioSession.type = "playback";
  } else if (IPHONE) {
    silence ??= Object.assign(new Audio(silentWav()), { loop: true });
    silence.play().catch(() => {});
  }
}

/** Turns sound on, which a browser allows only during a touch or a key press. Resolves once it is on. */
export function arm() {
  ignoreTheSilentSwitch();
  return audio().resume().catch(() => {});
}

/**
 * Whether sound would be heard. While it is `wanted`, any touch turns it on. A locked screen or a phone call turns
 * it off, so it is tried again when the page comes back.
 * @param {boolean} wanted
 */
export function useSound(wanted = true) {
  const [running, setRunning] = useState(false);
  useEffect(() => {
    if (!wanted) return;
    const look = () => setRunning(audio().state === "running");
    const listening = new AbortController();
    const { signal } = listening;
    audio().addEventListener("statechange", look, { signal });
    for (const gesture of GESTURES) addEventListener(gesture, arm, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || arm(), { signal });
    look();
    return () => listening.abort();
  }, [wanted]);
  return wanted && running;
}
