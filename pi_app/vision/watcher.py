"""Frames in, settled readings out. It reads only when something has changed and come to rest."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from pi_app.vision.arrays import windows
from pi_app.vision.bare_map import STICKER
from pi_app.vision.frames import Frame
from pi_app.vision.judging import UNSURE
from pi_app.vision.locating import Pose
from pi_app.vision.pictures import Picture
from pi_app.vision.reader import Reader, Reading, Sight
from pi_app.vision.stillness import Stillness

REREAD_SECONDS = 5.0
SEARCH_SECONDS = 1.5
RULED_OUT = 0.01
"""A city's answer changes only when its old one is less likely than this."""
CROP_REACH = 2 * STICKER


@dataclass(frozen=True)
class Settled:
    """`changes` has a crop from before and after, for each city whose answer has changed."""

    reading: Reading
    changes: dict[str, tuple[Picture, Picture]]


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.sight: Sight | None = None
        """Of the last frame that was read, or None if the map was not in it."""
        self.lost = False
        self.pose: Pose | None = None
        self.read_at = -math.inf
        self.believed: Reading = {}
        self._crops: dict[str, Picture] = {}
        self._stillness = Stillness()

    def forget(self) -> None:
        self.believed, self.read_at = {}, -math.inf

    def watch(self, frame: Frame) -> Settled | None:
        """None if there is nothing new to say."""
        self._stillness.add(frame)
        if not frame.photo and not self._due(frame):
            return None
        self.read_at = frame.at
        sight = self.sight = self.reader.read(frame.picture, self.pose)
        self.lost = sight is None
        if sight is None:
            return None
        self.pose = sight.pose
        self._stillness.follow(sight)
        still = np.ones(len(sight.cities), bool) if frame.photo else self._stillness.still()
        self._stillness.mark_read(still)
        return self._settle(sight, still.tolist())

    def _due(self, frame: Frame) -> bool:
        waited = frame.at - self.read_at
        if self.sight is None:
            return waited >= SEARCH_SECONDS
        changed = self._stillness.changed()
        return waited >= REREAD_SECONDS or bool(changed.any() and (changed & self._stillness.still()).any())

    def _settle(self, sight: Sight, still: list[bool]) -> Settled:
        reading: Reading = dict.fromkeys(sight.cities, UNSURE)
        changes, crops = {}, windows(sight.flat, self.reader.bare.centres, CROP_REACH)
        for at, (city, answer) in enumerate(sight.reading.items()):
            if answer == UNSURE or not still[at]:
                continue
            before = self.believed.get(city, answer)
            if answer != before:
                if sight.verdicts.chance(at, before) > RULED_OUT:
                    continue
                changes[city] = self._crops[city], crops[at]
            reading[city] = self.believed[city] = answer
            self._crops[city] = crops[at].copy()
        return Settled(reading, changes)
