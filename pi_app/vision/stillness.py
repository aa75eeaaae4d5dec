"""Telling from a glance which cities are still, and which have changed since they were read."""

from __future__ import annotations

from collections import deque

import cv2
import numpy as np

from pi_app.vision.arrays import Array
from pi_app.vision.frames import GLANCE, Frame
from pi_app.vision.reader import Sight

SETTLE_SECONDS = 0.15
# A patch of each glance is sampled round each city, on a grid of three points to a sticker.
GRID = np.mgrid[-7:8, -7:8][::-1].reshape(2, -1).T / 3
ON_THE_CITY = np.hypot(*GRID.T) <= 0.5
NOTICEABLE_LEVELS = 16
STIRRING_SHARE_ON, STIRRING_SHARE_NEAR, CHANGED_SHARE = 0.3, 0.06, 0.2


class Stillness:
    def __init__(self) -> None:
        self._glances: deque[tuple[float, Array]] = deque()
        self._where: Array | None = None
        self._as_read: Array | None = None

    def add(self, frame: Frame) -> None:
        if self._glances and self._glances[-1][1].shape != frame.glance.shape:
            self._glances.clear()
        self._glances.append((frame.at, frame.glance))
        # The oldest that is kept is the last from before the settling time.
        while len(self._glances) > 2 and frame.at - self._glances[1][0] >= SETTLE_SECONDS:
            self._glances.popleft()

    def follow(self, sight: Sight) -> None:
        """Look for the cities where this sight found them."""
        points = sight.spots[:, None] + GRID * sight.sticker_pixels[:, None, None]
        self._where = ((points + 0.5) / GLANCE - 0.5).astype(np.float32)

    def still(self) -> Array:
        """The cities on and near which nothing has moved for the settling time."""
        *earlier, (at, glance) = self._glances
        now = self._patches(glance)
        still = np.full(len(now), bool(earlier) and at - earlier[0][0] >= SETTLE_SECONDS)
        for _, before in earlier:
            moved = _differs(now, self._patches(before))
            still &= (moved[:, ON_THE_CITY].mean(axis=1) < STIRRING_SHARE_ON) & (
                moved.mean(axis=1) < STIRRING_SHARE_NEAR
            )
        return still

    def changed(self) -> Array:
        """The cities that no longer look as they did when `mark_read` was last told of them."""
        now = self._patches(self._glances[-1][1])
        if self._as_read is None:
            return np.ones(len(now), bool)
        differs = _differs(now, self._as_read)
        return np.asarray(
            (differs[:, ON_THE_CITY].mean(axis=1) > CHANGED_SHARE) | (differs.mean(axis=1) > CHANGED_SHARE)
        )

    def mark_read(self, cities: Array) -> None:
        now = self._patches(self._glances[-1][1])
        self._as_read = np.where(cities[:, None, None], now, 0 if self._as_read is None else self._as_read)

    def _patches(self, glance: Array) -> Array:
        assert self._where is not None
        return cv2.remap(glance, self._where, None, cv2.INTER_LINEAR).astype(np.float32)


def _differs(one: Array, other: Array) -> Array:
    """A lamp's flicker or the camera's exposure changes every city alike, and is no movement."""
    gain = np.median((one[:, ::16] + 4) / (other[:, ::16] + 4), axis=(0, 1))
    apart = np.abs(one - other * gain)
    return np.asarray(np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2]) > NOTICEABLE_LEVELS)
