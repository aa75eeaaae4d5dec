"""Frames in, settled readings out. It reads only when something has changed and come to rest."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

import numpy as np

from pi_app.vision.arrays import windows
from pi_app.vision.bare_map import STICKER
from pi_app.vision.frames import Frame
from pi_app.vision.judging import UNSURE, Verdicts
from pi_app.vision.locating import Pose
from pi_app.vision.pictures import Picture
from pi_app.vision.reader import Reader, Reading, Sight
from pi_app.vision.stillness import Stillness

# The least time between readings: of a change that no hand made, with the map lost, and with no change at all.
UNTOUCHED_SECONDS, SEARCH_SECONDS, REREAD_SECONDS = 1.0, 1.5, 5.0
RULED_OUT = 0.01
"""A city's answer changes only when its old one is less likely than this."""
CROP_REACH = 2 * STICKER


@dataclass(frozen=True)
class Settled:
    """`changes` has a crop from before and after, for each city whose answer has changed."""

    reading: Reading
    changes: dict[str, tuple[Picture, Picture]]


@dataclass
class Belief:
    """`guises` are the other concepts that this sticker has looked like, with an LED shining through it.

    It is `handled` if a hand has been there since the city could last be read.
    """

    answer: str | None
    crop: Picture
    guises: set[str] = field(default_factory=set)
    handled: bool = False


class Watcher:
    """With `leds` under the cities, a look can change by itself, and so only a change that a hand made counts."""

    def __init__(self, reader: Reader, leds: bool = False) -> None:
        self.reader = reader
        self.sight: Sight | None = None
        """Of the last frame that was read, or None if the map was not in it."""
        self.lost = False
        self.seen_at = -math.inf
        self.pose: Pose | None = None
        self.beliefs: dict[str, Belief] = {}
        self._leds = leds
        self._read_at = -math.inf
        self._stillness = Stillness(len(reader.bare.names))

    def forget(self) -> None:
        self.beliefs, self._read_at = {}, -math.inf

    def watch(self, frame: Frame) -> Settled | None:
        """None if there is nothing new to say."""
        stillness = self._stillness
        stillness.add(frame)
        if not frame.photo and not self._due(frame):
            self.seen_at = self.seen_at if self.lost else frame.at
            return None
        self._read_at = frame.at
        sight = self.sight = self.reader.read(frame.picture, self.pose)
        self.lost = sight is None
        if sight is None:
            return None
        self.pose, self.seen_at = sight.pose, frame.at
        stillness.follow(sight)
        if frame.photo:
            stillness.at_rest[:] = stillness.touched[:] = True
        stillness.mark_read(stillness.at_rest)
        return self._settle(sight)

    def may_show(self, city: str, concept: str) -> bool:
        """Whether a sticker is plainly there, and is either read as this concept or is new and not yet named."""
        if self.sight is None or city not in self.beliefs:
            return False
        at, verdicts = self.sight.cities.index(city), self.sight.verdicts
        plain = verdicts.covered[at] > 0.95 and not verdicts.hidden[at]
        return bool(plain) and (verdicts.answers[at], self.beliefs[city].answer) in ((concept, concept), (UNSURE, None))

    def _due(self, frame: Frame) -> bool:
        waited, stillness = frame.at - self._read_at, self._stillness
        if self.sight is None:
            return waited >= SEARCH_SECONDS
        ready = stillness.changed & stillness.at_rest
        if (ready & stillness.touched).any() or (ready.any() and not self.beliefs):
            return True
        # A hand that came and went, and changed nothing, explains no later change.
        stillness.touched &= stillness.changed | ~stillness.at_rest
        return waited >= (UNTOUCHED_SECONDS if ready.any() else REREAD_SECONDS)

    def _settle(self, sight: Sight) -> Settled:
        reading: Reading = dict.fromkeys(sight.cities, UNSURE)
        changes, crops = {}, windows(sight.flat, self.reader.bare.centres, CROP_REACH)
        for at in np.flatnonzero(self._stillness.at_rest).tolist():
            city, answer = sight.cities[at], sight.verdicts.answers[at]
            belief = self.beliefs.get(city) or Belief(answer, crops[at])
            belief.handled |= bool(self._stillness.touched[at])
            if answer == UNSURE:
                continue
            if answer != belief.answer:
                if not self._has_changed(belief, at, sight.verdicts):
                    continue
                changes[city] = belief.crop, crops[at]
                belief = Belief(answer, crops[at])
            belief.crop, belief.handled = crops[at].copy(), False
            self.beliefs[city], reading[city] = belief, answer
        return Settled(reading, changes)

    def _has_changed(self, belief: Belief, at: int, verdicts: Verdicts) -> bool:
        answer = verdicts.answers[at]
        if verdicts.chance(at, belief.answer) > RULED_OUT:
            return False
        if not self._leds or answer is None:
            return True
        if belief.answer is None:
            return bool(belief.handled and verdicts.covered[at] > 0.99)
        if not self._stillness.touched[at]:
            belief.guises.add(answer)
        return answer not in belief.guises
