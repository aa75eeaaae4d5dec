"""Classifies each city from its features: a concept, None for bare, or "?" wherever there is real doubt."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Struct

from pi_app.vision.arrays import Array
from pi_app.vision.features import CityFeatures
from pi_app.vision.palette import ANYTHING_ELSE, Palette, shares

UNSURE = "?"
SURE_ENOUGH = 0.85
A_HANDFUL, A_CROWD = 5, 40
# The weight of each of the marks' signs of cover, then of looking like a sticker, then the odds with no signs at all.
UNTAUGHT_WEIGHTS = np.array([1, 1.5, 4, 3, -2, 3, 8, 3, 0, 2, -13])
WEIGHTS_SPREAD = 3


class LabelledExample(Struct, frozen=True, array_like=True):
    """The marks of one city whose sticker is known. `concept` is None for a bare one."""

    concept: str | None
    look: Annotated[tuple[float, ...], Meta(min_length=4, max_length=4)]
    cover: Annotated[tuple[float, ...], Meta(min_length=9, max_length=9)]
    overflow: float
    ink: float
    murk: float

    @classmethod
    def of(cls, concept: str | None, marks: CityFeatures, city: int) -> LabelledExample:
        look, cover = (tuple(each[city].astype(float).round(4).tolist()) for each in (marks.look, marks.cover))
        return cls(
            concept, look, cover, *(round(float(each[city]), 4) for each in (marks.overflow, marks.ink, marks.murk))
        )


class StickerLimits(NamedTuple):
    """The most overflow and the least ink that a sticker could account for."""

    overflow: float = 0.2
    ink: float = 0.55

    @classmethod
    def of(cls, overflow: Array, ink: Array) -> StickerLimits:
        """For pieces like these, which may be longer than their given diameter or stand up from the map."""
        plain = cls()
        if len(overflow) < A_HANDFUL:
            return plain
        usual_overflow, usual_ink = float(np.median(overflow)), float(np.median(ink))
        return cls(max(plain.overflow, 3 * usual_overflow), min(plain.ink, 1 - 3 * (1 - usual_ink)))

    @property
    def paint_beside_stickers(self) -> bool:
        return self.overflow < 0.5


@dataclass(frozen=True)
class Classification:
    """For each city, the chance of each of `kinds`. The first kind is None, for bare."""

    kinds: list[str | None]
    chances: Array
    covered: Array
    hidden: Array

    @cached_property
    def answers(self) -> list[str | None]:
        best, sure = self.chances.argmax(axis=1), (self.chances.max(axis=1) > SURE_ENOUGH) & ~self.hidden
        return [self.kinds[kind] if is_sure else UNSURE for kind, is_sure in zip(best, sure, strict=True)]

    def chance(self, city: int, kind: str | None) -> float:
        return float(self.chances[city, self.kinds.index(kind)]) if kind in self.kinds else 0


class StickerClassifier:
    def __init__(self, colours: Mapping[str, str], examples: Sequence[LabelledExample] = ()) -> None:
        stickers = [each for each in examples if each.concept in colours]
        self.palette = Palette(colours, {name: [e.look for e in stickers if e.concept == name] for name in colours})
        self._limits = StickerLimits.of(
            np.array([each.overflow for each in stickers]), np.array([each.ink for each in stickers])
        )
        self._shape_known = len(stickers) >= A_HANDFUL
        self._weights = self._learn_cover([each for each in examples if each.concept is None] + stickers)

    def limits(self, marks: CityFeatures) -> StickerLimits:
        if self._shape_known:
            return self._limits
        # No hand covers scores of cities and still lets their ink show, so these must be the pieces themselves.
        pieces = (_plain_odds(marks) > 0) & (marks.ink > 0.3)
        crowd = pieces.sum() >= max(A_CROWD, len(pieces) / 3)
        return StickerLimits.of(marks.overflow[pieces], marks.ink[pieces]) if crowd else self._limits

    def verdicts(self, marks: CityFeatures, limits: StickerLimits, illegible: Array, lit: Array) -> Classification:
        """Stickers that are `lit` are judged too, but say nothing of how the others look in this frame."""
        too_large = (marks.overflow > limits.overflow) | (marks.ink < limits.ink)
        too_large |= marks.joined & limits.paint_beside_stickers
        hidden = (too_large & (_plain_odds(marks) > -3)) | marks.dazzled | illegible
        murk = _unusual(marks.murk) * limits.paint_beside_stickers
        covered = self._covered(marks.cover, self.palette.fits(marks.look, murk))
        fits = self.palette.fits(marks.look, murk, covered * ~(hidden | lit))
        covered = self._covered(marks.cover, fits)
        chances, black = shares(fits) * covered[:, None], np.array([kind is None for kind in self.palette.kinds])
        bare = 1 - covered + chances[:, black].sum(axis=1)
        concepts = [kind for kind in self.palette.kinds if kind is not None]
        return Classification([None, *concepts], np.column_stack([bare, chances[:, ~black]]), covered, hidden)

    def _covered(self, cover: Array, fits: Array) -> Array:
        return _logistic(_signs(cover, fits) @ self._weights)

    def _learn_cover(self, examples: Sequence[LabelledExample]) -> Array:
        """Logistic regression, which leans on the untaught weights where the examples say little."""
        weights = UNTAUGHT_WEIGHTS.astype(float)
        if not examples:
            return weights
        murk = _unusual(np.array([each.murk for each in examples])) * self._limits.paint_beside_stickers
        fits = self.palette.fits(np.array([each.look for each in examples]), murk)
        signs = _signs(np.array([each.cover for each in examples]), fits)
        covered = np.array([each.concept is not None for each in examples])
        # A city listed as bare may have a black sticker on it.
        black = np.array([self.palette.kinds[best] is None for best in fits.argmax(axis=1)])
        keep = covered | ~black | (signs @ weights < 0)
        signs, covered = signs[keep], covered[keep]
        lean = np.eye(len(weights)) / WEIGHTS_SPREAD**2
        for _ in range(40):
            chance = _logistic(signs @ weights)
            slope = signs.T @ (covered - chance) - lean @ (weights - UNTAUGHT_WEIGHTS)
            weights += np.linalg.solve((signs.T * (chance * (1 - chance) + 0.005)) @ signs + lean, slope) / 2
        return weights


def _signs(cover: Array, fits: Array) -> Array:
    like_a_sticker = np.clip((fits.max(axis=1) - ANYTHING_ELSE) / 8, 0, 1)
    return np.column_stack([cover, like_a_sticker, np.ones(len(cover))])


def _plain_odds(marks: CityFeatures) -> Array:
    """The log odds that each city is covered, going by nothing that was taught."""
    return np.asarray(marks.cover @ UNTAUGHT_WEIGHTS[:-2] + UNTAUGHT_WEIGHTS[-1])


def _unusual(murk: Array) -> Array:
    """The usual murk is already in the spread of the taught looks."""
    return np.asarray(np.maximum(murk - np.median(murk), 0))


def _logistic(odds: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(odds, -30, 30))))
