"""Painting the short animations, such as a success or a payout, over a scene."""

from __future__ import annotations

import math

import numpy as np

from pi_app.games.cue import FINALE, Animation, AnimationKind
from pi_app.lights.scene import Canvas, Frame, Values, blend, clipped, rgb, wave

WHITE = rgb("#fff8e8")
GOLD = rgb("#ffb020")
RED = rgb("#e00000")
VIOLET = rgb("#9040ff")
FIRE = rgb("#ff4000")
FIRE_TIP = rgb("#ffd040")

# Each kind's length in seconds, and its colour.
KINDS = {
    AnimationKind.SUCCESS: (1.8, WHITE),
    AnimationKind.PAYOUT: (3.2, GOLD),
    AnimationKind.FAILURE: (2.4, RED),
    AnimationKind.RIPPLE: (3.5, WHITE),
    AnimationKind.LINK: (5.0, GOLD),
    AnimationKind.SPOTLIGHT: (15.0, GOLD),
    AnimationKind.FINALE: (FINALE.ends, FIRE),
    AnimationKind.SWEEP: (4.0, VIOLET),
}


def _gaussian(offset: Values, width: float) -> Values:
    return np.exp(-((offset / width) ** 2))


class AnimationPlayer:
    """Paints one animation on one canvas. In calm mode nothing moves: its places brighten once and fade."""

    def __init__(self, canvas: Canvas, animation: Animation, *, calm: bool = False) -> None:
        self._canvas = canvas
        self._at = animation.at
        self._seconds, self._colour = KINDS[animation.kind]
        rows = canvas.rows(animation.places)
        self._path = canvas.positions[rows] if rows.size else np.array([-1 + 0j, 1 + 0j])
        self._selected: Values = np.full(canvas.size, 0.0 if rows.size else 0.6)
        self._selected[rows] = 1
        origins = self._path if rows.size else np.zeros(1)
        self._distance: Values = np.abs(canvas.positions[:, None] - origins).min(axis=1)
        painters = {
            AnimationKind.SUCCESS: self._success,
            AnimationKind.PAYOUT: self._payout,
            AnimationKind.FAILURE: self._failure,
            AnimationKind.RIPPLE: self._ripple,
            AnimationKind.LINK: self._link,
            AnimationKind.SPOTLIGHT: self._spotlight,
            AnimationKind.FINALE: self._finale,
            AnimationKind.SWEEP: self._sweep,
        }
        self._paint = self._swell if calm else painters[animation.kind]

    def playing(self, now: float) -> bool:
        return 0 <= now - self._at < self._seconds

    def paint(self, frame: Frame, now: float) -> Frame:
        """The frame with the animation over it. Each painter is given the animation's progress, from 0 to 1."""
        if not self.playing(now):
            return frame
        age = now - self._at
        # It starts part of the way up, so that the first frame after a move already shows it.
        strength = min(1, 0.4 + 4 * age, (self._seconds - age) / (0.3 * self._seconds))
        painted = self._paint(frame, age / self._seconds)
        return painted if strength == 1 else frame + (painted - frame) * strength

    def _swell(self, frame: Frame, progress: float) -> Frame:
        return blend(frame, self._colour, self._selected * (0.2 + 0.5 * math.sin(math.pi * progress)))

    def _success(self, frame: Frame, progress: float) -> Frame:
        crest = _gaussian(self._distance - 0.4 * progress, 0.07) * 0.7
        return blend(frame, self._colour, np.maximum(crest, self._selected) * (1 - progress))

    def _payout(self, frame: Frame, progress: float) -> Frame:
        glitter = 0.6 + 0.4 * wave(progress * 4 + self._canvas.phase)
        crest = _gaussian(self._distance - 1.6 * progress, 0.2) * glitter * (1 - 0.6 * progress)
        return blend(frame, self._colour, np.maximum(crest, self._selected * (1 - progress)))

    def _failure(self, frame: Frame, progress: float) -> Frame:
        haze = 0.45 * _gaussian(self._distance, 0.22 - 0.2 * progress)
        return blend(frame * 0.4, self._colour, np.maximum(haze, self._selected))

    def _ripple(self, frame: Frame, progress: float) -> Frame:
        lit = np.maximum(self._selected, 0.45)
        return blend(frame * lit[:, None], self._colour, self._comet(progress, 0.07) * lit)

    def _link(self, frame: Frame, progress: float) -> Frame:
        ends = blend(frame * 0.4, self._colour, self._selected)
        return blend(ends, FIRE_TIP, self._comet(progress, 0.1))

    def _spotlight(self, frame: Frame, progress: float) -> Frame:
        return blend(frame * 0.25, self._colour, self._selected * (1 - 0.3 * wave(progress * 6)))

    def _sweep(self, frame: Frame, progress: float) -> Frame:
        """A band crosses the whole map from west to east, so it points at no city."""
        band = _gaussian(self._canvas.positions.real - (3.4 * progress - 1.3), 0.3)
        return blend(frame * 0.3, self._colour, band)

    def _finale(self, frame: Frame, progress: float) -> Frame:
        """The map goes dark, and the ring lights clockwise. Then fire closes on the middle, and spares what was lit."""
        canvas, ring, age = self._canvas, self._canvas.ring, progress * FINALE.ends
        spin = wave(2 * (canvas.turn - 10 * progress**2))[:, None]
        flames = (self._colour + (FIRE_TIP - self._colour) * spin**3) * (0.35 + 0.65 * spin)
        # How far the fire's front has gone past each spot. It overshoots the middle a little, to cover it.
        passed = self._distance - 1 + 1.1 * (age - FINALE.arcs) / (FINALE.cities - FINALE.arcs)
        reached = clipped(10 * passed)
        reached[ring] = clipped(20 * (1.05 * age / FINALE.arcs - canvas.turn[ring]))
        # A lit place flares as the front passes, and then shows its own colour among the embers.
        lit = frame.max(axis=1, keepdims=True) > 0
        survivors = blend(frame, WHITE, 0.8 * _gaussian(passed - 0.1, 0.12))
        painted = np.where(lit, survivors, flames * (0.3 + 0.7 * _gaussian(passed, 0.35))[:, None])
        painted[ring] = flames[ring] * np.where(lit[ring], 1, 0.25)
        return painted * reached[:, None]

    def _comet(self, progress: float, width: float) -> Values:
        """A moving light that reaches the end of the path before the animation begins to fade."""
        stops = np.linspace(0, 0.7, self._path.size)
        return _gaussian(np.abs(self._canvas.positions - np.interp(progress, stops, self._path)), width)
