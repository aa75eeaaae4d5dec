"""Where each name is written, clear of other names and of every sticker's place."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from pi_app.boards.drawing.lettering import ASCENT, DESCENT, text_width
from pi_app.boards.drawing.markup import Point

DIRECTIONS = 16
ROUNDS = 6
COLLISION = 1000
# The room at each end of a name, in ems.
MARGIN = 0.22

T = TypeVar("T")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: Box) -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def gap_to(self, point: Point) -> float:
        x, y = point
        return math.hypot(max(self.left - x, 0, x - self.right), max(self.top - y, 0, y - self.bottom))

    def grown(self, by: float) -> Box:
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


class Mark(NamedTuple):
    """A round thing that names keep clear of. It is named if it has `lines`."""

    at: Point
    radius: float
    lines: tuple[str, ...] = ()


class Label(NamedTuple):
    mark: Mark
    box: Box


def place_labels(marks: Sequence[Mark], ink: Iterable[Point], window: Box, size: float) -> list[Label]:
    """Each name takes its best free place beside its mark, in turn, until none would rather move.

    `ink` is points along the routes, which names avoid when they can.
    """
    inked, marked = _Grid[Point](size * 2), _Grid[Mark](size * 4)
    for point in ink:
        inked.add(Box(*point, *point), point)
    for mark in marks:
        marked.add(Box(*mark.at, *mark.at).grown(mark.radius + size), mark)

    def own_cost(mark: Mark, box: Box) -> float:
        outside = (
            box.left < window.left or box.top < window.top or box.right > window.right or box.bottom > window.bottom
        )
        gaps = [box.gap_to(other.at) - other.radius for other in marked.near(box) if other is not mark]
        crossed = sum(box.gap_to(point) == 0 for point in inked.near(box))
        # A name close to another city's dot could be taken for that city's.
        crowding = sum(max(0.0, 1 - gap / size) * 5 for gap in gaps)
        return COLLISION * (outside + sum(gap < 0 for gap in gaps)) + crossed + crowding

    named = [mark for mark in marks if mark.lines]
    options = [sorted((own_cost(mark, box) + bias, box) for bias, box in _places_beside(mark, size)) for mark in named]
    spans = [Box(*mark.at, *mark.at).grown(mark.radius + _width(mark, size) + size * 2) for mark in named]
    rivals = [[j for j, other in enumerate(spans) if j != i and span.overlaps(other)] for i, span in enumerate(spans)]
    chosen = [choices[0][1] for choices in options]
    for _ in range(ROUNDS):
        before = list(chosen)
        for index, choices in enumerate(options):
            chosen[index] = _best(choices, [chosen[rival].grown(size / 6) for rival in rivals[index]])
        if chosen == before:
            break
    return [Label(mark, box) for mark, box in zip(named, chosen, strict=True)]


def _best(choices: list[tuple[float, Box]], taken: list[Box]) -> Box:
    least, best = math.inf, choices[0][1]
    for cost, box in choices:
        if cost >= least:
            break
        total = cost + COLLISION / 2 * sum(map(box.overlaps, taken))
        if total < least:
            least, best = total, box
    return best


def _width(mark: Mark, size: float) -> float:
    return max(text_width(line, size) for line in mark.lines) + 2 * MARGIN * size


def _places_beside(mark: Mark, size: float) -> Iterator[tuple[float, Box]]:
    """Boxes that touch the mark's rim. Those squarely beside, above or below it read best."""
    width, height = _width(mark, size), size * (ASCENT + DESCENT) * len(mark.lines)
    for step in range(DIRECTIONS):
        across, down = (round(trig(math.tau * step / DIRECTIONS), 6) for trig in (math.cos, math.sin))
        x, y = mark.at[0] + across * (mark.radius + 0.5), mark.at[1] + down * (mark.radius + 0.5)
        for sideways in (0.5, 0.25, 0.75) if across == 0 else (float(across < 0),):
            left, top = x - width * sideways, y - height * (0.5 if down == 0 else down < 0)
            bias = 1.5 * bool(across and down) + 0.8 * (sideways in (0.25, 0.75))
            yield bias, Box(left, top, left + width, top + height)


class _Grid(Generic[T]):
    """Finds the things near a box without looking at all of them."""

    def __init__(self, pitch: float) -> None:
        self._pitch = pitch
        self._squares: dict[tuple[int, int], list[T]] = defaultdict(list)

    def add(self, box: Box, thing: T) -> None:
        for square in self._under(box):
            self._squares[square].append(thing)

    def near(self, box: Box) -> Iterable[T]:
        return dict.fromkeys(thing for square in self._under(box) for thing in self._squares.get(square, ()))

    def _under(self, box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(edge // self._pitch) for edge in box)
        return product(range(left, right + 1), range(top, bottom + 1))
