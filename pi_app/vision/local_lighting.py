"""Measures a city again where the light changes within a sticker's width, as at a shadow's edge or over an LED.

The light is known in the paint all round the sticker. Beneath it, the light is interpolated along whichever
chords have the same light at both ends, which keeps a straight edge straight.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from pi_app.vision.arrays import Array, blur, brightness, length
from pi_app.vision.bare_map import STICKER
from pi_app.vision.features import CityFeatures, measure
from pi_app.vision.lighting import DISTANCE, REACH, CityPatches, each

DIRECTIONS = 12
STEPS_ROUND = 72
DIM = 0.004


class _Chords:
    """For each pixel inside a circle and each direction, the two steps of the circle where its chord ends."""

    def __init__(self, stickers: float) -> None:
        radius, inside = stickers * STICKER, stickers > DISTANCE
        self.inside = np.flatnonzero(inside) - DISTANCE.size // 2
        turn = np.exp(2j * np.pi * np.arange(STEPS_ROUND) / STEPS_ROUND) * radius
        self.circle = (np.rint(turn.imag) * len(DISTANCE) + np.rint(turn.real)).astype(int)
        rows, columns = np.nonzero(inside)
        heading = np.exp(1j * np.pi * np.arange(DIRECTIONS) / DIRECTIONS)[:, None]
        turned = (columns - REACH + 1j * (rows - REACH)) / heading
        half = np.sqrt(radius**2 - turned.imag**2)
        ends = (np.angle((way * half + 1j * turned.imag) * heading) / (2 * np.pi) for way in (-1, 1))
        self.start, self.end = (np.rint(end * STEPS_ROUND).astype(int) % STEPS_ROUND for end in ends)
        self.along = ((turned.real + half) / (2 * half)).astype(np.float32)
        self.closeness = (1 / (half**2 - turned.real**2 + 4)).astype(np.float32)

    def carry(self, light: Array, middle: int) -> Array:
        pixels = light.reshape(DISTANCE.size, -1).copy()
        circle = pixels[middle + self.circle]
        mismatch = length(circle[:, None] - circle)[self.start, self.end]
        weight = self.closeness / (mismatch + 0.1) ** 3
        weight /= weight.sum(axis=0)
        pixels[middle + self.inside] = sum(
            np.einsum("dp,dpc->pc", weight * share, circle[end])
            for share, end in ((1 - self.along, self.start), (self.along, self.end))
        )
        return pixels.reshape(light.shape)


WIDE, CLOSE = _Chords(0.95), _Chords(0.72)
BEYOND = (DISTANCE > 0.7) & (DISTANCE < 1.2)


def look_again(close_ups: CityPatches, marks: CityFeatures, among: Array) -> CityFeatures:
    """The marks, measured afresh wherever it is light, and not a thing, that makes the paint by a sticker uneven."""
    cities = np.flatnonzero(((marks.uneven > 0.2) | marks.joined) & (marks.ink > 0.35) & ~marks.dazzled & among)
    if not len(cities):
        return marks
    unlit, bare = close_ups.unlit[cities], close_ups.bare[cities]
    outline, straightness = _outline(unlit, bare, close_ups.burnt[cities], marks.middle[cities])
    thing = ((marks.overflow[cities] > 0.2) & (outline > 0.75)) | ((marks.uneven[cities] > 0.33) & (outline > 1.75))
    wide = measure(close_ups.relit(cities, _relight(unlit, bare)))
    close = measure(close_ups.relit(cities, _relight(unlit, bare, wide.middle)))
    # A hard shadow has an outline too, but a straight one, with all the ink still there beneath it.
    thing &= (straightness < 0.7) | (close.ink < 0.95)
    thing |= marks.joined[cities] & (outline > 0.5)
    again = replace(
        close,
        joined=wide.joined,
        # The close circle would take a coin's rim for light, and so only the wide one can see a coin.
        overflow=np.maximum(np.maximum(wide.overflow, close.overflow), thing),
        murk=close.murk + 0.02 + length(close.look[:, :3] - marks.look[cities, :3]) / 4,
    )
    return marks.with_rows(cities, again, thing | (again.ink > 0.7))


def _outline(unlit: Array, bare: Array, burnt: Array, middles: Array) -> tuple[Array, Array]:
    """How much sharp edge lies beyond each sticker, in stickers' widths, and how straight it is. Light is soft."""
    level = np.median(brightness(unlit[:, BEYOND]) / (brightness(bare[:, BEYOND]) + DIM), axis=1)
    seen = np.maximum(unlit / np.maximum(level, DIM)[:, None, None, None], 0)
    drawn = np.log(bare + 0.06)
    change = each(np.log(seen + 0.06) - drawn, lambda tall: cv2.medianBlur(tall, 3))
    fine, coarse = (_slope(each(change, partial(blur, sigma=sigma))) for sigma in (0.6, 2.2))
    sharpness = fine - 1.3 * coarse - 0.3 * _widen(_slope(drawn), 3)
    noise = np.quantile(fine[:, BEYOND], 0.25, axis=1)[:, None, None]
    # An LED's own body is sharp too.
    leds = _widen(np.asarray((burnt | (seen > 1.3)).any(axis=3), np.uint8), 7) > 0
    rows, columns = (np.arange(len(DISTANCE)) - at[:, None] for at in np.divmod(middles, len(DISTANCE)))
    away = np.hypot(rows[:, :, None], columns[:, None]) / STICKER
    edge = (sharpness > np.maximum(0.05, 2 * noise)) & ~leds & (away > 0.7) & (away < 1.3) & (DISTANCE < 1.3)
    down, across = np.gradient(brightness(change), axis=(1, 2))
    facing = edge * (across + 1j * down) ** 2
    return edge.sum(axis=(1, 2)) / STICKER, abs(facing.sum(axis=(1, 2))) / (abs(facing).sum(axis=(1, 2)) + 1e-6)


def _slope(close_ups: Array) -> Array:
    across, down = (each(close_ups, partial(cv2.Sobel, ddepth=-1, dx=dx, dy=1 - dx, ksize=1)) for dx in (1, 0))
    return np.asarray(np.hypot(length(across), length(down)) / 2)


def _widen(close_ups: Array, side: int) -> Array:
    return each(close_ups, lambda tall: cv2.dilate(tall, np.ones((side, side), np.uint8)))


def _relight(unlit: Array, bare: Array, middles: Array | None = None) -> Array:
    """The close-ups in the bare map's light. `middles` are the stickers' own, if a look before has found them."""
    seen_paint, bare_paint = (np.maximum(each(close_ups, _without_ink), 0) + DIM for close_ups in (unlit, bare))
    chords, middles = (WIDE, np.full(len(bare), DISTANCE.size // 2)) if middles is None else (CLOSE, middles)
    ratio = seen_paint / bare_paint
    least = np.where(bare_paint > 0.3 * brightness(bare_paint)[..., None], ratio, np.inf).min(axis=3, keepdims=True)
    tinted = np.clip(ratio, least / 1.5, least * 3)
    plain = np.minimum(tinted, np.maximum(np.median(least[:, BEYOND], axis=1)[:, None, None], 1e-3))
    # A shadow scales the light, and a glow adds to it. Only the ink can tell which: under a glow it grows pale.
    gains = np.stack([tinted, (tinted + plain) / 2, plain, 0.7 * plain])
    ink_seen, ink_bare = (unlit + DIM - seen_paint)[:, BEYOND], (bare + DIM - bare_paint)[:, BEYOND]
    misfit = np.abs(ink_seen - gains[:, :, BEYOND] * ink_bare) / np.sqrt(seen_paint[:, BEYOND] + 0.02)
    gain = gains[misfit.sum(axis=(2, 3)).argmin(axis=0), np.arange(len(bare))]
    light = np.concatenate([np.log(gain), 3 * (seen_paint - gain * bare_paint)], axis=3)
    light = np.stack([chords.carry(*city) for city in zip(light, middles, strict=True)])
    return np.asarray((unlit - light[..., 3:] / 3) / np.exp(light[..., :3]))


def _without_ink(tall: Array) -> Array:
    return cv2.medianBlur(cv2.medianBlur(tall, 5), 5)
