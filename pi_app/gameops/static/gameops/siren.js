// The alarm, which loops for as long as there is cause.
import { arm, play, useSound } from "../public/sound.js";
import { useEffect } from "../public/ui.js";

/** @param {number} seconds @param {number[][]} beeps Each is [start, seconds, hertz]. */
const beeping = (seconds, beeps) => ({ seconds, tones: beeps.map(([at, lasts, hertz]) => ({ at, seconds: lasts, hertz })) });

const TUNES = {
  call: beeping(1.6, [[0, 0.28, 988], [0.3, 0.28, 740], [0.6, 0.28, 988], [0.9, 0.28, 740]]),
  lost: beeping(3, [[0, 0.3, 587], [0.35, 0.3, 494], [0.7, 0.6, 392]]),
  notice: beeping(5, [[0, 0.2, 660], [0.25, 0.35, 880]]),
};

/** Sounds `tune` for as long as it is given. @param {keyof TUNES | null} tune @param {boolean} wanted */
export function useSiren(tune, wanted) {
  const audible = useSound(wanted);

  useEffect(() => (wanted && tune ? play(TUNES[tune], { loop: true }) : undefined), [tune]);

  return { audible, test: () => arm().then(() => play(TUNES.call)) };
}
