"""Painting a cue's glows and gauge.

A frame has a row of red, green and blue for each spot, from 0 to 1, before gamma correction.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pi_app.games.cue import Cue, Gauge, Glow, Rhythm, on_ring
from pi_app.lights.controls import LedGeometry

Values = NDArray[np.float64]
Frame = NDArray[np.float64]
Rows = NDArray[np.intp]
Pixels = NDArray[np.uint8]

GOLDEN_RATIO = (1 + 5**0.5) / 2


PULSING_SECONDS = 2.5
CALM_PACE = 1 / 3
CYCLE_STEPS = 512


def rgb(colour: str) -> Values:
    return np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / 255


def clipped(values: Values) -> Values:
    """Held between 0 and 1. `np.clip` takes several times as long on arrays this small."""
    return np.minimum(np.maximum(values, 0.0), 1.0)


def blend(frame: Frame, colour: Values, weight: Values) -> Frame:
    return frame + (colour - frame) * weight[:, None]


def wave(cycles: Values | float) -> Values:
    """Rises from 0 to 1 and falls again in each cycle."""
    return np.asarray(0.5 - 0.5 * np.cos(2 * np.pi * cycles))


GLINT = rgb("#fff4d0")
SPARK = rgb("#ffffff")
FLAME_TIP = rgb("#ffc020")
PULSING_GLOW, DARK = Glow("#b0b0b0"), Glow("#000000")


class Canvas:
    """The spots' positions as complex numbers, with the map's middle at 0 and its farthest spot 1 away."""

    def __init__(self, geometry: LedGeometry) -> None:
        self.geometry = geometry
        self.size = len(geometry.spots)
        points = np.array([complex(spot.x, spot.y) for spot in geometry.spots])
        points -= complex(points.real.min() + points.real.max(), points.imag.min() + points.imag.max()) / 2
        self.positions = points / (np.abs(points).max() or 1)
        self.turn: Values = np.angle(self.positions * 1j) / (2 * np.pi) % 1  # Clockwise from the top.
        # Neighbours are far out of step, so that the map never pulses in unison.
        self.phase: Values = np.arange(self.size, dtype=np.float64) * GOLDEN_RATIO % 1
        self._rows: dict[str, list[int]] = {}
        for row, spot in enumerate(geometry.spots):
            self._rows.setdefault(spot.place, []).append(row)
        ring = self.rows(filter(on_ring, self._rows))
        self.ring: Rows = ring[np.argsort(self.turn[ring])]

    def rows(self, places: Iterable[str]) -> Rows:
        return np.array([row for place in places for row in self._rows.get(place, ())], dtype=np.intp)

    def dark(self) -> Frame:
        return np.zeros((self.size, 3))


def _shimmer(colour: Values, progress: Values) -> Frame:
    return blend(np.outer(0.7 + 0.3 * wave(progress), colour), GLINT, 0.45 * wave(progress) ** 4)


def _twinkle(colour: Values, progress: Values) -> Frame:
    return blend(colour, SPARK, wave(progress) ** 10)


def _smoulder(colour: Values, progress: Values) -> Frame:
    return np.outer(0.6 + 0.4 * wave(progress), colour)


def _flame(colour: Values, progress: Values) -> Frame:
    return blend(colour * 0.8, FLAME_TIP, wave(3 * progress) * wave(2 * progress))


# The seconds that each rhythm's cycle takes, and the function that gives its colours over the cycle.
RHYTHMS: dict[Rhythm, tuple[float, Callable[[Values, Values], Frame]]] = {
    Rhythm.SHIMMER: (1.1, _shimmer),
    Rhythm.TWINKLE: (1.7, _twinkle),
    Rhythm.SMOULDER: (3.3, _smoulder),
    Rhythm.FLAME: (4.3, _flame),
}


@lru_cache(maxsize=64)
def _cycle(glow: Glow) -> Frame:
    if glow.rhythm is Rhythm.STEADY:
        return np.tile(rgb(glow.colour), (CYCLE_STEPS, 1))
    return RHYTHMS[glow.rhythm][1](rgb(glow.colour), np.arange(CYCLE_STEPS) / CYCLE_STEPS)


class Scene:
    """Paints one cue's glows. Each glow's cycle is computed once, so painting a frame is a table lookup.

    Calm mode slows the rhythms but does not stop them, as some concepts are told apart by their rhythm.
    """

    def __init__(self, canvas: Canvas, cue: Cue, *, calm: bool = False) -> None:
        alike: dict[Glow, list[str]] = {}
        for place, glow in (dict.fromkeys(cue.pulsing, PULSING_GLOW) | cue.glows).items():
            alike.setdefault(glow, []).append(place)
        self._cycles = np.vstack([_cycle(DARK), *map(_cycle, alike)])
        self._cycle_starts = np.zeros(canvas.size, np.intp)
        self._first_steps = canvas.phase * CYCLE_STEPS
        self._steps_a_second = np.zeros(canvas.size)
        for number, (glow, places) in enumerate(alike.items(), start=1):
            rows = canvas.rows(places)
            self._cycle_starts[rows] = number * CYCLE_STEPS
            if glow.rhythm in RHYTHMS:
                self._steps_a_second[rows] = CYCLE_STEPS / RHYTHMS[glow.rhythm][0] * (CALM_PACE if calm else 1)
        self._gauge = _gauge(canvas, cue.gauge) if cue.gauge else None
        self._pulsing = canvas.rows(cue.pulsing)
        self.moving = bool(self._steps_a_second.any() or self._pulsing.size)

    def paint(self, now: float) -> Frame:
        steps = (self._first_steps + self._steps_a_second * now).astype(np.int64) % CYCLE_STEPS
        frame = self._cycles.take(self._cycle_starts + steps, axis=0)
        if self._pulsing.size:
            frame[self._pulsing] *= 0.1 + 0.9 * wave(now / PULSING_SECONDS)
        return frame if self._gauge is None else np.maximum(frame, self._gauge)


def _gauge(canvas: Canvas, gauge: Gauge) -> Frame:
    filled = np.zeros(canvas.size)
    filled[canvas.ring] = np.clip(gauge.share * canvas.ring.size - np.arange(canvas.ring.size), 0, 1)
    return np.outer(filled, rgb(gauge.colour))
