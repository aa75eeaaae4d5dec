"""Frames in, settled readings out. It reads only when something has changed and come to rest."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from pi_app.vision.arrays import Array, windows
from pi_app.vision.bare_map import STICKER
from pi_app.vision.judging import UNSURE, Verdicts
from pi_app.vision.locating import Pose
from pi_app.vision.pictures import Frame, Picture
from pi_app.vision.ports import CityLeds
from pi_app.vision.reader import Reader, Reading, Sight
from pi_app.vision.stillness import Stillness

WARM_UP_SECONDS = 0.6
"""An LED that is coming on may look like a hand, and must not be put out again for it."""


# The least time between readings: of a change that no hand made, with the map lost, and with no change at all.
UNTOUCHED_SECONDS, SEARCH_SECONDS, REREAD_SECONDS = 1.0, 1.5, 5.0
BUSY_SECONDS = 8.0
"""The longest that moving hands can put off a reading."""
RULED_OUT = 0.01
"""A city's answer changes only when its old one is less likely than this."""
CROP_REACH = 2 * STICKER


class LedMasking:
    """A city goes dark while a hand is over it, where nobody sees that, and for a moment if it has a new look."""

    def __init__(self, cities: Sequence[str], leds: CityLeds | None) -> None:
        self.lit = np.zeros(len(cities), bool)
        self.wanted = np.zeros(len(cities), bool)
        """To be read in the dark."""
        self._cities, self._leds = cities, leds
        self._dark_at = np.zeros(len(cities))
        self._armed = np.zeros(len(cities), bool)
        # What each city has been read as while lit, since it last changed.
        self._guises: dict[int, set[str | None]] = {}

    def follow(self, stillness: Stillness, now: float) -> None:
        if self._leds is None:
            return
        lit = self._leds.lit()
        self.lit = np.array([city in lit for city in self._cities])
        self.wanted |= self._armed & stillness.under_a_hand
        self._dark_at[~self.lit | self.wanted] = now
        self._armed = (now - self._dark_at > WARM_UP_SECONDS) & (self._armed | stillness.at_rest)
        self.ask()

    def doubt(self, city: int, guise: str | None) -> None:
        """The first time that a lit city has this look, find out what is really there."""
        known = self._guises.setdefault(city, set())
        self.wanted[city] |= guise not in known
        known.add(guise)

    def changed(self, city: int) -> None:
        self._guises.pop(city, None)

    def forget(self) -> None:
        self._guises, self.wanted[:] = {}, False

    def ask(self) -> None:
        if self._leds:
            self._leds.darken(list(compress(self._cities, self.wanted)))


@dataclass(frozen=True)
class Settled:
    """`changes` has a crop from before and after, for each city whose answer has changed."""

    reading: Reading
    changes: dict[str, tuple[Picture, Picture]]


@dataclass
class Belief:
    answer: str | None
    crop: Picture


class Watcher:
    """With `leds` under the cities, a look can change by itself, so only a sticker that a hand left counts."""

    def __init__(self, reader: Reader, leds: CityLeds | None = None) -> None:
        self.reader = reader
        self.sight: Sight | None = None
        """Of the last frame that was read, or None if the map was not in it."""
        self.lost = False
        self.seen_at = -math.inf
        self.pose: Pose | None = None
        self.beliefs: dict[str, Belief] = {}
        self._read_at = -math.inf
        self._stillness = Stillness(len(reader.bare.names))
        self._masking = LedMasking(reader.bare.names, leds)
        self._needs_a_hand = leds is not None
        # Whether a hand has been at each city since it could last be read.
        self._handled = np.zeros(len(reader.bare.names), bool)

    def forget(self) -> None:
        self.beliefs, self._read_at = {}, -math.inf
        self._masking.forget()

    def watch(self, frame: Frame) -> Settled | None:
        """None if there is nothing new to say."""
        stillness, masking = self._stillness, self._masking
        stillness.add(frame)
        self._handled |= stillness.blinked
        masking.follow(stillness, frame.at)
        if not frame.photo and not self._due(frame):
            self.seen_at = self.seen_at if self.lost else frame.at
            return None
        self._read_at = frame.at
        sight = self.sight = self.reader.read(frame.picture, self.pose, masking.lit)
        self.lost = sight is None
        if sight is None:
            masking.forget()
            return None
        self.pose, self.seen_at = sight.pose, frame.at
        stillness.follow(sight)
        if frame.photo:
            stillness.at_rest[:] = stillness.touched[:] = True
        self._handled |= stillness.touched
        # A photo cannot be taken again in the dark, so it is all that there is to go by.
        trusted = stillness.at_rest & (frame.photo | ~sight.lit)
        masking.wanted &= ~trusted
        settled = self._settle(sight, trusted)
        self._doubt(sight, stillness.at_rest & ~trusted)
        stillness.mark_read(stillness.at_rest)
        return settled

    def shown(self) -> Reading:
        """The last reading, but with each lit city as it was in the dark."""
        if (sight := self.sight) is None:
            return {}
        lit = compress(sight.cities, sight.lit)
        return sight.reading | {city: self.beliefs[city].answer for city in lit if city in self.beliefs}

    def may_show(self, city: str, concept: str) -> bool:
        """Whether a sticker is plainly there, and is either read as this concept or is new and not yet named."""
        if self.sight is None or city not in self.beliefs:
            return False
        at, verdicts = self.sight.cities.index(city), self.sight.verdicts
        plain = verdicts.covered[at] > 0.95 and not verdicts.hidden[at]
        return bool(plain) and (verdicts.answers[at], self.beliefs[city].answer) in ((concept, concept), (UNSURE, None))

    def _due(self, frame: Frame) -> bool:
        waited, stillness, masking = frame.at - self._read_at, self._stillness, self._masking
        if self.sight is None:
            return waited >= SEARCH_SECONDS
        # A hand that came and went, and changed nothing, explains no later change.
        stillness.touched &= stillness.changed | ~stillness.at_rest
        dark, touched = stillness.at_rest & ~masking.lit, stillness.at_rest & stillness.touched & ~masking.wanted
        if (dark & touched & stillness.changed_on).any():
            return True
        # Frames are lost during a reading, so one that can wait is not begun just as a hand may leave.
        if stillness.hands_moving:
            return waited >= BUSY_SECONDS
        # A shimmering LED is no reason to read.
        changed = (dark & stillness.changed).any()
        if touched.any() or (dark & masking.wanted).any() or (changed and not self.beliefs):
            return True
        return waited >= (UNTOUCHED_SECONDS if changed else REREAD_SECONDS)

    def _settle(self, sight: Sight, trusted: Array) -> Settled:
        reading: Reading = dict.fromkeys(sight.cities, UNSURE)
        changes, crops = {}, windows(sight.flat, self.reader.bare.centres, CROP_REACH)
        for at in np.flatnonzero(trusted).tolist():
            city, answer = sight.cities[at], sight.verdicts.answers[at]
            if answer == UNSURE:
                continue
            if (belief := self.beliefs.get(city)) and answer != belief.answer:
                if not self._has_changed(belief, at, sight.verdicts):
                    continue
                changes[city] = belief.crop, crops[at]
                self._masking.changed(at)
            self.beliefs[city], reading[city], self._handled[at] = Belief(answer, crops[at].copy()), answer, False
        return Settled(reading, changes)

    def _has_changed(self, belief: Belief, at: int, verdicts: Verdicts) -> bool:
        if verdicts.chance(at, belief.answer) > RULED_OUT:
            return False
        return bool(self._handled[at]) or verdicts.answers[at] is None or not self._needs_a_hand

    def _doubt(self, sight: Sight, lit: Array) -> None:
        for at in np.flatnonzero(lit).tolist():
            belief, answer = self.beliefs.get(sight.cities[at]), sight.verdicts.answers[at]
            if belief is None or (answer != belief.answer and (answer != UNSURE or self._stillness.touched[at])):
                self._masking.doubt(at, answer)
        self._masking.ask()
