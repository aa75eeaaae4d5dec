"""Image registration: finds the map in a frame by its printed detail, and tracks it when it is bumped."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import cv2
import numpy as np

from pi_app.vision.arrays import Array, blur, length, shrink, windows
from pi_app.vision.bare_map import STICKER, BareMap
from pi_app.vision.pictures import Picture

MESH = 8
"""A pose is worked out at every this many pixels, and interpolated between."""
WRINKLE = 9 * STICKER
"""The width of a pose's bumps. Narrower ones would bend the map to fit a sticker."""
WINDOW_REACH = 11
LIKENESS = 0.6
"""An anchor is seen if the ink round it correlates this well with the bare map's."""
FEWEST_ANCHORS, MOST_ANCHORS = 16, 600
ANCHOR_REACH = 3.2
"""In stickers from a city. Ink that is further off says little about where the city is."""
LEAST_CLEAR_SHARE = 0.5
"""A map with less room than this between its cities has anchors on them too."""
LEAST_SHARE_OF_ANCHORS, CONVINCING_SHARE_OF_ANCHORS = 0.25, 0.9
"""A false pose can line up much of a regular pattern, but not nearly all of it."""
SETTLED_PIXELS, BUMP_PIXELS = 0.7, 4
"""A pose that moves less than the first is final. One that moves more than the second is checked by a search."""
MOST_REFINEMENTS = 4
# ORB is quick and nearly always enough. SIFT copes with a steeper slant, but is slow, so it gets a smaller picture.
SEARCHES = (("orb", 1280), ("sift", 560), ("sift", 900))
MOST_ENLARGEMENT = {"orb": 2, "sift": 1.5}
SIFT_STRIP_PIXELS, SIFT_OVERLAP = 180_000, 24
"""SIFT needs about 230 bytes a pixel, so it is given a picture in strips, which bounds the memory."""
CLEAR_MATCH = 0.85
"""Lowe's ratio test, set loosely since a map repeats itself. The anchors catch a false pose."""
FEWEST_MATCHES = 12
"""Three times the four that any plane would fit."""
BUMP_TOLERANCES = (2.0, 1.0, 0.6, 0.6)
"""In pixels. Each round of the fit takes a narrower view of which anchors are outliers."""


@dataclass(frozen=True)
class Pose:
    """Where the bare map lies in a frame: a plane, and smooth bumps for a lens's bulge and the paper's folds."""

    plane: Array
    knots: Array
    bumps: Array

    def to_frame(self, points: Array) -> Array:
        return np.asarray(_project(self.plane, points) + _nearness(points, self.knots) @ self.bumps)

    def to_map(self, points: Array) -> Array:
        """The inverse of `to_frame`. The bumps are so gentle that one correction for them is enough."""
        back = np.linalg.inv(self.plane)
        return _project(back, points - _nearness(_project(back, points), self.knots) @ self.bumps)

    def zoom(self, points: Array) -> Array:
        """The frame's pixels to one of the bare map's, at each point."""
        here, right, down = (_project(self.plane, points + step) for step in ((0, 0), (1, 0), (0, 1)))
        return np.asarray(np.sqrt(np.abs(np.linalg.det(np.stack([right - here, down - here], axis=1)))))

    def flatten(self, frame: Picture, size: tuple[int, int], origin: Array | float = 0, step: float = 1) -> Picture:
        """The frame as seen from straight above. Its pixel p is the bare map's `origin + step * p`."""
        columns, rows = (-(-side // MESH) + 2 for side in size)
        nodes = (np.mgrid[:rows, :columns][::-1].reshape(2, -1).T - 0.5) * MESH - 0.5
        mesh = self.to_frame(origin + step * nodes).reshape(rows, columns, 2)
        if (factor := int(step * float(np.median(self.zoom(self.knots))) + 0.4)) > 1:
            frame = np.asarray(cv2.blur(frame, (factor | 1, factor | 1)), np.uint8)
        where = cv2.resize(mesh.astype(np.float32), None, fx=MESH, fy=MESH)[MESH:, MESH:][: size[1], : size[0]]
        return np.asarray(cv2.remap(frame, where, None, cv2.INTER_LINEAR), np.uint8)


@dataclass(frozen=True)
class Registration:
    """`anchors` counts the scraps of ink that were seen where they should be."""

    pose: Pose
    flat: Picture
    anchors: int


class MapLocator:
    def __init__(self, bare: BareMap) -> None:
        self._size = bare.picture.shape[1], bare.picture.shape[0]
        self._detail = bare.detail
        self._ink = _ink(cv2.cvtColor(bare.picture, cv2.COLOR_BGR2GRAY))
        self._landmarks: dict[tuple[str, int], tuple[Array, Array | None]] = {}
        self._anchors = _anchors(bare, self._ink)
        across, down = (np.arange(0, side + WRINKLE, WRINKLE) for side in self._size)
        self._knots = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2).astype(float)

    def find(self, frame: Picture, last: Pose | None = None) -> Registration | None:
        """None unless enough of the map's ink is seen just where it should be."""
        followed = self._refine(frame, last) if last else None
        if last and followed and self._moved(last, followed.pose) < BUMP_PIXELS:
            return followed
        # A map that has turned can be followed near its pivot and still be lost at its edges.
        return _best(self.search(frame, followed.pose if followed else None), followed)

    def search(self, frame: Picture, fallback: Pose | None = None) -> Registration | None:
        """Try one guess after another, from the quickest, until one is convincing or two agree. Take the best."""
        best = None
        guesses = self._guesses(frame, SEARCHES[:1]), [fallback] if fallback else [], self._guesses(frame, SEARCHES[1:])
        for found in filter(None, (self._refine(frame, guess) for guess in chain(*guesses))):
            agreed = best is not None and self._moved(best.pose, found.pose) < BUMP_PIXELS
            best = _best(best, found)
            if agreed or found.anchors >= CONVINCING_SHARE_OF_ANCHORS * len(self._anchors):
                break
        return best

    def _moved(self, before: Pose, after: Pose) -> float:
        moves = length(after.to_frame(self._anchors) - before.to_frame(self._anchors)) / before.zoom(self._anchors)
        return float(np.quantile(moves, 0.98))

    def _guesses(self, frame: Picture, searches: Iterable[tuple[str, int]]) -> Iterator[Pose]:
        grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        for search in searches:
            if search not in self._landmarks:
                points, descriptions = _landmarks(self._detail, *search)
                self._landmarks[search] = (points + 0.5) * self._size[0] / self._detail.shape[1] - 0.5, descriptions
            if (plane := _match(search[0], self._landmarks[search], _landmarks(grey, *search))) is not None:
                yield Pose(plane, self._knots, np.zeros_like(self._knots))

    def _refine(self, frame: Picture, pose: Pose) -> Registration | None:
        if len(self._anchors) < FEWEST_ANCHORS:
            return None
        for _ in range(MOST_REFINEMENTS):
            flat = pose.flatten(frame, self._size)
            anchors, found = self._track(flat)
            if len(anchors) < FEWEST_ANCHORS:
                return None
            enough = len(anchors) >= LEAST_SHARE_OF_ANCHORS * len(self._anchors)
            better = self._fit(anchors, pose.to_frame(found))
            if better is None:
                return None
            if enough and self._moved(pose, better) < SETTLED_PIXELS:
                return Registration(pose, flat, len(anchors))
            pose = better
        return Registration(pose, pose.flatten(frame, self._size), len(anchors)) if enough else None

    def _track(self, flat: Picture) -> tuple[Array, Array]:
        """The anchors that can be seen, and where."""
        ink = _ink(cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY))
        side = 2 * WINDOW_REACH + 1
        stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03)
        found, tracked, _ = cv2.calcOpticalFlowPyrLK(
            self._ink, ink, self._anchors, self._anchors.copy(), winSize=(side, side), maxLevel=1, criteria=stop
        )
        inside = ((found > side) & (found < np.array(self._size) - side)).all(axis=1)
        near = (tracked.ravel() > 0) & inside & (length(found - self._anchors) < STICKER)
        anchors, found = self._anchors[near], found[near]
        wanted, seen = (
            windows(picture, points, WINDOW_REACH).reshape(-1, side * side).astype(np.float32) - 128
            for picture, points in ((self._ink, anchors), (ink, found))
        )
        alike = (wanted * seen).sum(axis=1) > LIKENESS * length(wanted) * length(seen) + 1
        return anchors[alike].astype(float), found[alike].astype(float)

    def _fit(self, anchors: Array, in_frame: Array) -> Pose | None:
        plane, _ = cv2.findHomography(anchors, in_frame, 0)
        if plane is None or not _faces_up(plane, self._size):
            return None
        pose = Pose(plane, self._knots, np.zeros_like(self._knots))
        left_over, nearness = in_frame - _project(plane, anchors), _nearness(anchors, self._knots)
        pixel, trust = float(np.median(pose.zoom(anchors))), np.ones(len(anchors))
        for tolerance in BUMP_TOLERANCES:
            weighted = nearness.T * trust
            bumps = np.linalg.solve(weighted @ nearness + 0.03 * np.eye(len(self._knots)), weighted @ left_over)
            trust = 1 / (1 + (length(left_over - nearness @ bumps) / (tolerance * pixel)) ** 2)
        return Pose(plane, self._knots, bumps)


def _best(*found: Registration | None) -> Registration | None:
    return max(filter(None, found), key=lambda each: each.anchors, default=None)


def _anchors(bare: BareMap, ink: Array) -> Array:
    """Corners of ink near the cities. They keep clear of where stickers come and go, if the map has room."""
    near = bare.near_cities(ANCHOR_REACH) & bare.pictured
    clear = near & ~bare.near_cities(1.0)
    mask = (clear if clear.sum() > LEAST_CLEAR_SHARE * near.sum() else near).astype(np.uint8)
    corners = cv2.goodFeaturesToTrack(ink, MOST_ANCHORS, 0.03, 1.2 * STICKER, mask=mask, blockSize=9)
    return np.empty((0, 2), np.float32) if corners is None else corners.reshape(-1, 2)


def _ink(grey: Array) -> Array:
    """Lines and letters with the paint and the light taken away, about a middle grey."""
    level = cv2.LUT(grey, np.log(np.arange(256, dtype=np.float32) + 12))
    detail = blur(level, 0.8) - cv2.blur(level, (11, 11))
    strength = cv2.blur(np.abs(detail), (31, 31)) + 0.015
    return cv2.convertScaleAbs(np.maximum(detail / strength, -4), alpha=32, beta=128)


def _landmarks(grey: Array, method: str, side: int) -> tuple[Array, Array | None]:
    factor = max(max(grey.shape) / side, 1 / MOST_ENLARGEMENT[method])
    sized = shrink(grey, factor) if factor >= 1 else cv2.resize(grey, None, fx=1 / factor, fy=1 / factor)
    even = cv2.createCLAHE(3, (8, 8)).apply(sized)
    places, descriptions = _orb(even) if method == "orb" else _sift_in_strips(even)
    return (np.array(places).reshape(-1, 2) + 0.5) * factor - 0.5, descriptions


def _orb(grey: Array) -> tuple[list[Sequence[float]], Array | None]:
    points, descriptions = cv2.ORB.create(3000, fastThreshold=12).detectAndCompute(grey, None)
    return [point.pt for point in points], descriptions


def _sift_in_strips(grey: Array) -> tuple[list[Sequence[float]], Array | None]:
    strips = np.array_split(np.arange(len(grey)), -(-grey.size // SIFT_STRIP_PIXELS))
    detector, places, descriptions = cv2.SIFT.create(2500 // len(strips)), list[Sequence[float]](), []
    for rows in strips:
        top = max(rows[0] - SIFT_OVERLAP, 0)
        strip = grey[top : rows[-1] + 1 + SIFT_OVERLAP]
        own = np.zeros_like(strip)
        own[rows - top] = 1
        points, described = detector.detectAndCompute(strip, own)
        places += [(point.pt[0], point.pt[1] + top) for point in points]
        descriptions += [described] if points else []
    return places, np.vstack(descriptions) if descriptions else None


def _match(method: str, bare: tuple[Array, Array | None], seen: tuple[Array, Array | None]) -> Array | None:
    if bare[1] is None or seen[1] is None or min(len(bare[0]), len(seen[0])) < FEWEST_ANCHORS:
        return None
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING if method == "orb" else cv2.NORM_L2).knnMatch(bare[1], seen[1], k=2)
    good = [best for best, second in pairs if best.distance < CLEAR_MATCH * second.distance]
    if len(good) < FEWEST_ANCHORS:
        return None
    source, target = bare[0][[each.queryIdx for each in good]], seen[0][[each.trainIdx for each in good]]
    plane, agreed = cv2.findHomography(source, target, cv2.USAC_MAGSAC, seen[0].max() / 250, maxIters=5000)
    size = tuple(bare[0].max(axis=0))
    return plane if plane is not None and agreed.sum() >= FEWEST_MATCHES and _faces_up(plane, size) else None


def _faces_up(plane: Array, size: tuple[float, ...]) -> bool:
    """A plane that mirrors the map, or puts part of it behind the camera, is a false match."""
    corners = np.array([(0, 0, 1), (size[0], 0, 1), (0, size[1], 1), (*size, 1)])
    return bool((corners @ plane[2] * np.linalg.det(plane) > 0).all())


def _project(plane: Array, points: Array) -> Array:
    projected = points @ plane[:, :2].T + plane[:, 2]
    return np.asarray(projected[:, :2] / projected[:, 2:])


def _nearness(points: Array, knots: Array) -> Array:
    points, knots = (np.asarray(each / WRINKLE, np.float32) for each in (points, knots))
    squared = (points**2).sum(axis=1)[:, None] - 2 * points @ knots.T + (knots**2).sum(axis=1)
    return np.asarray(np.exp(-np.minimum(squared, 40)))
