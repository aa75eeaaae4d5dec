// The display's tunes. There is one for every failure and one for every sensation, so none tells why a move failed.

/** @typedef {import("./sound.js").Tune} Tune */

const QUIET = 0.12;
// A pentatonic scale from middle C, in which any notes sound well together.
const SCALE = [262, 294, 330, 392, 440];

/** @param {number} step */
const note = (step) => SCALE[step % SCALE.length] * 2 ** Math.floor(step / SCALE.length);

/**
 * A bell's overtone is out of tune with its note, and dies sooner.
 * @param {number} at @param {number} hertz @param {number} seconds @param {number} gain
 */
const bell = (at, hertz, seconds, gain) => [
  { at, hertz, seconds, gain: 0.7 * gain, struck: true },
  { at, hertz: 2.76 * hertz, seconds: seconds / 2, gain: 0.3 * gain, struck: true },
];

/** @satisfies {Record<string, Tune>} */
export const MOVES = {
  success: { tones: [...bell(0, note(5), 0.7, QUIET), ...bell(0.12, note(8), 0.9, QUIET)] },
  failure: { tones: [{ at: 0, seconds: 0.8, hertz: 220, to: 150, gain: 2 * QUIET, struck: true }] },
  payout: { tones: [5, 7, 8, 10, 12].flatMap((step, index) => bell(0.09 * index, note(step), 1, QUIET)) },
};

/** @satisfies {Record<string, Tune>} */
export const ANNOUNCEMENTS = {
  words: { tones: [8, 7, 5].flatMap((step, index) => bell(0.35 * index, note(step), 1.8, 0.55)) },
  // Tones a few hertz apart beat against each other.
  sensation: { tones: [196, 199, 277, 283].map((hertz) => ({ at: 0, seconds: 3.5, hertz, to: 0.8 * hertz, gain: 0.2 })) },
  damage: {
    tones: [0, 0.55, 1.1].flatMap((at) => [
      { at, seconds: 0.5, hertz: 320, to: 45, gain: 0.45, struck: true },
      ...[147, 208].flatMap((hertz) => bell(at, hertz, 2.6, 0.2)),
    ]),
  },
};

/**
 * A bell as the fire passes each of the twelve signs, a rising drone as it closes in, and then a chord.
 * @param {{arcs: number, cities: number, ends: number}} times
 * @returns {Tune}
 */
export const finaleTune = ({ arcs, cities, ends }) => ({
  tones: [
    ...Array.from({ length: 12 }, (_, sign) => bell((sign * arcs) / 12, note(sign), 2, 0.4)).flat(),
    ...[98, 99, 147].map((hertz) => ({ at: arcs, seconds: cities - arcs, hertz, to: 2.67 * hertz, gain: 0.16 })),
    ...[0, 3, 5, 7, 10].flatMap((step) => bell(cities, note(step), ends - cities, 0.18)),
  ],
});
