"""Evens out light that changes within a sticker's width, as at a shadow's edge or beside an LED.

The light is known in the paint all round the sticker. Beneath it, the light is interpolated along whichever
chords have the same light at both ends, which keeps a straight edge straight.
"""

from __future__ import annotations

import cv2
import numpy as np

from pi_app.vision.arrays import Array, brightness, length
from pi_app.vision.lighting import BLACK_LEVEL
from pi_app.vision.patches import CORE, DISTANCE, PLACES, each, pixel_numbers, pixels

RADIUS = 0.72
"""The chords end on this circle, which is just clear of a sticker's blurred edge."""
DIRECTIONS, STEPS_ROUND = 12, 72
BESIDE = (DISTANCE > 0.7) & (DISTANCE < 1.2)
SAME_LIGHT = 0.1
"""A chord whose ends differ by this much, as a logarithm, has an eighth of the weight of one whose ends agree."""
GLOW_WEIGHT = 3
"""It puts a glow on the scale of a gain's logarithm, for paint that reflects about a third of the light."""
FAINT_CHANNEL = 0.3
"""A channel that is below this share of a paint's brightness is too dark to show the light on it."""
GLOW_DIMMING = 0.7
"""A glow all round a sticker passes for stronger light, so one guess at the gain is this much lower."""
MOST_TINT = 1 / 1.5, 3
"""No channel's gain is believed beyond these multiples of the weakest clear one's."""

_CIRCLE = pixel_numbers(RADIUS * np.exp(2j * np.pi * np.arange(STEPS_ROUND) / STEPS_ROUND))
# For each direction and each pixel of the core: the steps of the circle where its chord ends, and how far along it is.
_HEADINGS = np.exp(1j * np.pi * np.arange(DIRECTIONS) / DIRECTIONS)[:, None]
_TURNED = PLACES[CORE] / _HEADINGS
_HALF = np.sqrt(RADIUS**2 - _TURNED.imag**2)
_START, _END = (
    np.rint(np.angle((way * _HALF + 1j * _TURNED.imag) * _HEADINGS) / (2 * np.pi) * STEPS_ROUND).astype(int)
    for way in (-1, 1)
)
_ALONG = ((_TURNED.real + _HALF) / (2 * _HALF)).astype(np.float32)
_CLOSENESS = (1 / (_HALF**2 - _TURNED.real**2)).astype(np.float32)


def relit_cores(seen: Array, bare: Array) -> Array:
    """The pixels of each patch's core, as they would be in the bare map's light."""
    seen_paint, bare_paint = (np.maximum(each(patches, _without_ink), 0) + BLACK_LEVEL for patches in (seen, bare))
    ratio = seen_paint / bare_paint
    clear = bare_paint > FAINT_CHANNEL * brightness(bare_paint)[..., None]
    least = np.where(clear, ratio, np.inf).min(axis=3, keepdims=True)
    tinted = np.clip(ratio, *(least * most for most in MOST_TINT))
    plain = np.minimum(tinted, np.median(least[:, BESIDE], axis=1)[:, None, None])
    # A shadow scales the light, and a glow adds to it. Only the ink can tell which: under a glow it grows pale.
    gains = np.stack([tinted, (tinted + plain) / 2, plain, GLOW_DIMMING * plain])
    ink_seen, ink_bare = (seen + BLACK_LEVEL - seen_paint)[:, BESIDE], (bare + BLACK_LEVEL - bare_paint)[:, BESIDE]
    misfit = np.abs(ink_seen - gains[:, :, BESIDE] * ink_bare) / np.sqrt(seen_paint[:, BESIDE] + 5 * BLACK_LEVEL)
    gain = gains[misfit.sum(axis=(2, 3)).argmin(axis=0), np.arange(len(bare))]
    light = np.concatenate([np.log(gain), GLOW_WEIGHT * (seen_paint - gain * bare_paint)], axis=3)
    light = np.stack([_across(patch.reshape(-1, 6)[_CIRCLE]) for patch in light])
    return np.asarray((pixels(seen, CORE) - light[..., 3:] / GLOW_WEIGHT) / np.exp(light[..., :3]))


def _across(circle: Array) -> Array:
    weights = _CLOSENESS / (length(circle[:, None] - circle)[_START, _END] + SAME_LIGHT) ** 3
    weights /= weights.sum(axis=0)
    ends = (1 - _ALONG, _START), (_ALONG, _END)
    return np.asarray(sum(np.einsum("dp,dpc->pc", weights * share, circle[end]) for share, end in ends))


def _without_ink(tall: Array) -> Array:
    return cv2.medianBlur(cv2.medianBlur(tall, 5), 5)
