"""Patches: the square close-ups, one for each city or sticker, that the reader measures."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from pi_app.vision.arrays import Array
from pi_app.vision.bare_map import STICKER

SIDE = 3 * STICKER
_STEPS = (np.arange(SIDE) - (SIDE - 1) / 2) / STICKER
PLACES = _STEPS + 1j * _STEPS[:, None]
"""Where each pixel is from the patch's middle, as x + iy in stickers' diameters."""
DISTANCE = np.abs(PLACES)
CORE = DISTANCE <= 0.3
"""The part of a sticker that is always its own face, whatever its shape."""
AROUND = (DISTANCE > 0.65) & (DISTANCE < 1.35)
"""The paint beside a sticker, which shows the light that it lies in."""


def cut(picture: Array, middles: Array) -> Array:
    """The patch round each of these points, which must be clear of the picture's edges."""
    corners = np.rint(middles - (SIDE - 1) / 2).astype(int)
    squares = [picture[top : top + SIDE, left : left + SIDE] for left, top in corners.tolist()]
    return np.stack(squares) if squares else np.empty((0, SIDE, SIDE, *picture.shape[2:]), picture.dtype)


def each(patches: Array, effect: Callable[[Array], Array]) -> Array:
    """Filter all the patches at once, as one tall picture. Only their outermost rows bleed together."""
    return effect(patches.reshape(-1, *patches.shape[2:])).reshape(patches.shape) if len(patches) else patches


def pixels(patches: Array, part: Array, step: int = 1) -> Array:
    """The pixels of each patch that lie in a part of it."""
    return patches.reshape(len(patches), SIDE * SIDE, *patches.shape[3:]).take(np.flatnonzero(part)[::step], axis=1)


def pixel_numbers(places: Array) -> Array:
    """The pixel that each place falls in, counting a patch's pixels row by row."""
    rows, columns = ((part * STICKER + SIDE / 2).astype(int) for part in (places.imag, places.real))
    return np.asarray(rows * SIDE + columns)
