"""Makes the training set, as arrays with a row for each example. Patches are stored as bytes."""

from __future__ import annotations

import numpy as np

from pi_app.vision.arrays import Array, tone
from pi_app.vision.finder import territory
from training.photography import photograph
from training.scenes import Dice, draw_scene

LEVELS_A_TONE = 170
# An obstacle over less of a sticker than the first share must be seen past, and over more than the second, reported.
BARELY_COVERED, MOSTLY_COVERED = 0.12, 0.4


def finder_examples(seed: int, count: int) -> dict[str, Array]:
    """`allowed` says which of bare, sticker and obstacle are right answers."""
    dice, rows = Dice(seed), []
    for _ in range(count):
        scene = draw_scene(dice)
        photo = photograph(dice, scene)
        legible = scene.covered < MOSTLY_COVERED and not photo.illegible
        doubtful = scene.covered > BARELY_COVERED or photo.illegible
        allowed = legible and scene.top is None, legible and scene.top is not None, doubtful
        patches = _as_bytes(tone(photo.seen), tone(photo.bare))
        rows.append((patches, territory(np.array(scene.neighbours, complex)), allowed, scene.top or 0j))
    return dict(zip(("patches", "context", "allowed", "top"), map(np.array, zip(*rows, strict=True)), strict=True))


def _as_bytes(seen: Array, bare: Array) -> Array:
    return np.clip(np.concatenate([seen, bare], axis=-1) * LEVELS_A_TONE + 0.5, 0, 255).astype(np.uint8)
