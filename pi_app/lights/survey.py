"""Finding where each LED is, from photographs of the string blinking a code.

Each bit of an LED's code is photographed twice, as it is and inverted, so that the ambient light cancels. A pixel
counts only if it shows a whole code at an even strength. An LED that is in doubt is reported as unseen.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pi_app.lights.controls import Address, LedGeometry, LedLayout
from pi_app.lights.scene import Pixels

Picture = NDArray[np.float32]

# (x + 1)(x⁵ + x² + 1). Any two of its multiples differ in at least four bits, and none is another's inverse.
GENERATOR, CHECK_BITS = 0b1101111, 6
REACH_PIXELS = 10
# Where two lights mix, some bits are much weaker than others.
LEAST_EVENNESS = 0.5
# In grey levels, and as a share of the usual LED: anything fainter is noise or a reflection.
LEAST_STRENGTH, LEAST_SHARE = 3.0, 0.15
# An LED is given to no place if another is nearly as close.
CLEARLY_NEARER = 0.75
# Long enough for Wi-Fi and a camera's pipeline, and slow enough to blink little more than once a second.
SETTLE_SECONDS = 0.4
# A camera that missed most of the string may lag behind it, so the first round is discarded and repeated slowly.
SLOW_SETTLE_SECONDS = 2.0
# Added to both exposures, so that two nearly black ones are not taken to differ greatly.
EXPOSURE_OFFSET = 10


class LedSighting(NamedTuple):
    x: float
    y: float
    strength: float


def code_of(number: int) -> int:
    """The carry-less product of a number, from 1 up, and the generator."""
    code = 0
    for shift in range(number.bit_length()):
        if number >> shift & 1:
            code ^= GENERATOR << shift
    return code


class BlinkRound:
    """One pass in which some LEDs blink their codes and are photographed."""

    def __init__(self, leds: Sequence[int], reach: float) -> None:
        self._leds = np.array(leds)
        self._codes = np.array([code_of(number + 1) for number in range(len(leds))])
        self._shrink = max(1, round(reach / REACH_PIXELS))
        self._reach = reach / self._shrink
        self._uninverted: Picture | None = None
        self._differences: list[Picture] = []
        self.photographs = 2 * (len(leds).bit_length() + CHECK_BITS)
        self.taken = 0

    @property
    def lit(self) -> NDArray[np.intp]:
        """The LEDs to light for the next photograph."""
        bit, inverted = divmod(self.taken, 2)
        return self._leds[np.flatnonzero((self._codes >> bit & 1) != inverted)]

    def take(self, photograph: Pixels) -> None:
        small = cv2.resize(photograph, None, fx=1 / self._shrink, fy=1 / self._shrink, interpolation=cv2.INTER_AREA)
        grey: Picture = small.astype(np.float32) @ np.full(3, 1 / 3, np.float32)
        self.taken += 1
        if self._uninverted is None:
            self._uninverted = grey
            return
        exposure = float(
            (np.median(self._uninverted[::4, ::4]) + EXPOSURE_OFFSET) / (np.median(grey[::4, ::4]) + EXPOSURE_OFFSET)
        )
        difference = self._uninverted - grey * exposure
        width = 2 * round(2 * self._reach) + 1
        spill = cv2.blur(difference, (width, width))
        self._differences.append(np.asarray(cv2.blur(difference, (3, 3)) - spill, np.float32))
        self._uninverted = None

    def sightings(self) -> Iterator[tuple[int, LedSighting]]:
        differences = np.array(self._differences)
        sizes = np.abs(differences)
        weakest = sizes.min(axis=0)
        rows, columns = np.nonzero((weakest >= LEAST_STRENGTH) & (weakest >= LEAST_EVENNESS * sizes.max(axis=0)))
        decoded = (1 << np.arange(len(differences))) @ (differences[:, rows, columns] > 0)
        for led, code in zip(self._leds, self._codes, strict=True):
            if (matching := decoded == code).any():
                yield (
                    int(led),
                    self._centre(columns[matching] + 1j * rows[matching], weakest[rows[matching], columns[matching]]),
                )

    def _centre(self, points: NDArray[np.complexfloating], strengths: Picture) -> LedSighting:
        near_peak = np.abs(points - points[strengths.argmax()]) <= self._reach
        centre = complex(np.average(points[near_peak], weights=strengths[near_peak]))
        x, y = ((along + 0.5) * self._shrink - 0.5 for along in (centre.real, centre.imag))
        return LedSighting(x, y, float(strengths.max()))


class LedSurvey:
    """Maps the string in two rounds: every LED, then only those that were missed, without glare from the rest."""

    def __init__(self, leds: int, geometry: LedGeometry) -> None:
        self.leds = leds
        self.geometry = geometry
        self.round: BlinkRound | None = BlinkRound(range(leds), geometry.reach)
        self.settle_seconds = SETTLE_SECONDS
        self._second_round = False
        self._sightings: dict[int, LedSighting] = {}

    @property
    def progress(self) -> float:
        current = self.round
        return 1 if current is None else (self._second_round + current.taken / current.photographs) / 2

    def take(self, photograph: Pixels) -> None:
        """A BGR photograph, in the board's pixels, of the round's `lit` LEDs. After the last, `round` is None."""
        assert self.round
        self.round.take(photograph)
        if self.round.taken < self.round.photographs:
            return
        self._sightings.update(self.round.sightings())
        if self._sightings:
            faintest = LEAST_SHARE * np.median([sighting.strength for sighting in self._sightings.values()])
            self._sightings = {led: each for led, each in self._sightings.items() if each.strength >= faintest}
        if not self._second_round and len(self._sightings) < self.leds / 2:
            self._sightings, self.settle_seconds = {}, SLOW_SETTLE_SECONDS
        again = () if self._second_round else self._unseen()
        self.round = BlinkRound(again, self.geometry.reach) if again else None
        self._second_round = True

    def layout(self) -> LedLayout:
        leds = tuple(self._address(self._sightings.get(led)) for led in range(self.leds))
        return LedLayout(self.leds, leds, self._unseen())

    def _unseen(self) -> tuple[int, ...]:
        return tuple(led for led in range(self.leds) if led not in self._sightings)

    def _address(self, sighting: LedSighting | None) -> Address | None:
        if sighting is None:
            return None
        x, y, _ = sighting
        spot = self.geometry.nearest(x, y)
        rivals = (CLEARLY_NEARER * other.distance(x, y) for other in self.geometry.spots if other.place != spot.place)
        return spot.address if spot.distance(x, y) <= min([self.geometry.reach, *rivals]) else None
