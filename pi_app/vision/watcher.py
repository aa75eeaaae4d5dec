"""Turns a stream of frames into settled readings. It reads only when something has changed and come to rest."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from pi_app.vision.arrays import Array, windows
from pi_app.vision.bare_map import STICKER
from pi_app.vision.classifier import UNSURE, Classification
from pi_app.vision.motion import MotionDetector
from pi_app.vision.pictures import Frame, Picture
from pi_app.vision.ports import CityLeds
from pi_app.vision.reader import FrameAnalysis, FrameReader, Reading
from pi_app.vision.registration import Pose

WARM_UP_SECONDS = 0.6
"""An LED that is coming on may look like a hand, and must not be put out again for it."""
# The least time between readings: of a change that no hand made, with the map lost, and with no change at all.
UNTOUCHED_SECONDS, SEARCH_SECONDS, REREAD_SECONDS = 1.0, 1.5, 5.0
BUSY_SECONDS = 8.0
"""The longest that moving hands can put off a reading."""
RULED_OUT = 0.01
"""A city's answer changes only when its old one is less likely than this."""
PLAINLY_COVERED = 0.95
"""Only a sticker that is this sure to be there is learned from in play."""
MOST_SURPRISES = 15
"""Players do not change more cities than this between two readings. A false pose or a new light does."""
LONGEST_UNSEEN_SECONDS = 10.0
"""If the map is out of view or disbelieved for longer than this, the next change is not taken for a move."""
CROP_REACH = 2 * STICKER


class LedMaskPolicy:
    """Chooses the LEDs to turn off, so that their cities can be read.

    A city goes dark while a hand covers it, which nobody sees, and briefly when its reading changes while lit.
    """

    def __init__(self, cities: Sequence[str], leds: CityLeds | None) -> None:
        self.lit = np.zeros(len(cities), bool)
        self.wanted = np.zeros(len(cities), bool)
        """The cities that are to be read with their LEDs off."""
        self._cities, self._leds = cities, leds
        self._dark_at = np.zeros(len(cities))
        self._armed = np.zeros(len(cities), bool)
        # What each city has been read as while lit, since it last changed.
        self._answers_while_lit: dict[int, set[str | None]] = {}

    def follow(self, motion: MotionDetector, now: float) -> None:
        if self._leds is None:
            return
        lit = self._leds.lit()
        self.lit = np.array([city in lit for city in self._cities])
        self.wanted |= self._armed & motion.under_a_hand
        self._dark_at[~self.lit | self.wanted] = now
        self._armed = (now - self._dark_at > WARM_UP_SECONDS) & (self._armed | motion.at_rest)
        self.apply()

    def recheck(self, city: int, answer: str | None) -> None:
        """Ask to read a lit city in the dark, the first time that it gives this answer."""
        known = self._answers_while_lit.setdefault(city, set())
        self.wanted[city] |= answer not in known
        known.add(answer)

    def changed(self, city: int) -> None:
        self._answers_while_lit.pop(city, None)

    def forget(self) -> None:
        self._answers_while_lit, self.wanted[:] = {}, False

    def apply(self) -> None:
        if self._leds:
            self._leds.darken(list(compress(self._cities, self.wanted)))


@dataclass(frozen=True)
class SettledReading:
    """A reading of the cities at rest. `changes` has a crop from before and after for each that has changed.

    `between` has the other city of each sticker that lies between two. `guesses` has the likely concept where a hand
    has just left a change that cannot be read for sure. A `fresh` reading follows from no earlier one.
    """

    reading: Reading
    changes: dict[str, tuple[Picture, Picture]]
    between: dict[str, str]
    guesses: dict[str, str]
    fresh: bool


@dataclass(frozen=True)
class Doubt:
    """A reading that was not believed, when the like was first seen, and how many of its cities were a surprise."""

    reading: Reading
    since: float
    surprises: int


@dataclass
class AcceptedAnswer:
    """A city's last accepted answer, how the city looked then, and the `rival` whose sticker it may be."""

    answer: str | None
    crop: Picture
    rival: str | None


class MapWatcher:
    """Decides when to read a frame, and which changes to accept.

    `leds` can change a city's appearance by themselves, so with them a new sticker counts only after a hand was there.
    """

    def __init__(self, reader: FrameReader, leds: CityLeds | None = None) -> None:
        self.reader = reader
        self.analysis: FrameAnalysis | None = None
        """The analysis of the last frame that was read, or None if the map was not in it."""
        self.frame: Frame | None = None
        """That frame."""
        self.doubt: Doubt | None = None
        self.lost = False
        self.seen_at = -math.inf
        self.pose: Pose | None = None
        self.accepted: dict[str, AcceptedAnswer] = {}
        self._read_at = -math.inf
        self._motion = MotionDetector(len(reader.bare.names))
        self._masking = LedMaskPolicy(reader.bare.names, leds)
        self._needs_a_hand = leds is not None
        # Whether a hand has been at each city since it could last be read.
        self._handled = np.zeros(len(reader.bare.names), bool)

    def forget(self) -> None:
        self.accepted, self.doubt, self._read_at = {}, None, -math.inf
        self._masking.forget()

    def watch(self, frame: Frame, expected: Mapping[str, str] | None = None) -> SettledReading | None:
        """Process a frame. Returns None if it was not read or not believed, or the map was not in it.

        A change to what is `expected`, by the journal, is no reason to disbelieve a frame.
        """
        motion, masking = self._motion, self._masking
        motion.add(frame)
        self._handled |= motion.frames_missed
        masking.follow(motion, frame.at)
        if not frame.photo and not self._due(frame):
            self.seen_at = self.seen_at if self.lost else frame.at
            return None
        analysis = self.reader.read(frame.picture, self.pose, masking.lit)
        believed = analysis is not None and self._believes(analysis, frame, expected or {})
        self.analysis = analysis if believed else analysis and analysis.disbelieved()
        self.frame, self._read_at, self.lost = frame, frame.at, analysis is None
        if analysis is None or not believed:
            self.doubt = self.doubt if analysis else None
            masking.forget()
            return None
        self.pose, self.seen_at = analysis.pose, frame.at
        motion.follow(analysis)
        if frame.photo:
            motion.at_rest[:] = motion.touched[:] = True
        self._handled |= motion.touched
        # A photo cannot be taken again in the dark, so it is all that there is to go by.
        trusted = motion.at_rest & (frame.photo | ~analysis.lit)
        masking.wanted &= ~trusted
        settled = self._accept(analysis, trusted)
        self._recheck_lit(analysis, motion.at_rest & ~trusted)
        motion.mark_read(motion.at_rest)
        return settled

    def shown(self) -> Reading:
        """The last reading, but with each lit city as it was in the dark."""
        if (analysis := self.analysis) is None:
            return {}
        if self.doubt:
            return analysis.reading
        lit = compress(analysis.cities, analysis.lit)
        return analysis.reading | {city: self.accepted[city].answer for city in lit if city in self.accepted}

    def may_show(self, city: str, concept: str) -> bool:
        """Whether a sticker is plainly there, and is either read as this concept or is new and not yet named."""
        if self.analysis is None or city not in self.accepted:
            return False
        at, classification = self.analysis.cities.index(city), self.analysis.classification
        plain = classification.covered[at] > PLAINLY_COVERED and not classification.hidden[at]
        return bool(plain) and (classification.answers[at], self.accepted[city].answer) in (
            (concept, concept),
            (UNSURE, None),
        )

    def _believes(self, analysis: FrameAnalysis, frame: Frame, expected: Mapping[str, str]) -> bool:
        """A frame full of surprises is believed only once it has lasted, or a second photo agrees, and then afresh."""
        dark = {city: analysis.reading[city] for city in compress(analysis.cities, ~analysis.lit)}
        before = {city: each.answer for city, each in self.accepted.items()}
        surprises = sum(dark[city] != expected.get(city) for city in _disagreements(dark, before))
        doubt, self.doubt = self.doubt, None
        if surprises <= MOST_SURPRISES:
            return True
        if doubt is None or len(_disagreements(dark, doubt.reading)) > MOST_SURPRISES:
            self.doubt = Doubt(dark, frame.at, surprises)
        elif frame.photo or frame.at - doubt.since > LONGEST_UNSEEN_SECONDS:
            self.forget()
        else:
            self.doubt = doubt
        return self.doubt is None

    def _due(self, frame: Frame) -> bool:
        waited, motion, masking = frame.at - self._read_at, self._motion, self._masking
        if self.analysis is None:
            return waited >= SEARCH_SECONDS
        if self.doubt:
            return waited >= UNTOUCHED_SECONDS
        # A hand that came and went, and changed nothing, explains no later change.
        motion.touched &= motion.changed | ~motion.at_rest
        dark, touched = motion.at_rest & ~masking.lit, motion.at_rest & motion.touched & ~masking.wanted
        if (dark & touched & motion.changed_on).any():
            return True
        # Frames are lost during a reading, so one that can wait is not begun just as a hand may leave.
        if motion.hands_moving:
            return waited >= BUSY_SECONDS
        # Changes at lit cities are ignored, since an animated LED changes all the time.
        changed = (dark & motion.changed).any()
        if touched.any() or (dark & masking.wanted).any() or (changed and not self.accepted):
            return True
        return waited >= (UNTOUCHED_SECONDS if changed else REREAD_SECONDS)

    def _accept(self, analysis: FrameAnalysis, trusted: Array) -> SettledReading:
        reading: Reading = dict.fromkeys(analysis.cities, UNSURE)
        changes, crops = {}, windows(analysis.flat, self.reader.bare.centres, CROP_REACH)
        classification, fresh = analysis.classification, not self.accepted
        for at in np.flatnonzero(trusted).tolist():
            city, answer = analysis.cities[at], classification.nearest[at]
            if answer == UNSURE:
                continue
            rival = analysis.cities[classification.between[at]] if at in classification.between else None
            if (accepted := self.accepted.get(city)) and answer != accepted.answer:
                if not self._has_changed(accepted, at, classification):
                    continue
                changes[city] = accepted.crop, crops[at]
                self._masking.changed(at)
            elif accepted and not self._handled[at]:
                # Noise must not move a sticker that is only just between two cities from one to the other.
                rival = rival or accepted.rival
            self.accepted[city] = AcceptedAnswer(answer, crops[at].copy(), rival)
            reading[city], self._handled[at] = answer, False
        between = {city: each.rival for city, each in self.accepted.items() if each.rival and reading[city] != UNSURE}
        guesses = self._guesses(analysis, trusted & np.array([answer == UNSURE for answer in reading.values()]))
        changes |= {city: (self.accepted[city].crop, crops[analysis.cities.index(city)]) for city in guesses}
        return SettledReading(reading, changes, between, guesses, fresh)

    def _guesses(self, analysis: FrameAnalysis, unsure: Array) -> dict[str, str]:
        guesses = {}
        for at in np.flatnonzero(unsure & self._motion.touched & self._motion.changed_on).tolist():
            city, guess = analysis.cities[at], analysis.classification.best_guess(at)
            if guess and city in self.accepted and guess != self.accepted[city].answer:
                guesses[city] = guess
        return guesses

    def _has_changed(self, accepted: AcceptedAnswer, at: int, classification: Classification) -> bool:
        if classification.chance(at, accepted.answer) > RULED_OUT:
            return False
        return bool(self._handled[at]) or classification.nearest[at] is None or not self._needs_a_hand

    def _recheck_lit(self, analysis: FrameAnalysis, lit: Array) -> None:
        for at in np.flatnonzero(lit).tolist():
            accepted, answer = self.accepted.get(analysis.cities[at]), analysis.classification.nearest[at]
            if accepted is None or (answer != accepted.answer and (answer != UNSURE or self._motion.touched[at])):
                self._masking.recheck(at, answer)
        self._masking.apply()


def _disagreements(one: Reading, other: Reading) -> list[str]:
    """The cities that both are sure of, and read differently."""
    return [city for city in one.keys() & other.keys() if UNSURE != one[city] != other[city] != UNSURE]
