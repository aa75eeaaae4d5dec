"""Image registration: finds the map in a frame by its printed detail, and tracks it when it is bumped."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from pi_app.vision.arrays import Array, blur, length, shrink, windows
from pi_app.vision.bare_map import STICKER, BareMap
from pi_app.vision.pictures import Picture

MESH = 8
WRINKLE = 9 * STICKER
WINDOW_REACH = 11
LIKENESS = 0.6
FEWEST_ANCHORS = 16
LEAST_SHARE_OF_ANCHORS = 0.25
SETTLED_PIXELS, BUMP_PIXELS = 0.7, 4
MOST_REFINEMENTS = 4
# ORB is quick and nearly always enough. SIFT copes with a steeper slant, but is hungry, so it gets a smaller picture.
SEARCHES = (("orb", 1280), ("sift", 560))


@dataclass(frozen=True)
class Pose:
    """Where the bare map lies in a frame: a plane, and smooth bumps for a lens's bulge and the paper's folds."""

    plane: Array
    knots: Array
    bumps: Array

    def to_frame(self, points: Array) -> Array:
        return np.asarray(_project(self.plane, points) + _nearness(points, self.knots) @ self.bumps)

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
        self._grey = cv2.cvtColor(bare.picture, cv2.COLOR_BGR2GRAY)
        self._ink = _ink(self._grey)
        self._landmarks: dict[str, tuple[Array, Array | None]] = {}
        self._pictured = bare.pictured.astype(np.uint8)
        # Anchors keep clear of the cities, where stickers come and go.
        clear = (bare.near_cities(3.2) & ~bare.near_cities(1.0) & bare.pictured).astype(np.uint8)
        corners = cv2.goodFeaturesToTrack(self._ink, 600, 0.03, 1.2 * STICKER, mask=clear, blockSize=9)
        self._anchors = np.empty((0, 2), np.float32) if corners is None else corners.reshape(-1, 2)
        across, down = (np.arange(0, side + WRINKLE, WRINKLE) for side in self._size)
        self._knots = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2).astype(float)

    def find(self, frame: Picture, last: Pose | None = None) -> Registration | None:
        """None unless enough of the map's ink is seen just where it should be."""
        if len(self._anchors) < FEWEST_ANCHORS:
            return None
        followed = self._refine(frame, last) if last else None
        if last and followed and self._moved(last, followed.pose) < BUMP_PIXELS:
            return followed
        # A map that has turned can be followed near its pivot and still be lost at its edges.
        found = next(filter(None, (self._refine(frame, guess) for guess in self._guesses(frame))), None)
        return max(filter(None, (found, followed)), key=lambda fix: fix.anchors, default=None)

    def _moved(self, before: Pose, after: Pose) -> float:
        moves = length(after.to_frame(self._anchors) - before.to_frame(self._anchors)) / before.zoom(self._anchors)
        return float(np.quantile(moves, 0.98))

    def _guesses(self, frame: Picture) -> Iterator[Pose]:
        grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        for method, side in SEARCHES:
            if method not in self._landmarks:
                self._landmarks[method] = _landmarks(method, self._grey, side)
            if (plane := _match(method, self._landmarks[method], _landmarks(method, grey, side))) is not None:
                yield Pose(plane, self._knots, np.zeros_like(self._knots))

    def _refine(self, frame: Picture, pose: Pose) -> Registration | None:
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
        for tolerance in (2.0, 1.0, 0.6, 0.6):
            weighted = nearness.T * trust
            bumps = np.linalg.solve(weighted @ nearness + 0.03 * np.eye(len(self._knots)), weighted @ left_over)
            trust = 1 / (1 + (length(left_over - nearness @ bumps) / (tolerance * pixel)) ** 2)
        return Pose(plane, self._knots, bumps)


def _ink(grey: Array) -> Array:
    """Lines and letters with the paint and the light taken away, about a middle grey."""
    level = cv2.LUT(grey, np.log(np.arange(256, dtype=np.float32) + 12))
    detail = blur(level, 0.8) - cv2.blur(level, (11, 11))
    strength = cv2.blur(np.abs(detail), (31, 31)) + 0.015
    return cv2.convertScaleAbs(np.maximum(detail / strength, -4), alpha=32, beta=128)


def _landmarks(method: str, grey: Array, side: int) -> tuple[Array, Array | None]:
    factor = max(max(grey.shape) / side, 1)
    even = cv2.createCLAHE(3, (8, 8)).apply(shrink(grey, factor))
    detector = cv2.ORB.create(3000, fastThreshold=12) if method == "orb" else cv2.SIFT.create(2500)
    points, descriptions = detector.detectAndCompute(even, None)
    return (np.array([point.pt for point in points]) + 0.5) * factor - 0.5, descriptions


def _match(method: str, bare: tuple[Array, Array | None], seen: tuple[Array, Array | None]) -> Array | None:
    if bare[1] is None or seen[1] is None or min(len(bare[0]), len(seen[0])) < FEWEST_ANCHORS:
        return None
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING if method == "orb" else cv2.NORM_L2).knnMatch(bare[1], seen[1], k=2)
    good = [best for best, second in pairs if best.distance < 0.85 * second.distance]
    if len(good) < FEWEST_ANCHORS:
        return None
    source, target = bare[0][[each.queryIdx for each in good]], seen[0][[each.trainIdx for each in good]]
    plane, agreed = cv2.findHomography(source, target, cv2.USAC_MAGSAC, seen[0].max() / 250, maxIters=5000)
    size = tuple(bare[0].max(axis=0))
    return plane if plane is not None and agreed.sum() >= 12 and _faces_up(plane, size) else None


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
