"""The array types and colour encodings that the reader's stages share."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4).astype(np.float32)
DARKEST = 0.01


def linear(picture: Array) -> Array:
    """From sRGB bytes to amounts of light, which add and multiply as light does."""
    return cv2.LUT(picture, _LINEAR)


def tone(light: Array) -> Array:
    """Light on a scale where a camera's noise is about the same in the dark as in the bright."""
    return np.asarray(np.sqrt(np.maximum(light, 0) + DARKEST))


def brightness(colours: Array) -> Array:
    return np.asarray((colours[..., 0] + colours[..., 1] + colours[..., 2]) / 3)


def length(vectors: Array) -> Array:
    squares = np.square(vectors)
    return np.asarray(np.sqrt(squares @ np.ones(squares.shape[-1], squares.dtype)))


def blur(picture: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(picture, (0, 0), sigma) if sigma else picture


def shrink(picture: Array, factor: float) -> Array:
    size = max(round(picture.shape[1] / factor), 1), max(round(picture.shape[0] / factor), 1)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def windows(picture: Array, centres: Array, reach: int) -> Array:
    """The square that reaches this many pixels each way from each centre. The centres are clear of the edges."""
    side = 2 * reach + 1
    corners = np.rint(centres).astype(int) - reach
    squares = [picture[top : top + side, left : left + side] for left, top in corners.tolist()]
    return np.stack(squares) if squares else np.empty((0, side, side, *picture.shape[2:]), picture.dtype)


def softmax(scores: Array) -> Array:
    """Chances from log odds, along the last axis."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
