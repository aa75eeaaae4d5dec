"""Finding where each LED is, from photographs of the string blinking a code.

Each bit of an LED's code is photographed twice, as it is and inverted, so that the tent's own light cancels.
A pixel counts only if it spells a whole code at an even strength. Anything doubtful is left unseen, never guessed.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pi_app.lights.controls import Address, Layout, LedGeometry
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
# A camera that missed most of the string may lag behind it, so nothing that it saw is trusted.
PATIENT_SETTLE_SECONDS = 2.0
# Added to both exposures, so that two nearly black ones are not taken to differ greatly.
PEDESTAL = 10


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


class Round:
    """One blinking of some LEDs' codes."""

    def __init__(self, leds: Sequence[int], reach: float) -> None:
        self._leds = np.array(leds)
        self._codes = np.array([code_of(number + 1) for number in range(len(leds))])
        self._shrink = max(1, round(reach / REACH_PIXELS))
        self._reach = reach / self._shrink
        self._upright: Picture | None = None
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
        if self._upright is None:
            self._upright = grey
            return
        exposure = float((np.median(self._upright[::4, ::4]) + PEDESTAL) / (np.median(grey[::4, ::4]) + PEDESTAL))
        difference = self._upright - grey * exposure
        width = 2 * round(2 * self._reach) + 1
        spill = cv2.blur(difference, (width, width))
        self._differences.append(np.asarray(cv2.blur(difference, (3, 3)) - spill, np.float32))
        self._upright = None

    def glimpses(self) -> Iterator[tuple[int, LedSighting]]:
        differences = np.array(self._differences)
        sizes = np.abs(differences)
        weakest = sizes.min(axis=0)
        rows, columns = np.nonzero((weakest >= LEAST_STRENGTH) & (weakest >= LEAST_EVENNESS * sizes.max(axis=0)))
        spelt = (1 << np.arange(len(differences))) @ (differences[:, rows, columns] > 0)
        for led, code in zip(self._leds, self._codes, strict=True):
            if (its := spelt == code).any():
                yield int(led), self._centre(columns[its] + 1j * rows[its], weakest[rows[its], columns[its]])

    def _centre(self, points: NDArray[np.complexfloating], strengths: Picture) -> LedSighting:
        near_peak = np.abs(points - points[strengths.argmax()]) <= self._reach
        centre = complex(np.average(points[near_peak], weights=strengths[near_peak]))
        x, y = ((along + 0.5) * self._shrink - 0.5 for along in (centre.real, centre.imag))
        return LedSighting(x, y, float(strengths.max()))


class Survey:
    """Every LED blinks, and then those that were missed blink again, with no glare from the rest."""

    def __init__(self, leds: int, geometry: LedGeometry) -> None:
        self.leds = leds
        self.geometry = geometry
        self.round: Round | None = Round(range(leds), geometry.reach)
        self.settle_seconds = SETTLE_SECONDS
        self._second_look = False
        self._glimpses: dict[int, LedSighting] = {}

    @property
    def progress(self) -> float:
        current = self.round
        return 1 if current is None else (self._second_look + current.taken / current.photographs) / 2

    def take(self, photograph: Pixels) -> None:
        """A BGR photograph, in the board's pixels, of the round's `lit` LEDs. After the last, `round` is None."""
        assert self.round
        self.round.take(photograph)
        if self.round.taken < self.round.photographs:
            return
        self._glimpses.update(self.round.glimpses())
        if self._glimpses:
            faintest = LEAST_SHARE * np.median([glimpse.strength for glimpse in self._glimpses.values()])
            self._glimpses = {led: each for led, each in self._glimpses.items() if each.strength >= faintest}
        if not self._second_look and len(self._glimpses) < self.leds / 2:
            self._glimpses, self.settle_seconds = {}, PATIENT_SETTLE_SECONDS
        again = () if self._second_look else self._unseen()
        self.round = Round(again, self.geometry.reach) if again else None
        self._second_look = True

    def layout(self) -> Layout:
        leds = tuple(self._address(self._glimpses.get(led)) for led in range(self.leds))
        return Layout(self.leds, leds, self._unseen())

    def _unseen(self) -> tuple[int, ...]:
        return tuple(led for led in range(self.leds) if led not in self._glimpses)

    def _address(self, glimpse: LedSighting | None) -> Address | None:
        if glimpse is None:
            return None
        x, y, _ = glimpse
        spot = self.geometry.nearest(x, y)
        rivals = (CLEARLY_NEARER * other.distance(x, y) for other in self.geometry.spots if other.place != spot.place)
        return spot.address if spot.distance(x, y) <= min([self.geometry.reach, *rivals]) else None
