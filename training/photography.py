"""Photographs a scene: shadows, glare, LEDs, blur and noise, and the errors that the reader's earlier stages leave."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from pi_app.vision.arrays import Array, blur
from pi_app.vision.bare_map import STICKER
from pi_app.vision.patches import PLACES, SIDE
from training.scenes import OVERSAMPLING, Dice, Scene

_REFLECTANCE = ((np.arange(256) / 255) ** 2).astype(np.float32)
_PLACES = PLACES.astype(np.complex64)
_PIXELS = np.dstack(np.mgrid[:SIDE, :SIDE][::-1]).astype(np.float32)
_NOISE = np.random.default_rng(0).standard_normal((512, 512, 3), np.float32)
_CLOUDS = [blur(_NOISE, sigma) * 3.5 * sigma for sigma in (0.5, 0.9, 2.5, 9)]
_GREY = np.full((3, 3), 1 / 3, np.float32)


@dataclass(frozen=True)
class Exposure:
    """The two patches as the reader would have them. They are `illegible` if burnt out or of different places."""

    seen: Array
    bare: Array
    illegible: bool


def photograph(dice: Dice, scene: Scene) -> Exposure:
    seen, bare = (
        cv2.resize(cv2.LUT(each, _REFLECTANCE), (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        for each in (scene.seen, scene.bare)
    )
    assert scene.seen.shape[0] == OVERSAMPLING * SIDE
    rough = dice.chance(0.3)
    bare = bare * (1 + _clouds(dice, 2)[..., :1] * dice.uniform(0, 0.08 if rough else 0.03))
    light, glow = _light(dice)
    seen = seen * light + glow
    ceiling = dice.uniform(1.05, 2.2)
    burnt = (seen[SIDE // 3 : -SIDE // 3, SIDE // 3 : -SIDE // 3].min(axis=2) > ceiling).mean() > 0.8
    softness = dice.uniform(0.4, 1.0) if dice.chance(0.75) else dice.uniform(0.9, 1.6)
    level = float(np.median(light[8:-8:4, 8:-8:4])) * np.exp(dice.gauss(0, 0.15 if rough else 0.05))
    seen = _camera(dice, np.minimum(blur(seen, softness), ceiling), rough) / level
    lost = dice.chance(0.015)
    slip = dice.place(0.45, 0.9) * STICKER if lost else dice.place(0, 1.5 if rough else 0.6)
    # Whatever stands up from the map, or is near a fold, is out of place by more than its surroundings.
    if dice.chance(0.12):
        warp = _clouds(dice, 3)[..., :2] * dice.uniform(0.4, 1.4)
        bare = cv2.remap(bare, _PIXELS + warp, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    shift = np.array([(1, 0, slip.real), (0, 1, slip.imag)])
    bare = blur(bare, softness * dice.uniform(0.35 if rough else 0.65, 1.2))
    bare = cv2.warpAffine(bare, shift, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)
    if rough:
        # The board's picture may be a scan, or come from another camera.
        bare = _saturated(bare, dice.uniform(0.75, 1.25)).clip(1e-4) ** dice.uniform(0.8, 1.2)
    return Exposure(seen, bare, bool(burnt or lost))


def _clouds(dice: Dice, size: int) -> Array:
    top, left = dice.randrange(512 - SIDE), dice.randrange(512 - SIDE)
    return _CLOUDS[size][top : top + SIDE, left : left + SIDE]


def _saturated(picture: Array, gain: float) -> Array:
    return cv2.transform(picture, _GREY + gain * (np.eye(3, dtype=np.float32) - _GREY))


def _spot(at: complex, radius: float) -> Array:
    return np.asarray(np.exp(-np.minimum(np.abs(_PLACES - at) ** 2 / radius**2, 30))[..., None])


def _led(dice: Dice) -> Array:
    colour = np.array([dice.choice([0.02, dice.random(), 1]) for _ in range(3)], np.float32)
    return np.asarray(colour / colour.max())


def _light(dice: Dice) -> tuple[Array, Array | float]:
    """The light that falls on each pixel, and the glow that is added to it."""
    tint = np.exp([dice.gauss(0, 0.035) for _ in range(3)]).astype(np.float32)
    light = tint * np.exp(_clouds(dice, 3)[..., :1] * dice.uniform(0, 0.08))
    for _ in range(2):
        if dice.chance(0.15):
            across = (_PLACES * dice.heading()).real - dice.uniform(-1.3, 1.3)
            depth = across if dice.chance(0.6) else dice.uniform(0.12, 1) - np.abs(across)
            inside = (1 + np.tanh(depth / (0.04 + 0.46 * dice.random() ** 2)))[..., None] / 2
            left = dice.uniform(0.14, 0.75) * np.exp([dice.gauss(0, 0.14) for _ in range(3)]).astype(np.float32)
            light = light * (1 - inside * (1 - left))
    if dice.chance(0.07):
        light = light + _spot(0j, dice.uniform(0.35, 0.7)) * _led(dice) * dice.uniform(0.2, 1.5)
    glow: Array | float = dice.uniform(-0.004, 0.015)
    if dice.chance(0.12):
        glow = glow + _spot(dice.place(0, 5), dice.uniform(2.5, 6)) * dice.choice([0.1, 0.3, 0.6, 2]) * dice.random()
    for _ in range(dice.choices([0, 1, 2], [70, 23, 7])[0]):
        # An LED on the map lights the paper round it, and flares in the lens.
        at, colour = dice.place(0.75, 1.8), _led(dice) * dice.uniform(0.4, 1)
        light = light + _spot(at, dice.uniform(0.5, 1.3)) * colour * dice.uniform(0, 2.5)
        glow = glow + _spot(at, dice.uniform(0.3, 0.9)) * colour * dice.uniform(0.1, 1.2)
        glow = glow + _spot(at, dice.uniform(0.1, 0.28)) * (colour + dice.uniform(0, 0.5)) * dice.uniform(1, 5)
    return light, glow


def _camera(dice: Dice, light: Array, rough: bool) -> Array:
    """Noise, sharpening, and colour that is stored more coarsely than brightness, as in a JPEG."""
    levels = np.sqrt(np.maximum(light, 0))
    grain = _clouds(dice, dice.randrange(2)) * np.exp([dice.gauss(0, 0.3) for _ in range(3)]).astype(np.float32)
    levels = levels + grain * (dice.uniform(0.002, 0.012) if dice.chance(0.75) else dice.uniform(0.01, 0.035))
    grey = cv2.transform(levels, _GREY)
    levels = grey + blur(levels - grey, dice.uniform(0.3, 1.5 if rough else 0.9))
    if dice.chance(0.3):
        levels = levels + dice.uniform(0, 1) * (grey - blur(grey, 1.2))
    return _saturated(np.square(np.maximum(levels, 0)), dice.gauss(1, 0.04))
