"""Reads the dials and golden strings that a ref has marked, by comparing each with the states that it was shown."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_app.base.errors import Problem
from pi_app.games.attunement.board import Artwork
from pi_app.games.attunement.indicators import Indicator, Wonders
from pi_app.vision.arrays import Array, blur, length
from pi_app.vision.calibration import CalibrationFile
from pi_app.vision.pictures import Picture
from pi_app.vision.ports import Circle
from pi_app.vision.registration import Pose

WIDTH, SLACK = 40, 4
"""A close-up has this many pixels across the marked circle, and this many more each side for an error in the pose."""
SIDE = WIDTH + 2 * SLACK
SAME_STATE = 0.1
"""Two close-ups show one state if no spot differs by more than this, as a logarithm of their levels."""
CLEAR_LEAD = 2.0
"""Every other state must differ this many times as much as the one that is read."""
DARK_LEVEL = 24
"""Added to a level before its logarithm is taken, so that noise in the dark counts for little."""
MOST_CLOSE_UPS_A_STATE = 3
FEWEST_PIXELS_ACROSS = 16
_CIRCLE = np.hypot(*(np.mgrid[:WIDTH, :WIDTH] - (WIDTH - 1) / 2)) <= WIDTH / 2
_NEIGHBOURS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


class CloseUp(Struct, frozen=True):
    state: str
    pixels: Annotated[bytes, Meta(min_length=3 * SIDE**2, max_length=3 * SIDE**2)]


class IndicatorMark(Struct, frozen=True):
    """Where an indicator lies, in the bare map's pixels, and how it looks in each state that it was shown in."""

    wonders: Annotated[Wonders, Meta(min_length=1, max_length=2)]
    circle: Circle
    close_ups: tuple[CloseUp, ...] = ()

    def in_frame(self, pose: Pose) -> Circle:
        middle = np.array([(self.circle.x, self.circle.y)])
        x, y = pose.to_frame(middle)[0].tolist()
        return Circle(x, y, self.circle.radius * float(pose.zoom(middle)[0]))

    def close_up(self, frame: Picture, pose: Pose) -> Picture | None:
        """None if any of the circle is out of the frame."""
        seen, height, width = self.in_frame(pose), *frame.shape[:2]
        if min(seen.x, seen.y, width - seen.x, height - seen.y) < seen.radius:
            return None
        # It is sampled at twice the size and then halved, so that a thin string cannot fall between the samples.
        step = self.circle.radius / WIDTH
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * (2 * SIDE - 1)
        in_frame = pose.to_frame((self.circle.x, self.circle.y) + step * (corners - SIDE + 0.5))
        warp = cv2.getPerspectiveTransform(in_frame.astype(np.float32), corners)
        large = cv2.warpPerspective(frame, warp, (2 * SIDE, 2 * SIDE), borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(cv2.resize(large, (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.uint8)

    def state_in(self, close_up: Picture) -> str | None:
        """None if it is like none of the states shown, as under a hand, or like two of them."""
        seen, differences = _detail(close_up), dict[str, float]()
        for each in self.close_ups:
            difference = _difference(seen, _detail(np.frombuffer(each.pixels, np.uint8).reshape(SIDE, SIDE, 3)))
            differences[each.state] = min(difference, differences.get(each.state, np.inf))
        least, runner_up, *_ = *sorted(differences.values()), np.inf, np.inf
        if least > SAME_STATE or runner_up < CLEAR_LEAD * least:
            return None
        return min(differences, key=differences.__getitem__)


class _MarksFile(Struct, frozen=True):
    marks: list[IndicatorMark] = []


class IndicatorReader:
    def __init__(self, folder: Path, artwork: Artwork) -> None:
        self.file = CalibrationFile(folder, "indicators", artwork, _MarksFile(), fix="under Dials, and mark them again")

    @property
    def marks(self) -> dict[Wonders, IndicatorMark]:
        return {mark.wonders: mark for mark in self.file.value.marks}

    def read(self, frame: Picture, pose: Pose) -> dict[Wonders, str]:
        """The state of each that can be told."""
        close_ups = ((mark, mark.close_up(frame, pose)) for mark in self.file.value.marks)
        return {mark.wonders: state for mark, seen in close_ups if seen is not None and (state := mark.state_in(seen))}

    def teach(self, indicator: Indicator, state: str, frame: Picture, pose: Pose, circle: Circle | None) -> None:
        """Learn that this frame shows that state. A `circle`, in the frame's pixels, marks the indicator afresh."""
        mark = _marked(indicator.wonders, circle, pose) if circle else self.marks.get(indicator.wonders)
        if mark is None:
            raise Problem(f"Tap the picture to mark where {indicator.title} lies.")
        if (close_up := mark.close_up(frame, pose)) is None:
            raise Problem(f"The circle round {indicator.title} is partly out of the picture. Make it smaller.")
        others = tuple(each for each in mark.close_ups if each.state != state)
        if mistaken_for := replace(mark, close_ups=others).state_in(close_up):
            raise Problem(
                f"It looks just as it did for {mistaken_for}. Set it to {state} first, or mark a smaller circle."
            )
        own = [*(each for each in mark.close_ups if each.state == state), CloseUp(state, close_up.tobytes())]
        mark = replace(mark, close_ups=(*others, *own[-MOST_CLOSE_UPS_A_STATE:]))
        self.file.store(_MarksFile(list((self.marks | {mark.wonders: mark}).values())))

    def forget(self, wonders: Wonders | None) -> None:
        """One indicator's mark, or with none given all of them."""
        if wonders is None:
            self.file.clear()
        else:
            self.file.store(_MarksFile([mark for mark in self.file.value.marks if mark.wonders != wonders]))


def _marked(wonders: Wonders, circle: Circle, pose: Pose) -> IndicatorMark:
    if 2 * circle.radius < FEWEST_PIXELS_ACROSS:
        raise Problem(f"The circle is under {FEWEST_PIXELS_ACROSS} pixels wide. Make it larger.")
    middle = pose.to_map(np.array([(circle.x, circle.y)]))
    x, y = middle[0].tolist()
    return IndicatorMark(wonders, Circle(x, y, circle.radius / float(pose.zoom(middle)[0])))


def _detail(close_up: Array) -> Array:
    """The picture without the lamp's strength and colour, or a shadow that is wider than it."""
    levels = np.log(blur(close_up.astype(np.float32), 0.7) + DARK_LEVEL)
    return np.asarray(levels - blur(levels, WIDTH / 5))


def _difference(seen: Array, shown: Array) -> float:
    """At the spot that differs most once they are aligned. What a pixel's shift would explain does not count."""
    shown = shown[SLACK:-SLACK, SLACK:-SLACK]
    left, top = cv2.minMaxLoc(cv2.matchTemplate(seen, shown, cv2.TM_SQDIFF))[2]
    seen = seen[top : top + WIDTH, left : left + WIDTH]
    unexplained = [
        length(one - np.clip(one, cv2.erode(other, _NEIGHBOURS), cv2.dilate(other, _NEIGHBOURS)))
        for one, other in ((seen, shown), (shown, seen))
    ]
    return float(blur(np.maximum(*unexplained), 1)[_CIRCLE].max())
