"""Detects city dots: black or white discs, all of about one size."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pi_app.vision.pictures import Picture

Floats = NDArray[np.floating[Any]]

SMALLEST_RADIUS = 3.0
LARGEST_RADIUS_SHARE = 1 / 60
MOST_CANDIDATES_A_SIZE = 1500
RAYS = 24
# Where each ray is sampled, in guessed radii.
REACHES = np.linspace(0, 1.8, 19, dtype=np.float32)
# How much darker or lighter than its surroundings a dot is at least, as a difference of logarithms.
LEAST_CONTRAST = 0.25
# The share of rays that must meet a round edge. Routes and names hide the others, and where many
# routes meet they hide most. Such a hub is a dot only if it is as black as the clearly round ones.
PLAINLY_ROUND, LEAST_ROUNDNESS = 0.6, 0.33
SIZE_SPREAD = 1.35


class FoundDot(NamedTuple):
    x: float
    y: float
    radius: float
    white: bool
    contrast: float
    roundness: float

    @property
    def weight(self) -> float:
        return self.contrast * self.roundness


def find_dots(picture: Picture) -> list[FoundDot]:
    blue, green, red = cv2.split(picture)
    # Paint is bright in some channel and dark in another. Black and white are neither.
    darkness = -np.log(np.maximum(np.maximum(blue, green), red).astype(np.float32) + 20)
    whiteness = np.log(np.minimum(np.minimum(blue, green), red).astype(np.float32) + 20)
    black, white = list(_discs(darkness, white=False)), list(_discs(whiteness, white=True))
    if not (plain := [dot for dot in black if dot.roundness >= PLAINLY_ROUND]):
        return []
    # The holes and blobs of letters are round too, but smaller and fainter, so size and contrast vote.
    sizes, weights = np.log([dot.radius for dot in plain]), np.array([dot.weight * dot.radius**2 for dot in plain])
    usual = math.exp(max(np.arange(sizes.min(), sizes.max() + 0.02, 0.02), key=lambda s: weights @ _near(sizes - s)))
    sized = [dot for dot in black + white if 1 / SIZE_SPREAD < dot.radius / usual < SIZE_SPREAD]
    return _drop_overlapping(_drop_false_dots(sized, picture), usual * 2)


def sample(image: NDArray[Any], xs: NDArray[Any], ys: NDArray[Any]) -> Floats:
    """The image's values at these coordinates, by bilinear interpolation."""
    across, down = xs.astype(np.float32), ys.astype(np.float32)
    return np.asarray(cv2.remap(image, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), np.float32)


def _near(differences: Floats) -> Floats:
    return np.exp(-((differences / 0.12) ** 2))


def _discs(strength: Floats, *, white: bool) -> Iterator[FoundDot]:
    """Blobs at every size. Larger ones are looked for in a halved image, so each size costs less."""
    radius, shrink, small = SMALLEST_RADIUS, 1, strength
    while radius < max(strength.shape) * LARGEST_RADIUS_SHARE:
        if radius / shrink > 5:
            small, shrink = np.asarray(cv2.pyrDown(small), np.float32), shrink * 2
        sigma = radius / shrink * 0.6
        blob = cv2.GaussianBlur(small, (0, 0), sigma) - cv2.GaussianBlur(small, (0, 0), sigma * 1.6)
        ys, xs = np.nonzero((blob == cv2.dilate(blob, np.ones((5, 5), np.uint8))) & (blob > LEAST_CONTRAST / 5))
        best = np.argsort(-blob[ys, xs])[:MOST_CANDIDATES_A_SIZE]
        if len(best):
            yield from _round_blobs(strength, np.stack([xs[best], ys[best]], 1) * float(shrink), radius, white=white)
        radius *= 1.3


def _round_blobs(strength: Floats, centres: Floats, guess: float, *, white: bool) -> Iterator[FoundDot]:
    """Cast rays from each centre, and keep those that are even inside and end at one distance."""
    angles = np.arange(RAYS) * math.tau / RAYS
    rays = np.stack([np.cos(angles), np.sin(angles)], 1)
    for recentred in (False, True):
        points = centres[:, None, None] + rays[None, :, None] * (REACHES * guess)[None, None, :, None]
        xs, ys = (points[..., axis].reshape(len(centres), -1) for axis in (0, 1))
        levels = sample(strength, xs, ys).reshape(len(centres), RAYS, -1)
        inside = np.median(levels[:, :, REACHES <= 0.5], axis=(1, 2))
        contrast = inside - np.median(levels[:, :, REACHES >= 0.9].min(axis=2), axis=1)
        outside = levels < (inside - contrast / 2)[:, None, None]
        edges = np.where(outside.any(axis=2), REACHES[outside.argmax(axis=2)] - 0.05, 9) * guess
        radii = np.percentile(edges, 30, axis=1)
        off = edges - radii[:, None]
        if not recentred:
            centres = centres + (off * (np.abs(off) < 0.4 * radii[:, None])) @ rays * (2 / RAYS)
    slack = np.maximum(0.14 * radii, 0.6)[:, None]
    roundness = (np.abs(off) <= slack).mean(axis=1)
    whole = (off < -2 * slack).mean(axis=1) < 0.05
    good = whole & (roundness >= LEAST_ROUNDNESS) & (contrast > LEAST_CONTRAST) & (np.abs(radii / guess - 1) < 0.3)
    for x, y, radius, *quality in np.column_stack([centres, radii, contrast, roundness])[good].tolist():
        yield FoundDot(x, y, radius, white, *quality)


def _drop_false_dots(dots: list[FoundDot], picture: Picture) -> list[FoundDot]:
    """Drop the islands and lakes that are round by chance: they are fainter than dots, or coloured."""
    usual = float(np.median([dot.contrast for dot in dots if not dot.white and dot.roundness >= PLAINLY_ROUND]))
    colours = sample(picture, np.array([[dot.x for dot in dots]]), np.array([[dot.y for dot in dots]]))[0]
    brightest = np.percentile(picture[::8, ::8].reshape(-1, 3), 99.5, axis=0) + 1
    tints = (colours / brightest).min(axis=1) / np.maximum((colours / brightest).max(axis=1), 0.01)
    darkness = colours.max(axis=1) + 20
    blackest = np.median(darkness[[not dot.white and dot.roundness >= PLAINLY_ROUND for dot in dots]])

    def is_dot(dot: FoundDot, tint: float, level: float) -> bool:
        plain = dot.roundness >= PLAINLY_ROUND
        if dot.white:
            return plain and tint > 0.8
        return dot.contrast > usual * 0.4 and level < blackest * (1.8 if plain else 1.25)

    return [dot for dot, tint, level in zip(dots, tints, darkness, strict=True) if is_dot(dot, tint, level)]


def _drop_overlapping(dots: list[FoundDot], gap: float) -> list[FoundDot]:
    """Non-maximum suppression: of dots closer together than `gap`, keep the strongest."""
    kept: list[FoundDot] = []
    for dot in sorted(dots, key=lambda each: -each.weight):
        if all(math.dist(dot[:2], other[:2]) > gap for other in kept):
            kept.append(dot)
    return sorted(kept)
