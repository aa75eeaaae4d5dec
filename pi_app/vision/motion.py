"""Motion detection on thumbnails: which cities are still, which have changed, and which a hand has been near."""

from __future__ import annotations

from collections import deque

import cv2
import numpy as np

from pi_app.vision.arrays import Array, length
from pi_app.vision.pictures import THUMBNAIL_SCALE, Frame
from pi_app.vision.reader import FrameAnalysis

SETTLE_SECONDS = 0.09
LINGER_SECONDS = 3.0
"""What lies still by a city for this long is part of the scene, such as a coin or a new shadow."""
QUICKEST_HAND_SECONDS = 0.25
NOTICEABLE_LEVELS = 16
"""Of 255. A thumbnail's noise and its JPEG's errors stay below this."""
MOST_FLICKER, FAINT_SHADOW = 1.6, 1.15
"""As ratios of levels. A person who leans over the map casts a faint shadow far wider than their arm."""
DRIFT_PIXELS = 0.5
"""The sample points follow a city once it has moved this far in the thumbnail."""


def _grid(reach: int, step: float) -> Array:
    return np.asarray(np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T * step)


# Each thumbnail is sampled densely on each city and sparsely round it. Distances are in stickers.
LED_GLOW_RADIUS = STICKER_REACH = 1.1
ON_CITY, NEAR_CITY = _grid(6, 0.18)[length(_grid(6, 0.18)) <= STICKER_REACH], _grid(6, 0.6)
ON_DOT = np.abs(ON_CITY).max(axis=1) < 0.4
# The share of those samples that must differ for each finding.
MOVING_ON, MOVING_NEAR, CHANGED_ON, HAND_NEAR = 0.3, 0.03, 0.15, 0.05
CHANGED_BESIDE = 0.05
"""A crooked sticker may miss the dot. It covers a fifth of the city's samples, and a quarter of it must show."""
MOST_UNDER_AN_ARM = 0.6
"""If more of the cities than this change at once, the light has changed or the map has been bumped."""


class MotionDetector:
    """Compares samples on and around each city between frames. Its public arrays have an entry for each city."""

    def __init__(self, cities: int) -> None:
        self.at_rest = np.zeros(cities, bool)
        """Nothing is moving on or near the city, and no hand lies by it."""
        self.changed, self.changed_on = np.ones(cities, bool), np.ones(cities, bool)
        """Whether the picture has changed near the city, and on the city itself, since its last `mark_read`."""
        self.touched = np.zeros(cities, bool)
        """Something large has been by it since this was last cleared."""
        self.under_a_hand = np.zeros(cities, bool)
        self.hands_moving = False
        self.frames_missed = False
        """A hand may have come and gone unseen before this frame, as it may while a Pi is reading."""
        self._thumbnails: deque[tuple[float, Array]] = deque()
        self._points: Array | None = None
        self._paint = np.ones((cities, len(NEAR_CITY)), np.float32)
        self._as_read = np.zeros((cities, len(ON_CITY) + len(NEAR_CITY), 3), np.float32)
        # The scene round each city now, and before whatever last came to linger there.
        self._backgrounds = [self._as_read.copy(), self._as_read.copy()]
        self._last_clear_or_moving = np.zeros(cities)
        # How each occluded city looked when it first lay still, and whether something else has come by since.
        self._pause = self._as_read.copy()
        self._paused, self._interrupted = np.zeros(cities, bool), np.zeros(cities, bool)

    def add(self, frame: Frame) -> None:
        if self._thumbnails and self._thumbnails[-1][1].shape != frame.thumbnail.shape:
            self._thumbnails.clear()
        self.frames_missed = bool(self._thumbnails) and frame.at - self._thumbnails[-1][0] > QUICKEST_HAND_SECONDS
        self._thumbnails.append((frame.at, frame.thumbnail))
        # The oldest that is kept is the last from before the settling time.
        while len(self._thumbnails) > 2 and frame.at - self._thumbnails[1][0] >= SETTLE_SECONDS:
            self._thumbnails.popleft()
        self._compare()

    def follow(self, analysis: FrameAnalysis) -> None:
        """Move the sample points to where this analysis found the cities."""
        sizes = analysis.sticker_pixels[:, None, None]
        points = analysis.spots[:, None] + np.vstack([ON_CITY, NEAR_CITY]) * sizes
        where = ((points + 0.5) / THUMBNAIL_SCALE - 0.5).astype(np.float32)
        moving = clear = np.ones(len(where), bool)
        if self._points is not None:
            moving = np.abs(where - self._points).max(axis=(1, 2)) > DRIFT_PIXELS
            where = np.where(moving[:, None, None], where, self._points)
            # Wherever a hand may be, the old background is kept, or the hand would become part of it.
            clear = moving & self.at_rest
        if not moving.any():
            return
        self._points = where
        # Stickers and LEDs come and go on every city, so only the paint between them can show a hand.
        paint = np.ones(self._thumbnails[-1][1].shape[:2], np.float32)
        for spot, size in zip(analysis.spots / THUMBNAIL_SCALE, analysis.sticker_pixels / THUMBNAIL_SCALE, strict=True):
            cv2.circle(paint, np.rint(spot).astype(int).tolist(), round(LED_GLOW_RADIUS * size), 0, cv2.FILLED)
        self._paint = self._samples(paint)[:, len(ON_CITY) :]
        now = self._samples(self._thumbnails[-1][1])
        for background in self._backgrounds:
            background[clear] = now[clear]
        self._compare()

    def mark_read(self, cities: Array) -> None:
        self._as_read[cities] = self._samples(self._thumbnails[-1][1])[cities]
        self.touched[cities] = False

    def _compare(self) -> None:
        if self._points is None:
            return
        *earlier, (at, thumbnail) = self._thumbnails
        now = self._samples(thumbnail)
        moved = np.array([self._differences(now, self._samples(before)) for _, before in earlier])
        moved_on, moved_near, _ = moved.reshape(-1, 3, len(now)).max(axis=0, initial=0)
        passing = moved_near >= MOVING_NEAR
        still = ~passing & (moved_on < MOVING_ON) & (bool(earlier) and at - earlier[0][0] >= SETTLE_SECONDS)
        occluded = self._occluded(now, at, still)
        self.at_rest = still & ~occluded
        self.touched |= occluded | passing
        self.hands_moving = bool(passing.any())
        self.under_a_hand = passing & (moved_on > CHANGED_ON)
        on, near, beside = self._differences(now, self._as_read)
        self.changed_on = (on > CHANGED_ON) | (beside > CHANGED_BESIDE)
        self.changed = self.changed_on | (near > HAND_NEAR)

    def _occluded(self, now: Array, at: float, still: Array) -> Array:
        """The cities that have something by them which is not in the background. It also updates the background."""
        background, older = self._backgrounds
        unlike = self._differences(now, background)[1]
        unlike_earlier = np.minimum(*(self._differences(now, each)[1] for each in (older, self._as_read)))
        occluded = (unlike > HAND_NEAR) & (unlike_earlier > HAND_NEAR)
        self._last_clear_or_moving[~occluded | ~still] = at
        everywhere = ((unlike > HAND_NEAR) & still).mean() > MOST_UNDER_AN_ARM
        lingering = at - self._last_clear_or_moving > LINGER_SECONDS
        as_before = (unlike > HAND_NEAR) & ~occluded
        new_background = (still & (everywhere | lingering | as_before)) | self._came_back(now, occluded, still)
        older[new_background] = background[new_background]
        fresh = new_background | (still & (unlike < MOVING_NEAR / 2))
        background[fresh] = now[fresh]
        return np.asarray(occluded & ~new_background)

    def _came_back(self, now: Array, occluded: Array, still: Array) -> Array:
        """The cities where an object looks just as it did before a hand passed, and so is not itself a hand."""
        self._paused &= occluded
        pausing = occluded & still & ~self._paused
        self._pause[pausing], self._paused[pausing], self._interrupted[pausing] = now[pausing], True, False
        if not self._paused.any():
            return self._paused
        unlike = self._differences(now, np.where(self._paused[:, None, None], self._pause, now))[1]
        self._interrupted |= unlike > 2 * HAND_NEAR
        return np.asarray(self._paused & self._interrupted & still & (unlike < MOVING_NEAR))

    def _differences(self, one: Array, other: Array) -> tuple[Array, Array, Array]:
        """The share that differs on each dot, in the paint round it, and wherever its sticker may lie.

        Flicker is ignored, and so is a faint shadow over all of a city's paint.
        """
        gain = np.median((one[::2, ::23] + 4) / (other[::2, ::23] + 4), axis=(0, 1))
        other = cv2.transform(other, np.diag(np.clip(gain, 1 / MOST_FLICKER, MOST_FLICKER)))
        some_paint = np.s_[:, len(ON_CITY) :: 7, 1]
        shade = np.median((one[some_paint] + 4) / (other[some_paint] + 4), axis=1)
        apart = cv2.absdiff(one, other * np.clip(shade, 1 / FAINT_SHADOW, FAINT_SHADOW)[:, None, None])
        differs = np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2]) > NOTICEABLE_LEVELS
        near = (differs[:, len(ON_CITY) :] * self._paint).sum(axis=1) / (self._paint.sum(axis=1) + 1)
        on_city = differs[:, : len(ON_CITY)]
        return on_city[:, ON_DOT].mean(axis=1), near, on_city.mean(axis=1)

    def _samples(self, picture: Array) -> Array:
        assert self._points is not None
        return np.asarray(cv2.remap(picture, self._points, None, cv2.INTER_LINEAR), np.float32)
