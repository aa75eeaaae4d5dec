"""Corrects a frame for uneven light, by comparing its paint with the bare map's.

It works from the widest cause to the narrowest: the camera and the lamp's colour, then shadows, then
the glare and the tint at each city.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from pi_app.vision.arrays import Array, blur, brightness, length, linear, shrink, stretch, tone, windows
from pi_app.vision.bare_map import STICKER, BareMap
from pi_app.vision.pictures import Picture

REACH = 22
DISTANCE = np.hypot(*np.mgrid[-REACH : REACH + 1, -REACH : REACH + 1]) / STICKER
"""How far each pixel of a city's close-up is from the city, in stickers' diameters."""
AROUND = (DISTANCE > 0.65) & (DISTANCE < 1.35)
SOFTNESSES = (0, 0.55, 0.8, 1.1, 1.5)
SHADOW_WINDOW = 17
LEVELS_A_STOP = 24
BURNT = 248
NEGATIVE_VEIL = 0.003

# How far the gain and the veil at a city are expected to stray: in all channels together, and in each apart.
_SPREADS = ((0.4, 0.05), (0.06, 0.012))
_PRIOR = np.zeros((6, 6))
for _at, (_together, _apart) in zip((0, 3), _SPREADS, strict=True):
    _PRIOR[_at : _at + 3, _at : _at + 3] = np.linalg.inv(_together**2 + _apart**2 * np.eye(3))
_UNCHANGED = np.array([1, 1, 1, 0, 0, 0])


Unfit = Literal["dark", "bright", "colour"]
"""Why no colour in a frame can be trusted."""


@dataclass(frozen=True)
class CityPatches:
    """Each city as it is `seen` and as it is when `bare`, in the same light, where white paper is 1.

    `contrast` is the share that glare has left of it, `burnt` marks channels that are too bright to
    measure, and `unlit` still has its shadows.
    """

    seen: Array
    bare: Array
    contrast: Array
    burnt: Array
    unlit: Array
    unfit: Unfit | None = None

    def relit(self, cities: Array, seen: Array) -> CityPatches:
        return CityPatches(seen, self.bare[cities], self.contrast[cities], self.burnt[cities], self.unlit[cities])


class LightCorrector:
    def __init__(self, bare: BareMap) -> None:
        self._centres = bare.centres
        light = linear(bare.picture) / bare.white
        self._half = shrink(light, 2)
        self._open = shrink((bare.pictured & ~bare.near_cities(0.6)).astype(np.float32), 2) > 0.9
        self._nearby = shrink(bare.near_cities(3.5).astype(np.float32), 2) > 0.5
        self._softened = {softness: windows(blur(light, softness), bare.centres, REACH) for softness in SOFTNESSES}
        self._some = slice(None, None, len(bare.names) // 40 + 1)
        self._inks = {softness: detail(each[self._some])[:, AROUND] for softness, each in self._softened.items()}

    def close_ups(self, flat: Picture) -> CityPatches:
        light = linear(flat)
        half = shrink(light, 2)
        camera = self._camera(half)
        unmix = np.linalg.inv(camera).T
        shade = stretch(self._shade(cv2.transform(half, unmix)), flat)
        unlit = each(windows(light, self._centres, REACH), lambda tall: cv2.transform(tall, unmix))
        seen = unlit / windows(shade, self._centres, REACH)[..., None]
        bare = self._softened[self._softness(seen)]
        gain, veil = _gain_and_veil(_some_around(seen), _some_around(bare))
        levels = windows(flat, self._centres, REACH)
        seen = (seen - veil[:, None, None]) / gain[:, None, None]
        paint = brightness(_some_around(bare)).mean(axis=1) * brightness(gain)
        contrast = paint / np.maximum(paint + brightness(veil), 1e-3)
        return CityPatches(seen, bare, contrast, levels > BURNT, unlit, _unfit(camera, _some_around(levels)))

    def _camera(self, half: Array) -> Array:
        """The matrix that turns the bare map's colours into this frame's."""
        seen, bare = shrink(half, 4), shrink(self._half, 4)
        usable = shrink((self._open & self._nearby).astype(np.float32), 4) > 0.9
        usable &= (seen.max(axis=2) < 0.95) & (seen.max(axis=2) > 0.002)
        if usable.sum() < 20:
            return np.eye(3)
        matrix = np.diag(np.median((seen[usable] + 0.002) / (bare[usable] + 0.01), axis=0))
        for tolerance in (0.15, 0.08, 0.05, 0.04):
            ratio = (brightness(seen) + 0.002) / (brightness(bare @ matrix) + 0.002)
            source, target = bare[usable], (seen / _median(ratio, 13)[..., None])[usable]
            size = length(target) + 0.1 * matrix.trace() / 3
            trust = 1 / (1 + (length(source @ matrix - target) / size / tolerance) ** 2) ** 2 / size**2
            # A map of few colours cannot show how the channels mix, so lean towards no mixing.
            normal = (source.T * trust) @ source
            lean = 0.001 * normal.trace() * np.eye(3)
            unmixed = np.diag((trust @ target) / (trust @ source))
            matrix = np.linalg.solve(normal + lean, (source.T * trust) @ target + lean @ unmixed)
        return np.asarray(matrix + 1e-5 * np.eye(3))

    def _shade(self, half: Array) -> Array:
        """How much light falls on each place. A median keeps a shadow's edge, and passes over small things."""
        ratio = (np.maximum(brightness(half), 0) + 0.004) / (brightness(self._half) + 0.004)
        tinted = length(tone(half / ratio[..., None]) - tone(self._half))
        paint = (self._open & (tinted < max(0.09, 2.5 * np.median(tinted[::4, ::4])))).astype(np.float32)
        level, filled = np.log(ratio), np.log(_median(ratio, 2 * SHADOW_WINDOW + 1))
        for side in (17, 7):
            weight = cv2.blur(paint, (side, side)) + 0.03
            filled = (cv2.blur(level * paint, (side, side)) + 0.03 * filled) / weight
        return _median(np.exp(np.where(paint, level, filled)), SHADOW_WINDOW)

    def _softness(self, seen: Array) -> float:
        """How much blur makes the bare map's ink as soft as the frame's."""
        ink = detail(seen[self._some])[:, AROUND]

        def likeness(softness: float) -> float:
            bare = self._inks[softness]
            return float(np.quantile((ink * bare).sum(axis=1) / (length(ink) * length(bare) + 1e-6), 0.8))

        return max(SOFTNESSES, key=likeness)


def each(close_ups: Array, effect: Callable[[Array], Array]) -> Array:
    """Filter all the close-ups at once, as one tall picture. Only their outermost rows bleed together."""
    return effect(close_ups.reshape(-1, *close_ups.shape[2:])).reshape(close_ups.shape)


def detail(close_ups: Array) -> Array:
    """Ink and edges, with anything smooth taken away."""
    return each(tone(brightness(close_ups)), lambda tall: blur(tall, 0.6) - cv2.blur(tall, (7, 7)))


def _unfit(camera: Array, paint: Array) -> Unfit | None:
    levels = paint[:, ::8].max(axis=2)
    if np.quantile(levels, 0.9) < 36:
        return "dark"
    if (levels > BURNT).mean() > 0.4:
        return "bright"
    return "colour" if np.linalg.cond(camera) > 20 else None


def _some_around(close_ups: Array) -> Array:
    return close_ups.reshape(len(close_ups), -1, 3).take(np.flatnonzero(AROUND)[::2], axis=1)


def _median(ratio: Array, window: int) -> Array:
    middle = float(np.median(ratio[::4, ::4]))
    levels = np.clip(np.log2(np.maximum(ratio / middle, 1e-3)) * LEVELS_A_STOP + 128.5, 0, 255).astype(np.uint8)
    ratios = (middle * 2 ** ((np.arange(256) - 128) / LEVELS_A_STOP)).astype(np.float32)
    return cv2.LUT(cv2.medianBlur(levels, window), ratios)


def _gain_and_veil(seen: Array, bare: Array) -> tuple[Array, Array]:
    """For each city, seen = gain × bare + veil in the paint round it. Ink is what tells glare from a brighter lamp."""
    fit = np.tile(_UNCHANGED, (len(seen), 1)).astype(np.float32)
    channels, seen_tone = np.arange(3), tone(seen)
    for tolerance in (0.15, 0.08, 0.05):
        error = length(seen_tone - tone(fit[:, None, :3] * bare + fit[:, None, 3:]))
        trust = 1 / (1 + (error / tolerance) ** 2) ** 2
        # Neighbouring pixels share their errors, so the whole ring counts as only a few measurements.
        weight = trust[..., None] / (bare + 0.03) * (3000 / seen.shape[1])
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
    return np.maximum(fit[:, :3], 0.05), fit[:, 3:]
