"""Classifies each city: a concept, None for bare, or "?" wherever there is real doubt."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from pi_app.vision.arrays import Array, softmax
from pi_app.vision.colour import Colours
from pi_app.vision.finder import BARE, BLOCKED, COVERED, NETWORK, Findings
from pi_app.vision.palette import Palette, shares

UNSURE = "?"
SURE_ENOUGH = 0.85
"""A wrong answer costs a ref about six times the trouble of a "?"."""
LIKELY = 0.5
SIGNATURE_LENGTH = 3 + NETWORK.layers[-1].channels
CORRECTION_SPREAD = 4.0
"""How far, in log odds, the finder's scores are expected to be out for a kind of piece that it has never met."""
CORRECTION_STEPS = 150
OFF_DOT, PAINTED_SPOT_PENALTY = 0.55, 3.0
"""A sticker seldom lands on a spot of its own colour beside a city. Twenty to one, it is that spot, seen aslant."""
KERNEL_WIDTH = 0.15
"""An example sways the places whose signatures are within about this cosine distance of its own."""


class LabelledExample(Struct, frozen=True, array_like=True):
    """A city whose sticker is known. `concept` is None for a bare one.

    `signature` has the finder's scores and then its signature, or is empty if an earlier finder saw the city.
    """

    concept: str | None
    look: Annotated[tuple[float, ...], Meta(min_length=4, max_length=4)]
    signature: tuple[float, ...]

    @classmethod
    def of(cls, concept: str | None, findings: Findings, colours: Colours, city: int) -> LabelledExample:
        signature = np.append(findings.scores[city], findings.signatures[city])
        return cls(
            concept, *(tuple(each.astype(float).round(3).tolist()) for each in (colours.looks[city, 0], signature))
        )


@dataclass(frozen=True)
class Classification:
    """For each city, the chance of each of `kinds`. The first kind is None, for bare.

    `covered` is the chance of a sticker of any colour.
    """

    kinds: list[str | None]
    chances: Array
    covered: Array
    hidden: Array
    findings: Findings

    @cached_property
    def colours(self) -> list[str | None]:
        """The kind of sticker by each city, whichever city it belongs to."""
        best, sure = self.chances.argmax(axis=1), (self.chances.max(axis=1) > SURE_ENOUGH) & ~self.hidden
        return [self.kinds[kind] if is_sure else UNSURE for kind, is_sure in zip(best, sure, strict=True)]

    @cached_property
    def between(self) -> dict[int, int]:
        """For each city whose sticker may as well be another's, that other city."""
        pairs = enumerate(zip(self.findings.rivals.tolist(), self.nearest, strict=True))
        return {city: rival for city, (rival, kind) in pairs if rival >= 0 and kind not in (None, UNSURE)}

    @cached_property
    def nearest(self) -> list[str | None]:
        """The same, but a sticker that two cities found is left with the nearer, and the other is unsure."""
        seconds = self.findings.seconds(self.covered > LIKELY)
        return [UNSURE if second and kind else kind for kind, second in zip(self.colours, seconds, strict=True)]

    @cached_property
    def answers(self) -> list[str | None]:
        """What one frame alone can say: a sticker between two cities makes both of them unsure."""
        shared = {*self.between, *(rival for rival in self.between.values() if self.nearest[rival] is None)}
        return [UNSURE if city in shared else kind for city, kind in enumerate(self.nearest)]

    def best_guess(self, city: int) -> str | None:
        """The concept, if any, that is more likely than not to be this city's sticker, and near no other city."""
        likely = self.chances[city].max() > LIKELY and not self.hidden[city] and self.findings.rivals[city] < 0
        return self.kinds[int(self.chances[city].argmax())] if likely else None

    def chance(self, city: int, kind: str | None) -> float:
        return float(self.chances[city, self.kinds.index(kind)]) if kind in self.kinds else 0


class ScoreCorrection:
    """Fits the finder to this table's own map and pieces, by kernel logistic regression on its signatures.

    Where the finder already agrees with the examples it changes nothing, nor for things that are unlike them all.
    """

    def __init__(self, signatures: Array, kinds: Array) -> None:
        scores, self._known = signatures[:, :3], _directions(signatures[:, 3:])
        self._weights = np.zeros_like(scores)
        kernel, wanted = self._kernel(self._known), np.eye(3)[kinds]
        for _ in range(CORRECTION_STEPS if len(kinds) else 0):
            chances = softmax(scores + kernel @ self._weights)
            # Each step is scaled by a bound on the curvature, so that it cannot overshoot.
            curvature = kernel @ (chances * (1 - chances) + np.abs(wanted - chances)).max(axis=1)
            self._weights += (wanted - chances - self._weights) / (1 + curvature)[:, None]

    def __call__(self, findings: Findings) -> Array:
        """The log odds of BARE, COVERED and BLOCKED at each city."""
        return np.asarray(findings.scores + self._kernel(_directions(findings.signatures)) @ self._weights)

    def _kernel(self, directions: Array) -> Array:
        return np.asarray(CORRECTION_SPREAD**2 * np.exp((directions @ self._known.T - 1) / KERNEL_WIDTH), np.float32)


def _directions(signatures: Array) -> Array:
    return np.asarray(signatures / (np.linalg.norm(signatures, axis=1, keepdims=True) + 1e-6))


class StickerClassifier:
    def __init__(self, colours: Mapping[str, str], examples: Sequence[LabelledExample] = ()) -> None:
        self.palette = Palette(colours, {name: [e.look for e in examples if e.concept == name] for name in colours})
        usable = [e for e in examples if len(e.signature) == SIGNATURE_LENGTH and not self._may_be_black(e)]
        self._correction = ScoreCorrection(
            np.array([each.signature for each in usable], np.float32).reshape(-1, SIGNATURE_LENGTH),
            np.array([BARE if each.concept is None else COVERED for each in usable], int),
        )

    def classify(self, findings: Findings, colours: Colours, illegible: Array, lit: Array) -> Classification:
        """`colours` has each city's likeliest place, and then each one's second.

        Stickers that are `lit` are judged too, but say nothing of how the others look in this frame.
        """
        scores = self._correction(findings)
        scores[:, COVERED] -= PAINTED_SPOT_PENALTY * (colours.painted[: len(lit)] & (np.abs(findings.places) > OFF_DOT))
        found = softmax(scores)
        # The finder's doubt over which city a sticker belongs to is no doubt that the sticker is there.
        claimed = np.minimum(found[:, BARE], found[findings.rivals, COVERED]) * findings.contested
        found[:, BARE] -= claimed
        found[:, COVERED] += claimed
        hidden = illegible | (found[:, BLOCKED] > LIKELY)
        at_places = found[:, COVERED] * np.stack([findings.focus, 1 - findings.focus])
        fits = self.palette.fits(colours.looks, (at_places * ~(hidden | lit)).ravel())
        chances = np.einsum("pn,pnk->nk", at_places, shares(fits).reshape(*at_places.shape, -1))
        black = np.array([kind is None for kind in self.palette.kinds])
        bare = found[:, BARE] + chances[:, black].sum(axis=1)
        kinds = [None, *(kind for kind in self.palette.kinds if kind is not None)]
        return Classification(kinds, np.column_stack([bare, chances[:, ~black]]), found[:, COVERED], hidden, findings)

    def _may_be_black(self, example: LabelledExample) -> bool:
        """Whether a city that is listed as bare seems to have a black sticker on it."""
        if example.concept is not None or example.signature[COVERED] < example.signature[BARE]:
            return False
        return self.palette.kinds[self.palette.fits(np.array([[example.look]])).argmax()] is None
