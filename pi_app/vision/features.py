"""The features that are measured at each city: whether something covers it, and that thing's colour and shape."""

from __future__ import annotations

from dataclasses import dataclass, fields

import cv2
import numpy as np

from pi_app.vision.arrays import Array, blur, brightness, length, tone
from pi_app.vision.bare_map import STICKER
from pi_app.vision.lighting import AROUND, DISTANCE, REACH, CityPatches, detail, each

CORE = 0.3
FURTHEST_OFF = 0.33
NOTICEABLE = 0.09
DOT = DISTANCE <= 0.2
UNDER_A_STICKER = DISTANCE <= 0.55
_RAYS = np.exp(2j * np.pi * np.arange(24) / 24)[:, None] * np.linspace(0.2, 0.95, 7) * STICKER
RAY_STEPS = (np.rint(_RAYS.imag) * len(DISTANCE) + np.rint(_RAYS.real)).astype(int)


@dataclass(frozen=True)
class CityFeatures:
    """One row for each city. No measure expects a round sticker, or a dot beneath it."""

    look: Array
    """The tones of blue, green and red, and the gap between dark and pale that marks foil or a pattern."""
    cover: Array
    """Several signs that the bare map is covered, each from 0 to about 1."""
    overflow: Array
    """How much of the same thing lies further out than a sticker reaches, as a coin or a finger does."""
    joined: Array
    """Whether the same thing runs from the city to well outside it, with no sticker's edge on the way."""
    ink: Array
    """How much of the ink just beyond a sticker's reach can still be seen."""
    murk: Array
    """How far the paint round the city is from its true colour, and so how far the look may be."""
    dazzled: Array
    """Whether glare has drowned the city."""
    middle: Array
    """The pixel of the close-up that the sticker is centred on."""
    uneven: Array
    """How much of the paint right beside the sticker is not as it should be."""

    def with_rows(self, cities: Array, other: CityFeatures, chosen: Array) -> CityFeatures:
        """These marks, but for the `chosen` rows of `other`, whose rows are those of `cities`."""
        merged = {field.name: getattr(self, field.name).copy() for field in fields(self)}
        for name, rows in merged.items():
            rows[cities[chosen]] = getattr(other, name)[chosen]
        return CityFeatures(**merged)


def measure(close_ups: CityPatches) -> CityFeatures:
    seen, bare = (each(tone(light), lambda tall: blur(tall, 0.6)) for light in (close_ups.seen, close_ups.bare))
    apart = length(seen - bare)
    noticeable = max(NOTICEABLE, 4 * float(np.quantile(apart[::4, AROUND], 0.25)))
    changed = _soft_step(apart, noticeable)
    foreign = _soft_step(_beyond_neighbours(seen, bare), noticeable)
    ring = _Rings(changed)
    look = _look(ring(seen, 0, CORE))
    ink_seen, ink_bare = detail(close_ups.seen), detail(close_ups.bare)

    # Colour lost in the very middle, then across the sticker and at its rim; change beyond it; and ink lost or gained.
    cover = [
        changed[:, DOT].mean(axis=1),
        np.minimum(3 * length(np.median(seen[:, DOT] - bare[:, DOT], axis=1)), 1),
        ring(changed, 0, 0.5).mean(axis=1),
        ring(changed, 0.35, 0.5).mean(axis=1),
        ring(changed, 0.65, 0.9).mean(axis=1),
        foreign[:, UNDER_A_STICKER].mean(axis=1),
        *(_unlikeness(ink_seen[:, part], ink_bare[:, part]) for part in (UNDER_A_STICKER, DISTANCE <= 0.35)),
        np.minimum(15 * (ink_seen - ink_bare)[:, DISTANCE <= CORE].std(axis=1), 1),
    ]
    beyond = (0.62, 0.8)
    like_core = length(ring(seen, *beyond) - look[:, None, :3]) < 0.8 * ring(apart, *beyond)
    left, drawn = ring(ink_seen, 0.6, 1.0), ring(ink_bare, 0.6, 1.0)
    clipped = ring(close_ups.burnt, 0, CORE).any(axis=2).mean(axis=1)
    return CityFeatures(
        look=look,
        cover=np.column_stack(cover),
        overflow=(like_core * ring(foreign, *beyond)).mean(axis=1),
        joined=_joined(ring.rays(seen), ring.rays(bare), noticeable),
        ink=((left * drawn).sum(axis=1) + 0.01) / ((drawn * drawn).sum(axis=1) + 0.01),
        murk=np.quantile(ring(apart, 0.62, 1.0), 0.25, axis=1)
        + 0.06 * clipped
        + 0.2 * np.maximum(0.95 - close_ups.contrast, 0),
        middle=ring.middles,
        uneven=ring(changed, *beyond).mean(axis=1),
        dazzled=(close_ups.contrast < 0.6) | (ring(close_ups.burnt, *beyond).all(axis=2).mean(axis=1) > 0.5),
    )


class _Rings:
    """Pixels by their distance from where each sticker is really stuck: where a sticker's worth has changed most."""

    def __init__(self, changed: Array) -> None:
        reach = slice(REACH - STICKER // 2, REACH + STICKER // 2 + 1)
        disc = (DISTANCE[reach, reach] <= 0.5).astype(np.float32)
        # A sticker covers the middle of its city, even where it matches what was there.
        share = each(np.maximum(changed, DISTANCE <= CORE), lambda tall: cv2.filter2D(tall, -1, disc / disc.sum()))
        near = DISTANCE <= FURTHEST_OFF
        best = (share[:, near] - DISTANCE[near] ** 2).argmax(axis=1)
        self.middles = np.flatnonzero(near)[best]
        self._middles = self.middles + DISTANCE.size * np.arange(len(changed))

    def __call__(self, close_ups: Array, inner: float, outer: float) -> Array:
        steps = np.flatnonzero((inner <= DISTANCE) & (outer >= DISTANCE)) - DISTANCE.size // 2
        return self._take(close_ups, steps)

    def rays(self, close_ups: Array) -> Array:
        return self._take(close_ups, RAY_STEPS)

    def _take(self, close_ups: Array, steps: Array) -> Array:
        return np.asarray(close_ups.reshape(-1, *close_ups.shape[3:]).take(np.add.outer(self._middles, steps), axis=0))


def _look(core: Array) -> Array:
    """The very darkest and palest pixels are left out: they may be the edge of a sticker beneath."""
    ranked = np.take_along_axis(core, np.argsort(brightness(core), axis=1)[..., None], axis=1)
    tenth = core.shape[1] // 10 + 1
    dark, pale = np.median(ranked[:, tenth : 4 * tenth], axis=1), np.median(ranked[:, -4 * tenth : -tenth], axis=1)
    return np.column_stack([(dark + pale) / 2, brightness(ranked[:, -tenth - 1] - ranked[:, tenth])])


def _joined(seen: Array, bare: Array, noticeable: float) -> Array:
    """A fingertip is a sticker's size and nearly a sticker's colour. Only the rest of the finger gives it away."""
    colour, apart = seen.mean(axis=2, keepdims=True), length(seen - bare)[..., -3:].min(axis=2)
    unbroken = (apart > noticeable) & (length(seen - colour).max(axis=2) < 0.3 * apart + 0.02)
    return np.asarray((unbroken & np.roll(unbroken, 1, axis=1)).any(axis=1))


def _beyond_neighbours(seen: Array, bare: Array) -> Array:
    """A difference that being a pixel out of place would not explain."""
    square = np.ones((3, 3), np.uint8)
    least, most = each(bare, lambda tall: cv2.erode(tall, square)), each(bare, lambda tall: cv2.dilate(tall, square))
    return length(seen - np.minimum(np.maximum(seen, least), most))


def _unlikeness(one: Array, other: Array) -> Array:
    correlation = (one * other).sum(axis=1) / (length(one) * length(other) + 1e-3)
    return np.asarray(np.sqrt(np.clip(1 - correlation, 0, 1)))


def _soft_step(amount: Array, halfway: float) -> Array:
    steep = np.square(np.square(amount / halfway))
    return np.asarray(steep / (1 + steep))
