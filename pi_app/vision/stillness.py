"""Telling from a glance which cities are at rest, which have changed, and which a hand has been near."""

from __future__ import annotations

from collections import deque

import cv2
import numpy as np

from pi_app.vision.arrays import Array
from pi_app.vision.pictures import GLANCE, Frame
from pi_app.vision.reader import Sight

SETTLE_SECONDS = 0.09
LINGER_SECONDS = 3.0
"""What lies still by a city for this long is part of the scene, such as a coin or a new shadow."""
QUICKEST_HAND_SECONDS = 0.25
NOTICEABLE_LEVELS = 16


def _grid(reach: int, step: float) -> Array:
    return np.asarray(np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T * step)


# Each glance is sampled closely on each city and loosely round it. Distances are in stickers.
ON, ROUND = _grid(2, 0.18), _grid(6, 0.6)
CLEAR_OF_A_GLOW = 1.1
# Shares of those samples.
STIRRING_ON, STIRRING_ROUND, CHANGED_ON, A_HAND = 0.3, 0.03, 0.15, 0.05


class Stillness:
    def __init__(self, cities: int) -> None:
        self.at_rest = np.zeros(cities, bool)
        """Nothing is moving on or near the city, and no hand lies by it."""
        self.changed, self.changed_on = np.ones(cities, bool), np.ones(cities, bool)
        """On or round the city, and on it, since `mark_read` was last told of it."""
        self.touched = np.zeros(cities, bool)
        """Something large has been by it since this was last cleared."""
        self.under_a_hand = np.zeros(cities, bool)
        self.hands_moving = False
        self.blinked = False
        """A hand may have come and gone unseen before this frame, as it may while a Pi is reading."""
        self._glances: deque[tuple[float, Array]] = deque()
        self._where: Array | None = None
        self._paint = np.ones((cities, len(ROUND)), np.float32)
        self._as_read = np.zeros((cities, len(ON) + len(ROUND), 3), np.float32)
        # The scene round each city now, and before whatever last came to linger there.
        self._scenes = [self._as_read.copy(), self._as_read.copy()]
        self._last_clear_or_moving = np.zeros(cities)
        # How each crowded city looked when it first lay still, and whether something else has come by since.
        self._pause = self._as_read.copy()
        self._paused, self._interrupted = np.zeros(cities, bool), np.zeros(cities, bool)

    def add(self, frame: Frame) -> None:
        if self._glances and self._glances[-1][1].shape != frame.glance.shape:
            self._glances.clear()
        self.blinked = bool(self._glances) and frame.at - self._glances[-1][0] > QUICKEST_HAND_SECONDS
        self._glances.append((frame.at, frame.glance))
        # The oldest that is kept is the last from before the settling time.
        while len(self._glances) > 2 and frame.at - self._glances[1][0] >= SETTLE_SECONDS:
            self._glances.popleft()
        self._compare()

    def follow(self, sight: Sight) -> None:
        """Look for the cities where this sight found them."""
        sizes = sight.sticker_pixels[:, None, None]
        points = sight.spots[:, None] + np.vstack([ON, ROUND]) * sizes
        where = ((points + 0.5) / GLANCE - 0.5).astype(np.float32)
        moving = np.ones(len(where), bool)
        if self._where is not None:
            # Where a hand may be, this glance is no picture of the scene, so a small correction waits.
            moving = np.abs(where - self._where).max(axis=(1, 2)) > np.where(self.at_rest, 0.5, 2)
            where = np.where(moving[:, None, None], where, self._where)
        if not moving.any():
            return
        self._where = where
        # Stickers and LEDs come and go on every city, so only the paint between them can show a hand.
        paint = np.ones(self._glances[-1][1].shape[:2], np.float32)
        for spot, size in zip(sight.spots / GLANCE, sight.sticker_pixels / GLANCE, strict=True):
            cv2.circle(paint, np.rint(spot).astype(int).tolist(), round(CLEAR_OF_A_GLOW * size), 0, cv2.FILLED)
        self._paint = self._samples(paint)[:, len(ON) :]
        now = self._samples(self._glances[-1][1])
        for scene in self._scenes:
            scene[moving] = now[moving]
        self._compare()

    def mark_read(self, cities: Array) -> None:
        self._as_read[cities] = self._samples(self._glances[-1][1])[cities]
        self.touched[cities] = False

    def _compare(self) -> None:
        if self._where is None:
            return
        *earlier, (at, glance) = self._glances
        now = self._samples(glance)
        stirs = np.array([self._differences(now, self._samples(before)) for _, before in earlier])
        stir_on, stir_near = stirs.reshape(-1, 2, len(now)).max(axis=0, initial=0)
        passing = stir_near >= STIRRING_ROUND
        still = ~passing & (stir_on < STIRRING_ON) & (bool(earlier) and at - earlier[0][0] >= SETTLE_SECONDS)
        crowded = self._crowded(now, at, still)
        self.at_rest = still & ~crowded
        self.touched |= crowded | passing
        self.hands_moving = bool(passing.any())
        self.under_a_hand = passing & (stir_on > CHANGED_ON)
        on, near = self._differences(now, self._as_read)
        self.changed_on = on > CHANGED_ON
        self.changed = self.changed_on | (near > A_HAND)

    def _crowded(self, now: Array, at: float, still: Array) -> Array:
        scene, older = self._scenes
        unlike = self._differences(now, scene)[1]
        crowded = (unlike > A_HAND) & (self._differences(now, older)[1] > A_HAND)
        self._last_clear_or_moving[~crowded | ~still] = at
        # No arm reaches most of the cities at once, so then the light has changed or the map has been bumped.
        everywhere = ((unlike > A_HAND) & still).mean() > 0.6
        lingering = at - self._last_clear_or_moving > LINGER_SECONDS
        as_before = (unlike > A_HAND) & ~crowded
        new_scene = (still & (everywhere | lingering | as_before)) | self._came_back(now, crowded, still)
        older[new_scene] = scene[new_scene]
        fresh = new_scene | (still & (unlike < STIRRING_ROUND / 2))
        scene[fresh] = now[fresh]
        return np.asarray(crowded & ~new_scene)

    def _came_back(self, now: Array, crowded: Array, still: Array) -> Array:
        """What is there again just as it was, after a hand has come and gone, is itself no hand."""
        self._paused &= crowded
        pausing = crowded & still & ~self._paused
        self._pause[pausing], self._paused[pausing], self._interrupted[pausing] = now[pausing], True, False
        if not self._paused.any():
            return self._paused
        unlike = self._differences(now, np.where(self._paused[:, None, None], self._pause, now))[1]
        self._interrupted |= unlike > 2 * A_HAND
        return np.asarray(self._paused & self._interrupted & still & (unlike < STIRRING_ROUND))

    def _differences(self, one: Array, other: Array) -> tuple[Array, Array]:
        """The share that differs on each city, and round it. Flicker, which changes all alike, is ignored."""
        gain = np.median((one[::2, ::23] + 4) / (other[::2, ::23] + 4), axis=(0, 1))
        apart = cv2.absdiff(one, cv2.transform(other, np.diag(np.clip(gain, 0.6, 1.6))))
        differs = np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2]) > NOTICEABLE_LEVELS
        near = (differs[:, len(ON) :] * self._paint).sum(axis=1) / (self._paint.sum(axis=1) + 1)
        return differs[:, : len(ON)].mean(axis=1), near

    def _samples(self, picture: Array) -> Array:
        assert self._where is not None
        return np.asarray(cv2.remap(picture, self._where, None, cv2.INTER_LINEAR), np.float32)
