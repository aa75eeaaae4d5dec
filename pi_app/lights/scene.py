"""A cue's lasting lights at any moment."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from pi_app.games.cue import Cue, Gauge, Glow, Rhythm
from pi_app.lights.canvas import Canvas, Frame, Values, blend, rgb, wave

BECKON_SECONDS = 2.5
CALM_PACE = 1 / 3
GLINT = rgb("#fff4d0")
SPARK = rgb("#ffffff")
FLAME_TIP = rgb("#ffc020")
BECKON = rgb("#b0b0b0")


def _shimmer(colour: Frame, phase: Values, now: float) -> Frame:
    swell = wave(now * 0.9 + phase)
    return blend(colour * (0.7 + 0.3 * swell)[:, None], GLINT, 0.45 * swell**4)


def _twinkle(colour: Frame, phase: Values, now: float) -> Frame:
    return blend(colour, SPARK, wave(now * 0.6 + phase) ** 10)


def _smoulder(colour: Frame, phase: Values, now: float) -> Frame:
    return colour * (0.6 + 0.4 * wave(now * 0.3 + phase))[:, None]


def _flame(colour: Frame, phase: Values, now: float) -> Frame:
    lick = wave(now * 0.7 + phase) * wave(now * 0.43 + 3 * phase)
    return blend(colour * 0.8, FLAME_TIP, lick)


RHYTHMS: dict[Rhythm, Callable[[Frame, Values, float], Frame]] = {
    Rhythm.SHIMMER: _shimmer,
    Rhythm.TWINKLE: _twinkle,
    Rhythm.SMOULDER: _smoulder,
    Rhythm.FLAME: _flame,
}


class Scene:
    """Calm slows the rhythms and does not stop them, as some concepts are known by their rhythm."""

    def __init__(self, canvas: Canvas, cue: Cue, *, calm: bool = False) -> None:
        self._pace = CALM_PACE if calm else 1
        self._still = canvas.dark()
        if cue.gauge:
            _fill_ring(self._still, canvas, cue.gauge)
        alike: dict[Glow, list[str]] = {}
        for place, glow in cue.glows.items():
            alike.setdefault(glow, []).append(place)
        self._rhythms = []
        for glow, places in alike.items():
            rows = canvas.rows(places)
            self._still[rows] = rgb(glow.colour)
            if glow.rhythm in RHYTHMS:
                self._rhythms.append((RHYTHMS[glow.rhythm], rows, self._still[rows], canvas.phase[rows]))
        self._beckoning = canvas.rows(cue.beckoning)
        self._still[canvas.rows(cue.beckoning - cue.glows.keys())] = BECKON

    @property
    def moving(self) -> bool:
        return bool(self._rhythms or self._beckoning.size)

    def paint(self, now: float) -> Frame:
        frame = self._still.copy()
        for rhythm, rows, colour, phase in self._rhythms:
            frame[rows] = rhythm(colour, phase, now * self._pace)
        if self._beckoning.size:
            frame[self._beckoning] *= 0.1 + 0.9 * wave(now / BECKON_SECONDS)
        return frame


def _fill_ring(frame: Frame, canvas: Canvas, gauge: Gauge) -> None:
    filled = np.clip(gauge.share * canvas.ring.size - np.arange(canvas.ring.size), 0, 1)
    frame[canvas.ring] = filled[:, None] * rgb(gauge.colour)
