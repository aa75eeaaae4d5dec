"""Where each name is written, clear of other names and of every sticker's place."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import Generic, NamedTuple, TypeVar

from pi_app.boards.drawing.lettering import ASCENT, DESCENT, text_width
from pi_app.boards.drawing.svg import Point

DIRECTIONS = 16
ROUNDS = 6
COLLISION_COST = 1000
# In a heap no name can be placed well, so only this many of the things in one spot are considered.
MOST_IN_A_SQUARE, MOST_NEIGHBOURS = 24, 40
# The room at each end of a name, in ems.
MARGIN = 0.22

T = TypeVar("T")


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: Rect) -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def gap_to(self, point: Point) -> float:
        x, y = point
        return math.hypot(max(self.left - x, 0, x - self.right), max(self.top - y, 0, y - self.bottom))

    def grown(self, by: float) -> Rect:
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)


class Marker(NamedTuple):
    """A circle that labels must not overlap. It gets a label of its own if it has `lines`."""

    at: Point
    radius: float
    lines: tuple[str, ...] = ()


class Label(NamedTuple):
    marker: Marker
    box: Rect


def place_labels(markers: Sequence[Marker], route_points: Iterable[Point], window: Rect, size: float) -> list[Label]:
    """Move each label in turn to the cheapest position beside its marker, until none moves.

    `route_points` is points along the routes, which labels avoid when they can.
    """
    inked, marked = _Grid[Point](size * 2), _Grid[Marker](size * 4)
    for point in route_points:
        inked.add(Rect(*point, *point), point)
    for marker in markers:
        marked.add(Rect(*marker.at, *marker.at).grown(marker.radius + size), marker)

    def own_cost(marker: Marker, box: Rect) -> float:
        outside = (
            box.left < window.left or box.top < window.top or box.right > window.right or box.bottom > window.bottom
        )
        gaps = [box.gap_to(other.at) - other.radius for other in marked.near(box) if other is not marker]
        crossed = sum(box.gap_to(point) == 0 for point in inked.near(box))
        # A name close to another city's dot could be taken for that city's.
        crowding = sum(max(0.0, 1 - gap / size) * 5 for gap in gaps)
        return COLLISION_COST * (outside + sum(gap < 0 for gap in gaps)) + crossed + crowding

    named = [marker for marker in markers if marker.lines]
    options = [
        sorted((own_cost(marker, box) + bias, box) for bias, box in _candidates(marker, size)) for marker in named
    ]
    spans = [Rect(*marker.at, *marker.at).grown(marker.radius + _width(marker, size) + size * 2) for marker in named]
    neighbours = [
        list(islice((j for j, other in enumerate(spans) if j != i and span.overlaps(other)), MOST_NEIGHBOURS))
        for i, span in enumerate(spans)
    ]
    chosen = [choices[0][1] for choices in options]
    for _ in range(ROUNDS):
        before = list(chosen)
        for index, choices in enumerate(options):
            chosen[index] = _best(choices, [chosen[neighbour].grown(size / 6) for neighbour in neighbours[index]])
        if chosen == before:
            break
    return [Label(marker, box) for marker, box in zip(named, chosen, strict=True)]


def _best(choices: list[tuple[float, Rect]], taken: list[Rect]) -> Rect:
    least, best = math.inf, choices[0][1]
    for cost, box in choices:
        if cost >= least:
            break
        total = cost + COLLISION_COST / 2 * sum(map(box.overlaps, taken))
        if total < least:
            least, best = total, box
    return best


def _width(marker: Marker, size: float) -> float:
    return max(text_width(line, size) for line in marker.lines) + 2 * MARGIN * size


def _candidates(marker: Marker, size: float) -> Iterator[tuple[float, Rect]]:
    """Candidate rectangles that touch the marker, each with a cost. Those squarely beside, above or below are free."""
    width, height = _width(marker, size), size * (ASCENT + DESCENT) * len(marker.lines)
    for step in range(DIRECTIONS):
        across, down = (round(trig(math.tau * step / DIRECTIONS), 6) for trig in (math.cos, math.sin))
        x, y = marker.at[0] + across * (marker.radius + 0.5), marker.at[1] + down * (marker.radius + 0.5)
        for sideways in (0.5, 0.25, 0.75) if across == 0 else (float(across < 0),):
            left, top = x - width * sideways, y - height * (0.5 if down == 0 else down < 0)
            bias = 1.5 * bool(across and down) + 0.8 * (sideways in (0.25, 0.75))
            yield bias, Rect(left, top, left + width, top + height)


class _Grid(Generic[T]):
    """A spatial hash, which finds the things near a rectangle without testing all of them."""

    def __init__(self, pitch: float) -> None:
        self._pitch = pitch
        self._squares: dict[tuple[int, int], list[T]] = defaultdict(list)

    def add(self, box: Rect, thing: T) -> None:
        for square in self._under(box):
            if len(things := self._squares[square]) < MOST_IN_A_SQUARE:
                things.append(thing)

    def near(self, box: Rect) -> Iterable[T]:
        return dict.fromkeys(thing for square in self._under(box) for thing in self._squares.get(square, ()))

    def _under(self, box: Rect) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(edge // self._pitch) for edge in box)
        return product(range(left, right + 1), range(top, bottom + 1))
