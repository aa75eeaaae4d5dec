"""A cue's lasting lights at any moment."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from pi_app.games.cue import Cue, Gauge, Glow, Rhythm
from pi_app.lights.canvas import Canvas, Frame, Values, blend, rgb, wave

BECKON_SECONDS = 2.5
CALM_PACE = 1 / 3
STEPS = 512
GLINT = rgb("#fff4d0")
SPARK = rgb("#ffffff")
FLAME_TIP = rgb("#ffc020")
BECKON, DARK = Glow("#b0b0b0"), Glow("#000000")


def _shimmer(colour: Values, through: Values) -> Frame:
    return blend(np.outer(0.7 + 0.3 * wave(through), colour), GLINT, 0.45 * wave(through) ** 4)


def _twinkle(colour: Values, through: Values) -> Frame:
    return blend(colour, SPARK, wave(through) ** 10)


def _smoulder(colour: Values, through: Values) -> Frame:
    return np.outer(0.6 + 0.4 * wave(through), colour)


def _flame(colour: Values, through: Values) -> Frame:
    return blend(colour * 0.8, FLAME_TIP, wave(3 * through) * wave(2 * through))


# The seconds that each rhythm's cycle takes, and its colours on the way through.
RHYTHMS: dict[Rhythm, tuple[float, Callable[[Values, Values], Frame]]] = {
    Rhythm.SHIMMER: (1.1, _shimmer),
    Rhythm.TWINKLE: (1.7, _twinkle),
    Rhythm.SMOULDER: (3.3, _smoulder),
    Rhythm.FLAME: (4.3, _flame),
}


@lru_cache(maxsize=64)
def _cycle(glow: Glow) -> Frame:
    if glow.rhythm is Rhythm.STEADY:
        return np.tile(rgb(glow.colour), (STEPS, 1))
    return RHYTHMS[glow.rhythm][1](rgb(glow.colour), np.arange(STEPS) / STEPS)


class Scene:
    """Each glow's cycle is worked out once, so that painting a frame is only looking up.

    Calm slows the rhythms and does not stop them, as some concepts are known by their rhythm.
    """

    def __init__(self, canvas: Canvas, cue: Cue, *, calm: bool = False) -> None:
        alike: dict[Glow, list[str]] = {}
        for place, glow in (dict.fromkeys(cue.beckoning, BECKON) | cue.glows).items():
            alike.setdefault(glow, []).append(place)
        self._cycles = np.vstack([_cycle(DARK), *map(_cycle, alike)])
        self._cycle_starts = np.zeros(canvas.size, np.intp)
        self._first_steps = canvas.phase * STEPS
        self._steps_a_second = np.zeros(canvas.size)
        for number, (glow, places) in enumerate(alike.items(), start=1):
            rows = canvas.rows(places)
            self._cycle_starts[rows] = number * STEPS
            if glow.rhythm in RHYTHMS:
                self._steps_a_second[rows] = STEPS / RHYTHMS[glow.rhythm][0] * (CALM_PACE if calm else 1)
        self._gauge = _gauge(canvas, cue.gauge) if cue.gauge else None
        self._beckoning = canvas.rows(cue.beckoning)
        self.moving = bool(self._steps_a_second.any() or self._beckoning.size)

    def paint(self, now: float) -> Frame:
        steps = (self._first_steps + self._steps_a_second * now).astype(np.int64) % STEPS
        frame = self._cycles.take(self._cycle_starts + steps, axis=0)
        if self._beckoning.size:
            frame[self._beckoning] *= 0.1 + 0.9 * wave(now / BECKON_SECONDS)
        return frame if self._gauge is None else np.maximum(frame, self._gauge)


def _gauge(canvas: Canvas, gauge: Gauge) -> Frame:
    filled = np.zeros(canvas.size)
    filled[canvas.ring] = np.clip(gauge.share * canvas.ring.size - np.arange(canvas.ring.size), 0, 1)
    return np.outer(filled, rgb(gauge.colour))
