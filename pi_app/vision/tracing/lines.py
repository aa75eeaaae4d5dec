"""Detects routes: thin lines, dark or light, that run in one gentle curve from dot to dot. Dashed ones are by sea."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pi_app.vision.pictures import Picture
from pi_app.vision.tracing.dots import Floats, FoundDot, sample

# The picture is scaled until a dot has this radius, so every length below is in those pixels.
RADIUS = 8
LONGEST_SIDE = 2600
LINE_SIGMA = 1.2
# A line must stand this many times above the grain of the photo, and above a floor if it has none.
ABOVE_GRAIN, LEAST_RIDGE = 4, 0.02
HEADINGS = 16
STRIP = 128
TOLERANCE = 2
MOST_NEIGHBOURS = 60
LONGEST_ROUTE_SHARE = 0.35
WIDEST_BOW = 0.32
# How much of a curve must be inked for a closer look, and then for it to be a route.
LEAST_ROUGH_INKED, LEAST_INKED = 0.55, 0.78
MOST_SHARED = 0.5


class FoundLine(NamedTuple):
    """A route between the dots at two indexes. `bend` is the middle of its ink."""

    one: int
    other: int
    dashed: bool
    bend: tuple[float, float]


class _Ridges(NamedTuple):
    """How strongly each pixel is the middle of a line, and a bit for each heading that lines near it take."""

    ridge: Floats
    least: float
    headings: NDArray[np.uint16]


class _Fit(NamedTuple):
    inked: float
    strength: float
    ends: tuple[int, int]
    dashed: bool
    points: Floats


def find_lines(picture: Picture, dots: Sequence[FoundDot]) -> list[FoundLine]:
    if len(dots) < 2:
        return []
    scale = min(RADIUS / float(np.median([dot.radius for dot in dots])), LONGEST_SIDE / max(picture.shape))
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    spots = np.array([dot[:2] for dot in dots]) * scale
    lightness = np.log(grey.astype(np.float32) + 20)
    fits = []
    for sign in (-1, 1):
        ink = _ridges(lightness * sign)
        fits += [fit for pair in _pairs(spots, max(grey.shape)) if (fit := _fit(ink, spots, *pair))]
    return sorted(
        FoundLine(*fit.ends, fit.dashed, (round(x / scale), round(y / scale)))
        for fit in _drop_duplicate_fits(fits, grey.shape)
        for x, y in [fit.points[len(fit.points) // 2]]
    )


def _ridges(lightness: Floats) -> _Ridges:
    smooth = np.asarray(cv2.GaussianBlur(lightness, (0, 0), LINE_SIGMA), np.float32)
    # A strip at a time, which halves the memory needed. The rows above and below are for the derivatives.
    padded = np.pad(smooth, ((1, 1), (0, 0)), "reflect")
    ridge, heading, grain = np.empty_like(lightness), np.empty(lightness.shape, np.uint8), []
    for top in range(0, len(lightness), STRIP):
        curve, slope, angles = (each[1:-1] for each in _shape(padded[top : top + STRIP + 2]))
        # One side of an edge curves too, but there the picture is also sloping.
        ridge[top : top + STRIP], heading[top : top + STRIP] = curve - slope * 0.7, _heading(angles)
        grain.append(np.abs(curve[::4, ::4]))
    least = max(LEAST_RIDGE, ABOVE_GRAIN * float(np.median(np.vstack(grain))))
    headings = np.zeros(ridge.shape, np.uint16)
    reach = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * TOLERANCE + 1,) * 2)
    for each in range(HEADINGS):
        bits = sum(1 << (each + turn) % HEADINGS for turn in (-1, 0, 1))
        near = cv2.dilate(((ridge > least) & (heading == each)).astype(np.uint8), reach)
        headings |= near.astype(np.uint16) * np.uint16(bits)
    return _Ridges(ridge, least, headings)


def _shape(smooth: Floats) -> tuple[Floats, Floats, Floats]:
    """How sharply the picture curves down, as across a light line; its slope; and the angle of that line."""
    xx, yy, xy = (cv2.Sobel(smooth, cv2.CV_32F, *order, scale=-0.25) for order in ((2, 0), (0, 2), (1, 1)))
    curve = ((xx + yy) / 2 + np.hypot((xx - yy) / 2, xy)) * LINE_SIGMA**2
    slope = np.hypot(*(cv2.Sobel(smooth, cv2.CV_32F, *order, scale=0.125) for order in ((1, 0), (0, 1))))
    return curve, slope, np.arctan2(2 * xy, xx - yy) / 2 + math.pi / 2


def _heading(angles: Floats) -> NDArray[np.int16]:
    return np.asarray(np.rint(angles * (HEADINGS / math.pi)), np.int16) % np.int16(HEADINGS)


def _pairs(spots: Floats, side: int) -> Iterator[tuple[int, int]]:
    apart = np.linalg.norm(spots[:, None] - spots[None], axis=2)
    near = (apart.argsort(axis=1).argsort(axis=1) <= MOST_NEIGHBOURS) & (apart < side * LONGEST_ROUTE_SHARE)
    for one, other in np.argwhere(np.triu((near | near.T) & (apart > 3.5 * RADIUS))):
        yield int(one), int(other)


def _curves(start: Floats, end: Floats, bows: Floats, skews: Floats, steps: int) -> tuple[Floats, Floats]:
    """The points and angles of curves that swing `bows` pixels to one side, and `skews` in an S."""
    length = math.dist(start, end)
    along = (end - start) / length
    across = np.array([-along[1], along[0]])
    share = np.linspace(1.5 * RADIUS / length, 1 - 1.5 * RADIUS / length, steps)
    arch, lean = 4 * share * (1 - share), 2.6 * (1 - 2 * share)
    swing = arch * (bows[:, None] + skews[:, None] * lean)
    points = start + share[:, None] * (end - start) + swing[..., None] * across
    return points, np.arctan(np.gradient(swing, share * length, axis=1)) + math.atan2(along[1], along[0])


def _inked(ink: _Ridges, points: Floats, angles: Floats) -> NDArray[np.bool_]:
    height, width = ink.headings.shape
    xs, ys = (np.rint(points[..., axis]).astype(int).clip(0, most - 1) for axis, most in enumerate((width, height)))
    return np.asarray(ink.headings[ys, xs] >> _heading(angles) & 1, bool)


def _fit(ink: _Ridges, spots: Floats, one: int, other: int) -> _Fit | None:
    """The curve that best follows a line between two dots: a coarse search of arcs, then a fine one with skew."""
    start, end = spots[one], spots[other]
    length = math.dist(start, end)
    bows = np.arange(-WIDEST_BOW * length, WIDEST_BOW * length, 1.5 * TOLERANCE)
    rough = _inked(ink, *_curves(start, end, bows, bows * 0, 24)).mean(axis=1)
    if rough.max() < LEAST_ROUGH_INKED:
        return None
    nudges = np.linspace(-1, 1, 11) * max(4, length / 40)
    bows, skews = (grid.ravel() for grid in np.meshgrid(bows[rough.argmax()] + nudges, nudges))
    points, angles = _curves(start, end, bows, skews, int(length - 3 * RADIUS))
    inked = _inked(ink, points, angles)
    ridges = sample(ink.ridge, points[..., 0], points[..., 1])
    best = (inked.mean(axis=1) + (ridges > ink.least).mean(axis=1) / 4).argmax()
    others = np.delete(spots, [one, other], axis=0)
    if (
        inked[best].mean() < LEAST_INKED
        or (np.linalg.norm(points[best, ::3, None] - others, axis=2) < 1.5 * RADIUS).any()
    ):
        return None
    sideways = np.stack([-np.sin(angles[best]), np.cos(angles[best])], axis=1)
    band = points[best] + np.arange(-TOLERANCE, TOLERANCE + 1)[:, None, None] * sideways
    profile = sample(ink.ridge, band[..., 0], band[..., 1]).max(axis=0)
    strength = float(np.percentile(profile, 70))
    return _Fit(float(inked[best].mean()), strength, (one, other), _dashed(profile, strength), points[best])


def _dashed(profile: Floats, strength: float) -> bool:
    """Names break a solid line here and there, but only dashes break it all the way along."""
    drawn = profile > strength / 2
    breaks = np.flatnonzero(drawn[:-1] & ~drawn[1:])
    thirds = set(breaks * 3 // len(profile))
    return len(thirds) == 3 and len(breaks) >= len(profile) / (4 * RADIUS) and drawn.mean() < 0.8


def _drop_duplicate_fits(fits: list[_Fit], shape: tuple[int, ...]) -> Iterator[_Fit]:
    """Drop each fit that mostly overlaps a clearer one, or is far fainter than most."""
    taken = np.zeros(shape, np.uint8)
    faintest = 0.3 * float(np.median([fit.strength for fit in fits])) if fits else 0
    found = set()
    for fit in sorted(fits, key=lambda fit: -(fit.inked**3) * fit.strength):
        shared = (sample(taken, fit.points[None, :, 0], fit.points[None, :, 1]) > 0).mean()
        if fit.strength > faintest and shared < MOST_SHARED and (fit.ends, fit.dashed) not in found:
            cv2.polylines(taken, [np.rint(fit.points).astype(np.int32)], False, (255,), RADIUS + 3)
            found.add((fit.ends, fit.dashed))
            yield fit
