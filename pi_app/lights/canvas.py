"""The spots as arrays, for painting them all at once.

A frame has a row of red, green and blue for each spot, from 0 to 1 as the eye and a screen judge them.
"""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from pi_app.games.cue import on_ring
from pi_app.lights.spots import Ground

Values = NDArray[np.float64]
Frame = NDArray[np.float64]
Rows = NDArray[np.intp]
Pixels = NDArray[np.uint8]

GOLDEN_RATIO = (1 + 5**0.5) / 2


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


class Canvas:
    """Positions are complex numbers, with the map's middle at 0 and its farthest spot 1 away."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.size = len(ground.spots)
        points = np.array([complex(spot.x, spot.y) for spot in ground.spots])
        points -= complex(points.real.min() + points.real.max(), points.imag.min() + points.imag.max()) / 2
        self.positions = points / (np.abs(points).max() or 1)
        self.turn: Values = np.angle(self.positions * 1j) / (2 * np.pi) % 1  # Clockwise from the top.
        # Neighbours are far out of step, so that the map never throbs as one.
        self.phase: Values = np.arange(self.size, dtype=np.float64) * GOLDEN_RATIO % 1
        self._rows: dict[str, list[int]] = {}
        for row, spot in enumerate(ground.spots):
            self._rows.setdefault(spot.place, []).append(row)
        ring = self.rows(filter(on_ring, self._rows))
        self.ring: Rows = ring[np.argsort(self.turn[ring])]

    def rows(self, places: Iterable[str]) -> Rows:
        return np.array([row for place in places for row in self._rows.get(place, ())], dtype=np.intp)

    def dark(self) -> Frame:
        return np.zeros((self.size, 3))
