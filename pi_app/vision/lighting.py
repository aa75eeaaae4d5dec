"""Corrects a frame for uneven light, by comparing its paint with the bare map's.

It works from the widest cause to the narrowest: the camera and the lamp's colour, then shadows, then
the glare and the tint at each sticker.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from pi_app.vision.arrays import Array, blur, brightness, length, linear, shrink, tone
from pi_app.vision.bare_map import STICKER, BareMap
from pi_app.vision.patches import AROUND, cut, each, pixels
from pi_app.vision.pictures import Picture

SOFTNESSES = (0, 0.55, 0.8, 1.1, 1.5)
"""The blurs, in pixels, that are tried on the bare map to match a frame's focus."""
SHADOW_WINDOW = STICKER + 1
"""At half size this is two stickers wide, so that a median over it passes over any one sticker."""
LEVELS_A_STOP = 24
BURNT, DARKEST_LEVEL = 248, 36
"""Beyond these levels of 255, a camera's pixels say little about colour."""
MOST_BURNT_SHARE = 0.4
"""With more of the paint burnt out than this, white and every pale colour look the same."""
BURNT_LIGHT = 0.95
PALEST_TENTH = 0.9
"""A frame is dark only if even this quantile of its paint is, since much of a map may be dark paint."""
SHARPEST_FIFTH = 0.8
"""Focus is judged at this quantile of the cities, so that those under hands and stickers do not count."""
MOST_COLOUR_CONDITION = 20
"""Undoing a colour matrix that is nearer to singular would multiply the noise more than this."""
BLACK_LEVEL = 0.004
"""Added to both sides of a ratio of light, so that noise in black ink does not sway it."""
SAME_TINT = 0.09
"""Paint that is within this many tones of the bare map's, once its brightness is matched, is still paint."""
NOISY_TINT = 2.5
"""In a noisy frame, so is paint within this many times the median difference."""
PAINT_REACH = 3.5
"""In stickers from a city. The table round the map may have changed, so the light is judged only this far out."""
WHOLLY = 0.9
"""A pixel of a shrunken mask counts if this much of it was inside."""
SOME_CITIES = 40
"""About this many are enough to judge a frame's focus and exposure."""
FEWEST_PAINT_SAMPLES = 20
LEAN_TO_UNMIXED, LEAN_TO_WIDER = 0.001, 0.03
"""The weights of the guesses that stand in where the paint says nothing: of the colour matrix, and of the shade."""
# Each robust fit is repeated with a narrower idea of which errors are outliers.
COLOUR_TOLERANCES, GAIN_TOLERANCES = (0.15, 0.08, 0.05, 0.04), (0.15, 0.08, 0.05)
RING_WEIGHT = 3000
"""The precision of a whole ring of paint. Neighbouring pixels share their errors, so it does not grow with them."""
NEGATIVE_VEIL = 0.003
"""How far a veil is expected to stray below nothing."""
DARKEST_PAINT, LEAST_GAIN = 0.03, 0.05
"""Floors that keep black ink from outweighing the paint, and a deep shadow from multiplying the noise."""

# How far the gain and the veil at a city are expected to stray: in all channels together, and in each apart.
# A shadow is often lit by the sky or by canvas, and so is strongly tinted.
_SPREADS = ((0.4, 0.15), (0.06, 0.012))
_PRIOR = np.zeros((6, 6))
for _at, (_together, _apart) in zip((0, 3), _SPREADS, strict=True):
    _PRIOR[_at : _at + 3, _at : _at + 3] = np.linalg.inv(_together**2 + _apart**2 * np.eye(3))
_UNCHANGED = np.array([1, 1, 1, 0, 0, 0])


Unfit = Literal["dark", "bright", "colour"]
"""Why no colour in a frame can be trusted."""


@dataclass(frozen=True)
class CorrectedFrame:
    """A flattened frame in the bare map's colours, and the `bare` map in the frame's focus. White paper is 1.

    `shade` is how much light falls on each place, at half size.
    """

    light: Array
    shade: Array
    bare: Array
    unfit: Unfit | None

    def patches(self, middles: Array) -> tuple[Array, Array]:
        """The patch round each point as it is seen, in the light of its middle, and as it is when bare."""
        columns, rows = (middles // 2).astype(int).T
        return cut(self.light, middles) / self.shade[rows, columns, None, None, None], cut(self.bare, middles)


class LightCorrector:
    def __init__(self, bare: BareMap) -> None:
        self._some_cities = bare.centres[:: len(bare.names) // SOME_CITIES + 1]
        self._light = linear(bare.picture) / bare.white
        self._half = shrink(self._light, 2)
        self._pictured = shrink(bare.pictured.astype(np.float32), 2) > WHOLLY
        self._by_cities = shrink((bare.pictured & bare.near_cities(PAINT_REACH)).astype(np.float32), 8) > WHOLLY
        self._inks = {softness: self._ink(blur(self._light, softness)) for softness in SOFTNESSES}

    def correct(self, flat: Picture) -> CorrectedFrame:
        light = linear(flat)
        camera = self._colour_matrix(shrink(shrink(light, 2), 4))
        light = cv2.transform(light, np.linalg.inv(camera).T)
        unfit = _unfit(camera, pixels(cut(flat, self._some_cities), AROUND, 8))
        return CorrectedFrame(light, self._shade(shrink(light, 2)), blur(self._light, self._softness(light)), unfit)

    def _colour_matrix(self, seen: Array) -> Array:
        """The matrix that turns the bare map's colours into this frame's. `seen` is at an eighth of its size."""
        bare = shrink(self._half, 4)
        usable = self._by_cities & (seen.max(axis=2) < BURNT_LIGHT) & (seen.max(axis=2) > BLACK_LEVEL / 2)
        if usable.sum() < FEWEST_PAINT_SAMPLES:
            return np.eye(3)
        matrix = np.diag(np.median((seen[usable] + BLACK_LEVEL) / (bare[usable] + BLACK_LEVEL), axis=0))
        for tolerance in COLOUR_TOLERANCES:
            ratio = (brightness(seen) + BLACK_LEVEL) / (np.maximum(brightness(bare @ matrix), 0) + BLACK_LEVEL)
            source, target = bare[usable], (seen / _median(ratio, 13)[..., None])[usable]
            size = length(target) + 0.1 * matrix.trace() / 3
            trust = 1 / (1 + (length(source @ matrix - target) / size / tolerance) ** 2) ** 2 / size**2
            # A map of few colours cannot show how the channels mix, so lean towards no mixing.
            normal = (source.T * trust) @ source
            lean = LEAN_TO_UNMIXED * normal.trace() * np.eye(3)
            unmixed = np.diag((trust @ target) / (trust @ source))
            matrix = np.linalg.solve(normal + lean, (source.T * trust) @ target + lean @ unmixed)
        return np.asarray(matrix + 1e-5 * np.eye(3))

    def _shade(self, half: Array) -> Array:
        """How much light falls on each place. A median keeps a shadow's edge, and passes over small things."""
        ratio = (np.maximum(brightness(half), 0) + BLACK_LEVEL) / (brightness(self._half) + BLACK_LEVEL)
        tinted = length(tone(half / ratio[..., None]) - tone(self._half))
        most_tinted = max(SAME_TINT, NOISY_TINT * np.median(tinted[::4, ::4]))
        paint = (self._pictured & (tinted < most_tinted)).astype(np.float32)
        # Whatever is not paint takes the light of the paint nearest to it.
        level, filled = np.log(ratio), np.log(_median(ratio, 2 * SHADOW_WINDOW + 1))
        for side in (SHADOW_WINDOW, SHADOW_WINDOW // 2 - 1):
            weight = cv2.blur(paint, (side, side)) + LEAN_TO_WIDER
            filled = (cv2.blur(level * paint, (side, side)) + LEAN_TO_WIDER * filled) / weight
        return _median(np.exp(np.where(paint, level, filled)), SHADOW_WINDOW)

    def _softness(self, light: Array) -> float:
        """How much blur makes the bare map's ink as soft as the frame's."""
        ink = self._ink(light)

        def likeness(softness: float) -> float:
            bare = self._inks[softness]
            return float(np.quantile((ink * bare).sum(axis=1) / (length(ink) * length(bare) + 1e-6), SHARPEST_FIFTH))

        return max(SOFTNESSES, key=likeness)

    def _ink(self, light: Array) -> Array:
        """The lines and edges round some of the cities, with anything smooth taken away."""
        levels = tone(brightness(cut(light, self._some_cities)))
        return pixels(each(levels, lambda tall: blur(tall, 0.6) - cv2.blur(tall, (7, 7))), AROUND)


def _unfit(camera: Array, paint: Array) -> Unfit | None:
    levels = paint.max(axis=2)
    if np.quantile(levels, PALEST_TENTH) < DARKEST_LEVEL:
        return "dark"
    if (levels > BURNT).mean() > MOST_BURNT_SHARE:
        return "bright"
    return "colour" if np.linalg.cond(camera) > MOST_COLOUR_CONDITION else None


def _median(ratio: Array, window: int) -> Array:
    middle = float(np.median(ratio[::4, ::4]))
    levels = np.clip(np.log2(np.maximum(ratio / middle, 1e-3)) * LEVELS_A_STOP + 128.5, 0, 255).astype(np.uint8)
    ratios = (middle * 2 ** ((np.arange(256) - 128) / LEVELS_A_STOP)).astype(np.float32)
    return cv2.LUT(cv2.medianBlur(levels, window), ratios)


def gain_and_veil(seen: Array, bare: Array) -> tuple[Array, Array]:
    """For each city, seen = gain × bare + veil in the paint round it. Ink is what tells glare from a brighter lamp."""
    fit = np.tile(_UNCHANGED, (len(seen), 1)).astype(np.float32)
    channels, seen_tone = np.arange(3), tone(seen)
    for tolerance in GAIN_TOLERANCES:
        error = length(seen_tone - tone(fit[:, None, :3] * bare + fit[:, None, 3:]))
        trust = 1 / (1 + (error / tolerance) ** 2) ** 2
        weight = trust[..., None] / (bare + DARKEST_PAINT) * (RING_WEIGHT / seen.shape[1])
        normal, ones = np.zeros((len(seen), 6, 6)), np.ones(seen.shape[1], np.float32)
        weighted = weight * bare
        normal[:, channels, channels] = ones @ (weighted * bare)
        normal[:, channels, channels + 3] = normal[:, channels + 3, channels] = ones @ weighted
        normal[:, channels + 3, channels + 3] = ones @ weight
        target = np.hstack([ones @ (weighted * seen), ones @ (weight * seen)]) + _PRIOR @ _UNCHANGED
        fit = np.linalg.solve(normal + _PRIOR, target[..., None])[..., 0]
        # Glare adds light, so a veil below nothing is far more likely to be a tinted shadow.
        normal[fit[:, 3:].sum(axis=1) < 0, 3:, 3:] += 1 / NEGATIVE_VEIL**2 / 9
        fit = np.linalg.solve(normal + _PRIOR, target[..., None])[..., 0].astype(np.float32)
    return np.maximum(fit[:, :3], LEAST_GAIN), fit[:, 3:]
