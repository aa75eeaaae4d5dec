"""The short shows, painted over a scene."""

from __future__ import annotations

import math

import numpy as np

from pi_app.games.cue import Flourish, FlourishKind
from pi_app.lights.scene import Canvas, Frame, Values, blend, clipped, rgb, wave

WHITE = rgb("#fff8e8")
GOLD = rgb("#ffb020")
RED = rgb("#e00000")
FIRE = rgb("#ff4000")
FIRE_TIP = rgb("#ffd040")

# Each kind's length in seconds, and its colour.
KINDS = {
    FlourishKind.SUCCESS: (1.8, WHITE),
    FlourishKind.PAYOUT: (3.2, GOLD),
    FlourishKind.FAILURE: (2.4, RED),
    FlourishKind.RIPPLE: (3.5, WHITE),
    FlourishKind.LINK: (5.0, GOLD),
    FlourishKind.SPOTLIGHT: (15.0, GOLD),
    FlourishKind.FINALE: (24.0, FIRE),
}


def _bump(offset: Values, width: float) -> Values:
    return np.exp(-((offset / width) ** 2))


class FlourishPlayer:
    """One flourish on one canvas. When calm, nothing travels: its places swell once and fade."""

    def __init__(self, canvas: Canvas, flourish: Flourish, *, calm: bool = False) -> None:
        self._canvas = canvas
        self._at = flourish.at
        self._seconds, self._colour = KINDS[flourish.kind]
        rows = canvas.rows(flourish.places)
        self._path = canvas.positions[rows] if rows.size else np.array([-1 + 0j, 1 + 0j])
        self._own: Values = np.full(canvas.size, 0.0 if rows.size else 0.6)
        self._own[rows] = 1
        origins = self._path if rows.size else np.zeros(1)
        self._distance: Values = np.abs(canvas.positions[:, None] - origins).min(axis=1)
        painters = {
            FlourishKind.SUCCESS: self._success,
            FlourishKind.PAYOUT: self._payout,
            FlourishKind.FAILURE: self._failure,
            FlourishKind.RIPPLE: self._ripple,
            FlourishKind.LINK: self._link,
            FlourishKind.SPOTLIGHT: self._spotlight,
            FlourishKind.FINALE: self._finale,
        }
        self._paint = self._swell if calm else painters[flourish.kind]

    def playing(self, now: float) -> bool:
        return 0 <= now - self._at < self._seconds

    def paint(self, frame: Frame, now: float) -> Frame:
        """Each painter is given how far through the show it is, from 0 to 1."""
        if not self.playing(now):
            return frame
        age = now - self._at
        # It starts part of the way up, so that the very first frame answers the move.
        strength = min(1, 0.4 + 4 * age, (self._seconds - age) / (0.3 * self._seconds))
        painted = self._paint(frame, age / self._seconds)
        return painted if strength == 1 else frame + (painted - frame) * strength

    def _swell(self, frame: Frame, through: float) -> Frame:
        return blend(frame, self._colour, self._own * (0.2 + 0.5 * math.sin(math.pi * through)))

    def _success(self, frame: Frame, through: float) -> Frame:
        crest = _bump(self._distance - 0.4 * through, 0.07) * 0.7
        return blend(frame, self._colour, np.maximum(crest, self._own) * (1 - through))

    def _payout(self, frame: Frame, through: float) -> Frame:
        glitter = 0.6 + 0.4 * wave(through * 4 + self._canvas.phase)
        crest = _bump(self._distance - 1.6 * through, 0.2) * glitter * (1 - 0.6 * through)
        return blend(frame, self._colour, np.maximum(crest, self._own * (1 - through)))

    def _failure(self, frame: Frame, through: float) -> Frame:
        haze = 0.45 * _bump(self._distance, 0.22 - 0.2 * through)
        return blend(frame * 0.4, self._colour, np.maximum(haze, self._own))

    def _ripple(self, frame: Frame, through: float) -> Frame:
        lit = np.maximum(self._own, 0.45)
        return blend(frame * lit[:, None], self._colour, self._comet(through, 0.07) * lit)

    def _link(self, frame: Frame, through: float) -> Frame:
        ends = blend(frame * 0.4, self._colour, self._own)
        return blend(ends, FIRE_TIP, self._comet(through, 0.1))

    def _spotlight(self, frame: Frame, through: float) -> Frame:
        return blend(frame * 0.25, self._colour, self._own * (1 - 0.3 * wave(through * 6)))

    def _finale(self, frame: Frame, through: float) -> Frame:
        """A wheel of two flames gathers speed on the ring, then closes on the middle. What was lit outlives it."""
        spin = wave(2 * (self._canvas.turn - 10 * through**2))
        burning = clipped((self._distance + (2.2 * max(through - 0.2, 0) - 1)) * 5)
        burning[self._canvas.ring] = 1
        fire = (self._colour + (FIRE_TIP - self._colour) * (spin * spin * spin)[:, None]) * (0.35 + 0.65 * spin)[
            :, None
        ]
        if through > 0.5:
            burning *= 1 - frame.any(axis=1) * min(4 * through - 2, 1)
        return blend(frame, fire, burning)

    def _comet(self, through: float, width: float) -> Values:
        """A light that reaches the end of the path before the show begins to fade."""
        stops = np.linspace(0, 0.7, self._path.size)
        return _bump(np.abs(self._canvas.positions - np.interp(through, stops, self._path)), width)
