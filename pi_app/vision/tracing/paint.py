"""Detects each dot's Magisterium from the colour of the paint around it."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from pi_app.vision.pictures import Picture
from pi_app.vision.tracing.dots import Floats, FoundDot, sample

# Paint is sampled between these many radii from a dot's centre.
NEAREST, FURTHEST = 1.4, 4.5
# Distances between colours, in Lab units with lightness played down, since the light is uneven.
LIGHTNESS_WEIGHT = 0.35
SAME_PAINT = 11
GREY_BELOW = 12
WIDEST_HUE_ERROR = math.radians(50)
LEAST_SHARE = 0.04
# Grey paint is darker than this, and bare paper lighter.
PAPER_ABOVE = 88 * LIGHTNESS_WEIGHT


def find_paints(picture: Picture, dots: Sequence[FoundDot], colours: Mapping[str, str]) -> list[str | None]:
    """For each dot, the name in `colours` ("#rrggbb") of the paint around it, or None if it is none of them."""
    if not dots or not colours:
        return [None] * len(dots)
    around = _surroundings(picture, dots)
    nominal = _lab(np.array([[list(bytes.fromhex(colour[1:]))[::-1] for colour in colours.values()]]) / 255)[0]
    paints = _paints_used(np.median(around, axis=1), dict(zip(colours, nominal, strict=True)))
    if not paints:
        return [None] * len(dots)
    # Sea, ink and lettering are near to no paint, so they have no vote, and a port takes its land's colour.
    distances = np.linalg.norm(around[:, :, None] - np.array(list(paints.values())), axis=3)
    votes = ((distances == distances.min(axis=2, keepdims=True)) & (distances < SAME_PAINT * 1.3)).mean(axis=1)
    return [list(paints)[shares.argmax()] if shares.max() > LEAST_SHARE else None for shares in votes]


def _lab(colours: Floats) -> Floats:
    lab = cv2.cvtColor(np.clip(colours, 0, 1).astype(np.float32), cv2.COLOR_BGR2Lab)
    return np.asarray(lab * np.array([LIGHTNESS_WEIGHT, 1, 1]), np.float32)


def _surroundings(picture: Picture, dots: Sequence[FoundDot]) -> Floats:
    """Colours round each dot, with the lamp's tint taken out by the whitest things in the picture."""
    radius = float(np.median([dot.radius for dot in dots]))
    angles, reaches = np.meshgrid(np.arange(32) * math.tau / 32, np.linspace(NEAREST, FURTHEST, 8) * radius)
    xs = np.array([[dot.x] for dot in dots]) + (reaches * np.cos(angles)).ravel()
    ys = np.array([[dot.y] for dot in dots]) + (reaches * np.sin(angles)).ravel()
    pixels = picture[::4, ::4].reshape(-1, 3)
    whiteness = pixels.min(axis=1)
    white = pixels[whiteness >= np.percentile(whiteness, 99.5)].mean(axis=0)
    return _lab(sample(picture, xs, ys) / np.maximum(white, 1))


def _paints_used(seen: Floats, nominal: Mapping[str, Floats]) -> dict[str, Floats]:
    """Real paint is never the nominal colour. The commonest colour of about the right hue is taken for it."""
    paints: dict[str, Floats] = {}
    while len(seen):
        alike = np.linalg.norm(seen[:, None] - seen[None], axis=2) < SAME_PAINT
        group = alike[alike.sum(axis=1).argmax()]
        colour, seen = np.median(seen[group], axis=0), seen[~group]
        error, name = min((_hue_error(colour, each), name) for name, each in nominal.items())
        if error < WIDEST_HUE_ERROR:
            paints.setdefault(name, colour)
    return paints


def _hue_error(one: Floats, other: Floats) -> float:
    greys = [math.hypot(*colour[1:]) < GREY_BELOW for colour in (one, other)]
    if any(greys):
        return 0 if all(greys) and (one[0] > PAPER_ABOVE) == (other[0] > PAPER_ABOVE) else math.pi
    return abs(math.remainder(math.atan2(one[2], one[1]) - math.atan2(other[2], other[1]), math.tau))
