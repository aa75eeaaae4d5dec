"""Reading one frame. `wondertable scan` and the live camera both come through here."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from threadpoolctl import threadpool_limits

from pi_app.base.errors import Problem
from pi_app.games.attunement.board import Board
from pi_app.vision.arrays import Array
from pi_app.vision.bare_map import STICKER, BareMap
from pi_app.vision.classifier import Classification, LabelledExample, StickerClassifier
from pi_app.vision.features import CityFeatures, measure
from pi_app.vision.lighting import LightCorrector, Unfit
from pi_app.vision.local_lighting import look_again
from pi_app.vision.pictures import Picture
from pi_app.vision.registration import MapLocator, Pose

LONGEST_SIDE = 2000
"""Photos are shrunk to this as they are decoded, which is ample and bounds the memory."""
FEWEST_PIXELS_A_STICKER = 6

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
    spots: Array
    """Where each city is in the frame."""
    sticker_pixels: Array
    out_of_view: Array
    lit: Array
    unfit: Unfit | None
    features: CityFeatures
    classification: Classification

    @cached_property
    def reading(self) -> Reading:
        return dict(zip(self.cities, self.classification.answers, strict=True))

    def examples(self, stickers: Mapping[str, str | None]) -> list[LabelledExample]:
        """What can be learned from knowing the stickers on these cities."""
        if self.unfit:
            raise Problem(UNFIT_ADVICE[self.unfit])
        lost = self.out_of_view | self.features.dazzled | self.lit
        known = ((at, city) for at, city in enumerate(self.cities) if city in stickers and not lost[at])
        return [LabelledExample.of(stickers[city], self.features, at) for at, city in known]


class Reader:
    """Finds the map in a frame, corrects the light, and classifies each city's sticker."""

    def __init__(self, board: Board, files: Mapping[str, bytes]) -> None:
        # The matrices are small. OpenBLAS's other threads would only spin, which doubles the cost of a reading.
        threadpool_limits(1, "blas")
        self.bare = BareMap(board, files)
        self._locator = MapLocator(self.bare)
        self._lighting = LightCorrector(self.bare)
        self.teach(())

    def teach(self, examples: Sequence[LabelledExample]) -> None:
        """Classify by these examples from now on, in place of any earlier ones."""
        self.classifier = StickerClassifier(
            {name: each.colour for name, each in self.bare.board.concepts.items()}, examples
        )

    def read(self, frame: Picture, last: Pose | None = None, lit: Array | None = None) -> FrameAnalysis | None:
        """None if the map is not in the frame.

        The `last` pose saves a search if the map has barely moved. `lit` marks the cities that an LED shines through.
        """
        registration = self._locator.find(frame, last)
        if registration is None:
            return None
        spots, sizes = (
            registration.pose.to_frame(self.bare.centres),
            STICKER * registration.pose.zoom(self.bare.centres),
        )
        room = np.minimum(spots, np.array(frame.shape[1::-1]) - spots).min(axis=1)
        out_of_view = room < 0.8 * sizes
        lit = np.zeros_like(out_of_view) if lit is None else lit

        patches = self._lighting.close_ups(registration.flat)
        features = measure(patches)
        limits = self.classifier.limits(features)
        if limits.paint_beside_stickers:
            features = look_again(patches, features, among=~lit)
        illegible = out_of_view | (sizes < FEWEST_PIXELS_A_STICKER) | bool(patches.unfit)
        classification = self.classifier.verdicts(features, limits, illegible, lit)
        return FrameAnalysis(
            self.bare.names,
            registration.pose,
            registration.flat,
            spots,
            sizes,
            out_of_view,
            lit,
            patches.unfit,
            features,
            classification,
        )
