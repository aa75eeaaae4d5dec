"""Reading one frame. `wondertable scan` and the live camera both come through here."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np
from threadpoolctl import threadpool_limits

from pi_app.base.errors import Problem
from pi_app.games.attunement.board import Board
from pi_app.vision.arrays import Array, softmax
from pi_app.vision.bare_map import STICKER, BareMap
from pi_app.vision.classifier import Classification, LabelledExample, StickerClassifier
from pi_app.vision.colour import Colours, measure_colours
from pi_app.vision.finder import COVERED, Findings, StickerFinder
from pi_app.vision.lighting import BURNT, LightCorrector, Unfit
from pi_app.vision.palette import LookAlikes
from pi_app.vision.patches import AROUND, cut, pixels
from pi_app.vision.pictures import Picture
from pi_app.vision.registration import MapLocator, Pose, Registration

LONGEST_SIDE = 2000
"""Photos are shrunk to this as they are decoded, which is ample and bounds the memory."""
FEWEST_PIXELS_A_STICKER = 6
"""With fewer, a JPEG keeps no colour that is the sticker's alone."""
LEAST_ROOM = 0.8
"""A city that is fewer stickers' widths than this from the frame's edge may have its sticker cut off."""
MOST_GLARE = 0.4
"""Where more of the light than this is glare, too little of a sticker's own colour is left."""
MOST_BURNT_PAINT = 0.5
"""Where more of the paint round a city than this is burnt out, the light on it cannot be judged."""
WORTH_RELIGHTING = 0.05
"""A place that is less likely than this to have a sticker cannot change an answer."""
MOST_BLOCKED = 0.5
"""No arm hides more of the cities than this. Such a frame has a false pose, and none of it is believed."""

UNFIT_ADVICE: dict[Unfit, str] = {
    "dark": "It is too dark. Put a lamp on each side of the map.",
    "bright": "The picture is overexposed. Dim the lamps, or put a paler cloth round the map.",
    "colour": "Colours cannot be told apart in this picture. Use white light, and a camera that sees colour.",
}

Reading = dict[str, str | None]


@dataclass(frozen=True)
class FrameAnalysis:
    """Everything that was measured in one frame. Arrays have a row for each of `cities`."""

    cities: list[str]
    pose: Pose
    flat: Picture
    unfit: Unfit | None
    spots: Array
    """Where each city is in the frame."""
    sticker_pixels: Array
    out_of_view: Array
    in_glare: Array
    lit: Array
    findings: Findings
    colours: Colours
    classification: Classification

    @property
    def positions(self) -> dict[str, tuple[int, int]]:
        return {city: (round(x), round(y)) for city, (x, y) in zip(self.cities, self.spots.tolist(), strict=True)}

    @cached_property
    def reading(self) -> Reading:
        return dict(zip(self.cities, self.classification.answers, strict=True))

    def disbelieved(self) -> FrameAnalysis:
        """The same analysis, with "?" for every city."""
        return replace(self, classification=replace(self.classification, hidden=np.ones_like(self.lit)))

    def examples(self, stickers: Mapping[str, str | None]) -> list[LabelledExample]:
        """What can be learned from knowing the stickers on these cities."""
        if self.unfit:
            raise Problem(UNFIT_ADVICE[self.unfit])
        lost = self.out_of_view | self.in_glare | self.lit
        known = ((at, city) for at, city in enumerate(self.cities) if city in stickers and not lost[at])
        return [LabelledExample.of(stickers[city], self.findings, self.colours, at) for at, city in known]


class FrameReader(Protocol):
    """What the live camera needs of a `Reader`, which may be in another process."""

    bare: BareMap

    def teach(self, examples: Sequence[LabelledExample]) -> LookAlikes: ...

    def read(self, frame: Picture, last: Pose | None = None, lit: Array | None = None) -> FrameAnalysis | None: ...


class Reader:
    """Finds the map in a frame, corrects the light, finds the sticker by each city, and names its colour."""

    def __init__(self, board: Board, files: Mapping[str, bytes]) -> None:
        # The matrices are small. OpenBLAS's other threads would only spin, which doubles the cost of a reading.
        threadpool_limits(1, "blas")
        self.bare = BareMap(board, files)
        self._locator = MapLocator(self.bare)
        self._lighting = LightCorrector(self.bare)
        self._finder = StickerFinder(self.bare.centres)
        self._last_photo: Pose | None = None
        self.teach(())

    def teach(self, examples: Sequence[LabelledExample]) -> LookAlikes:
        """Classify by these examples from now on, in place of any earlier ones. Returns what it cannot tell apart."""
        self.classifier = StickerClassifier(
            {name: each.colour for name, each in self.bare.board.concepts.items()}, examples
        )
        return self.classifier.palette.look_alikes()

    def read(self, frame: Picture, last: Pose | None = None, lit: Array | None = None) -> FrameAnalysis | None:
        """None if the map is not in the frame.

        The `last` pose saves a search if the map has barely moved. `lit` marks the cities that an LED shines through.
        """
        registration = self._locator.find(frame, last)
        return self.analyse(registration, frame.shape[1::-1], lit) if registration else None

    def read_photo(self, photo: Picture) -> FrameAnalysis | None:
        """Read a photo that may be from anywhere. The last photo's pose is tried if the search falls short."""
        registration = self._locator.search(photo, self._last_photo)
        self._last_photo = registration.pose if registration else self._last_photo
        return self.analyse(registration, photo.shape[1::-1]) if registration else None

    def analyse(self, registration: Registration, size: tuple[int, ...], lit: Array | None = None) -> FrameAnalysis:
        """Read a frame of this width and height, in which the map has been found."""
        pose, corrected = registration.pose, self._lighting.correct(registration.flat)
        spots, sizes = pose.to_frame(self.bare.centres), STICKER * pose.zoom(self.bare.centres)
        out_of_view = np.minimum(spots, np.array(size) - spots).min(axis=1) < LEAST_ROOM * sizes
        lit = np.zeros_like(out_of_view) if lit is None else lit

        findings = self._finder.find(corrected)
        middles = self._finder.middles(np.stack([findings.places, findings.second_places])).reshape(-1, 2)
        chances = softmax(findings.scores)[:, COVERED] * np.stack([findings.focus, 1 - findings.focus])
        colours = measure_colours(corrected, middles, chances.ravel() > WORTH_RELIGHTING)
        burnt = (pixels(cut(registration.flat, self.bare.centres), AROUND, 4).min(axis=2) > BURNT).mean(axis=1)
        in_glare = (colours.glare[: len(spots)] > MOST_GLARE) | (burnt > MOST_BURNT_PAINT)
        illegible = out_of_view | in_glare | (sizes < FEWEST_PIXELS_A_STICKER) | bool(corrected.unfit)
        classification = self.classifier.classify(findings, colours, illegible, lit)
        analysis = FrameAnalysis(
            self.bare.names,
            pose,
            registration.flat,
            corrected.unfit,
            spots,
            sizes,
            out_of_view,
            in_glare,
            lit,
            findings,
            colours,
            classification,
        )
        mostly_blocked = (classification.hidden & ~illegible).sum() > MOST_BLOCKED * (~illegible).sum()
        return analysis.disbelieved() if mostly_blocked else analysis
