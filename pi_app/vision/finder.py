"""Finds the top sticker by each city, wherever it was stuck, or that there is none or the view is blocked."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pi_app.vision.arrays import Array, softmax, tone
from pi_app.vision.bare_map import STICKER
from pi_app.vision.lighting import CorrectedFrame
from pi_app.vision.network import Layer, Network, network_input
from pi_app.vision.patches import PLACES, SIDE

BARE, COVERED, BLOCKED = range(3)
"""What may be at a city: nothing, a sticker, or something in the way, such as a coin or a finger."""
SAME_PLACE, SAME_STICKER = 0.15, 0.35
"""Votes for a sticker's middle are averaged within the first distance, and see the same face within the second."""
HALFWAY = 0.12
"""A sticker lies between two cities if its distances from them differ by less than this share of theirs apart."""
STRIDE = 4
FURTHEST = SIDE / STICKER / 2
CELLS = (PLACES[1::STRIDE, 1::STRIDE] + PLACES[2::STRIDE, 2::STRIDE]) / 2
"""The places at which the network looks for a sticker's middle."""
BARE_SCORE = 5.0
"""The score that a city's being bare always has. It is about the logarithm of the number of cells."""
NETWORK = Network(
    "finder",
    [
        Layer(16, kernel=4, stride=2, padding=1),
        Layer(32, kernel=4, stride=2, padding=1),
        Layer(32, kernel=3, padding=1, residual=True),
        Layer(32, kernel=3, padding=2, dilation=2, residual=True),
        Layer(32, kernel=3, padding=2, dilation=2, residual=True),
        Layer(32, kernel=1, residual=True),
    ],
    joins_after=3,
)
"""For each cell: the log odds of a sticker and of an obstacle, each against a bare city, and the sticker's offset."""


def territory(neighbours: Array) -> Array:
    """For each cell, how far it is from its city, and how much nearer to that than to the nearest of `neighbours`."""
    nearest = np.abs(CELLS[..., None] - neighbours).min(axis=2, initial=np.inf)
    return np.dstack([np.abs(CELLS) - 1, 2 * np.clip(nearest - np.abs(CELLS), -0.6, 0.6)]).astype(np.float32)


@dataclass(frozen=True)
class Findings:
    """One row for each city."""

    scores: Array
    """The log odds of BARE, COVERED and BLOCKED."""
    signatures: Array
    """What the network made of the place, as numbers that are alike for things that look alike."""
    places: Array
    """Where the top sticker is if there is one, as x + iy in stickers' diameters from the city."""
    focus: Array
    """The chance that it is just there. Of two stickers side by side, either may be the later."""
    second_places: Array
    """Where else it may be."""
    rivals: Array
    """The city that is about as near to that place, or -1."""
    on_map: Array
    """The same places, measured from the map's corner."""

    @property
    def shared(self) -> Array:
        """Which cities have found the same sticker as their rival."""
        return np.asarray((self.rivals >= 0) & (np.abs(self.on_map - self.on_map[self.rivals]) < SAME_STICKER))

    @property
    def contested(self) -> Array:
        """Which of those are each other's rivals, so that the sticker is about halfway."""
        return np.asarray(self.shared & (self.rivals[self.rivals] == np.arange(len(self.rivals))))

    def seconds(self, covered: Array) -> Array:
        """Which cities have only found the sticker of their `covered` rival, and are further from it."""
        further = np.abs(self.places) > np.abs(self.places[self.rivals])
        return np.asarray(self.shared & covered[self.rivals] & further)


class StickerFinder:
    def __init__(self, centres: Array) -> None:
        self._centres = centres
        # Patches are cut at whole pixels.
        self._middles = np.rint(centres - 0.5) + 0.5
        self._cities = centres @ (1, 1j) / STICKER
        self._shifts = self._middles @ (1, 1j) / STICKER - self._cities
        others = (np.delete(self._cities, at) - city for at, city in enumerate(self._cities + self._shifts))
        self._territories = np.stack([territory(each[np.abs(each) < 2 * SIDE / STICKER]) for each in others])

    def find(self, frame: CorrectedFrame) -> Findings:
        seen, bare = map(tone, frame.patches(self._middles))
        outputs, hidden = NETWORK(network_input(seen, bare), self._territories)
        outputs, hidden = (each.reshape(len(each), CELLS.size, -1) for each in (outputs, hidden))
        totals = np.logaddexp.reduce(outputs[..., :2], axis=1) - BARE_SCORE
        chances = softmax(outputs[..., 0])
        votes = CELLS.ravel() + outputs[..., 2:] @ (1, 1j) * STRIDE / STICKER
        places = _likeliest(votes, chances)
        elsewhere = np.abs(votes - places[:, None]) > SAME_STICKER
        second_places = _likeliest(votes, chances * elsewhere) + self._shifts
        places += self._shifts
        return Findings(
            scores=np.column_stack([np.zeros(len(totals)), totals]),
            signatures=np.einsum("nc,nck->nk", chances, hidden),
            places=places,
            focus=(chances * ~elsewhere).sum(axis=1),
            second_places=second_places,
            rivals=self._rivals(places),
            on_map=self._cities + places,
        )

    def middles(self, places: Array) -> Array:
        """Those places in the bare map's pixels."""
        offsets = np.clip(np.stack([places.real, places.imag], axis=-1), -FURTHEST, FURTHEST)
        return np.asarray(self._centres + STICKER * offsets)

    def _rivals(self, places: Array) -> Array:
        further = np.abs((self._cities + places)[:, None] - self._cities) - np.abs(places)[:, None]
        margins = further / np.maximum(np.abs(self._cities[:, None] - self._cities), 1e-6)
        np.fill_diagonal(margins, np.inf)
        return np.where(margins.min(axis=1) < HALFWAY, margins.argmin(axis=1), -1)


def _likeliest(votes: Array, chances: Array) -> Array:
    """For each city, the mean of the votes that agree with its likeliest one."""
    best = np.take_along_axis(votes, chances.argmax(axis=1)[:, None], axis=1)
    agreeing = (chances + 1e-12) * (np.abs(votes - best) < SAME_PLACE)
    return np.asarray((agreeing * votes).sum(axis=1) / agreeing.sum(axis=1))
