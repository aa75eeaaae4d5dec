// The alarm. It is a looped buffer, because a browser slows the timers of a hidden tab but not its sound.
import { useEffect, useState } from "../public/ui.js";

// Each beep is [start, seconds, hertz].
const TUNES = {
  call: { seconds: 1.6, beeps: [[0, 0.28, 988], [0.3, 0.28, 740], [0.6, 0.28, 988], [0.9, 0.28, 740]] },
  notice: { seconds: 5, beeps: [[0, 0.2, 660], [0.25, 0.35, 880]] },
};
const FADE_SECONDS = 0.01;
const GESTURES = ["click", "keydown", "touchend"];

function play(context, name, { loop }) {
  const { seconds, beeps } = TUNES[name];
  const rate = context.sampleRate;
  const buffer = context.createBuffer(1, seconds * rate, rate);
  const samples = buffer.getChannelData(0);
  for (const [start, length, hertz] of beeps) {
    for (let step = 0; step < length * rate; step++) {
      const time = step / rate;
      const loudness = 0.8 * Math.min(1, time / FADE_SECONDS, (length - time) / FADE_SECONDS);
      samples[Math.floor(start * rate) + step] = loudness * Math.sin(2 * Math.PI * hertz * time);
    }
  }
  const source = new AudioBufferSourceNode(context, { buffer, loop });
  source.connect(context.destination);
  source.start();
  return source;
}

// Sounds `tune` ("call", "notice" or null) for as long as it is given. A browser stays mute until the page is touched.
export function useSiren(tune) {
  const [context] = useState(() => new AudioContext());
  const [audible, setAudible] = useState(context.state === "running");

  useEffect(() => {
    context.onstatechange = () => setAudible(context.state === "running");
    context.onstatechange();
    const wake = () => {
      context.resume();
      navigator.wakeLock?.request().catch(() => {});
    };
    for (const gesture of GESTURES) addEventListener(gesture, wake);
  }, []);

  useEffect(() => {
    if (!tune) return;
    const source = play(context, tune, { loop: true });
    return () => source.stop();
  }, [tune]);

  return { audible, test: () => play(context, "call", { loop: false }) };
}
