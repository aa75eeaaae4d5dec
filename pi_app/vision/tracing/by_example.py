"""Finds the cities that look like one that the ref has tapped, whatever their symbol: a ring, a tower or a disc."""

from __future__ import annotations

import math

import cv2
import numpy as np

from pi_app.boards.folder import MOST_CITIES
from pi_app.vision.arrays import Array, blur, length, shrink, windows
from pi_app.vision.pictures import Picture
from pi_app.vision.tracing.dots import FoundDot, sample

SMALLEST_RADIUS, LARGEST_RADIUS_SHARE = 3.0, 1 / 40
RAYS = np.exp(2j * np.pi * np.arange(24) / 24)
OUTLINE_SHARE = 0.7
"""This much of a symbol's outline must show. Routes and names may hide the rest."""
OUTLINE_WIDTH = 0.28
"""Colours are compared this share of a radius inside and outside an outline."""
FAINTEST_OUTLINE = 8
"""In Lab units. Where nothing stands out this much, the tap was on bare paper."""
NEARLY_BEST = 0.9
"""A flat symbol's outline is as plain from a little off its middle, so the places this good are averaged."""
RADIUS, REACH = 6, 8
"""The picture is scaled until the symbol has this radius, and is compared out to that reach."""
COLOUR_SPREAD = 30
"""A symbol whose middle is this many Lab units from the example's is about a third as alike."""
LIGHTNESS_WEIGHT = 0.6
"""Light is uneven across a map, so lightness says less than hue."""
AVERAGED = 7
"""The median of this many best matches is the symbol without any one city's routes, name and paint."""
LEAST_LIKENESS, SURE_LIKENESS = 0.4, 0.7
"""Cities are told from the rest at the widest gap in likeness between these."""
_AWAY = np.hypot(*np.mgrid[-REACH : REACH + 1, -REACH : REACH + 1])


def find_alike(picture: Picture, x: float, y: float) -> list[FoundDot]:
    """The symbol at the tap and all like it, or nothing if there is no symbol there."""
    if (symbol := _symbol_at(picture, complex(x, y))) is None:
        return []
    middle, radius = symbol
    factor = radius / RADIUS
    sized = shrink(picture, factor) if factor > 1 else cv2.resize(picture, None, fx=1 / factor, fy=1 / factor)
    scale = np.divide(sized.shape[1::-1], picture.shape[1::-1])
    colours = _lab(cv2.copyMakeBorder(sized, REACH, REACH, REACH, REACH, cv2.BORDER_REPLICATE))
    edges = length(np.dstack([cv2.Sobel(blur(colours, 0.8), -1, *way) for way in ((1, 0), (0, 1))])) ** 0.5

    tapped = np.clip((np.array([(middle.real, middle.imag)]) + 0.5) * scale - 0.5, 0, np.array(sized.shape[1::-1]) - 1)
    places, likeness = _matches(colours, edges, tapped)
    examples = places[:AVERAGED][likeness[:AVERAGED] > SURE_LIKENESS]
    places, likeness = _matches(colours, edges, examples) if len(examples) else (places, likeness)

    bounded = np.minimum(np.concatenate([[SURE_LIKENESS], likeness, [LEAST_LIKENESS]]), SURE_LIKENESS)
    cities = (places[: np.argmin(np.diff(bounded))] + 0.5) / scale - 0.5
    if not (np.abs(cities @ (1, 1j) - middle) < 2 * radius).any():
        cities = np.vstack([cities, (middle.real, middle.imag)])
    return sorted(FoundDot(max(x, 0), max(y, 0), radius, False, 1, 1) for x, y in cities.tolist())


def _lab(picture: Array) -> Array:
    lab = cv2.cvtColor(picture.astype(np.float32) / 255, cv2.COLOR_BGR2Lab)
    return np.asarray(lab * np.array([LIGHTNESS_WEIGHT, 1, 1], np.float32))


def _symbol_at(picture: Picture, tap: complex) -> tuple[complex, float] | None:
    """The middle and the radius of the plainest closed outline that has the tap inside it."""
    best, symbol, radius = 0.0, None, SMALLEST_RADIUS
    steps = np.linspace(-1, 1, 15)
    offsets = (steps + 1j * steps[:, None])[np.hypot(steps, steps[:, None]) <= 1]
    while radius < max(picture.shape) * LARGEST_RADIUS_SHARE:
        middles = tap + radius * offsets
        rings = (middles[:, None] + reach * radius * RAYS for reach in (1 - OUTLINE_WIDTH, 1 + OUTLINE_WIDTH))
        inside, outside = (_lab(sample(picture, ring.real, ring.imag)) for ring in rings)
        # A symbol is much the same all round, unlike a ring that happens to cross several routes.
        own = np.median(inside, axis=1, keepdims=True)
        outlines = np.quantile(length(own - outside) - length(own - inside), 1 - OUTLINE_SHARE, axis=1)
        # Of the rings of one symbol, the outer has more to recognise it by.
        if outlines.max() > FAINTEST_OUTLINE and (score := outlines.max() * math.sqrt(radius)) > best:
            best, symbol = score, (complex(middles[outlines >= NEARLY_BEST * outlines.max()].mean()), radius)
        radius *= 1.1
    return symbol


def _matches(colours: Array, edges: Array, examples: Array) -> tuple[Array, Array]:
    """The places that are most like these in their edges and their colours, best first, and how alike they are."""
    outline, face = (np.median(windows(each, examples + REACH, REACH), axis=0) for each in (edges, colours))
    disc, core = ((reach >= _AWAY).astype(np.float32) for reach in (REACH, 0.75 * RADIUS))
    shape = np.nan_to_num(cv2.matchTemplate(edges, outline, cv2.TM_CCOEFF_NORMED, mask=disc), posinf=0, neginf=0)
    unlike = cv2.matchTemplate(colours, face, cv2.TM_SQDIFF, mask=core) / core.sum()
    likeness = np.where(shape <= 1.01, shape, 0) * np.exp(-unlike / COLOUR_SPREAD**2)
    peaks = (likeness > LEAST_LIKENESS) & (likeness == cv2.dilate(likeness, np.ones((4 * RADIUS + 1,) * 2, np.uint8)))
    best = np.argsort(-likeness[peaks])[:MOST_CITIES]
    return np.argwhere(peaks)[best, ::-1].astype(float), likeness[peaks][best]
