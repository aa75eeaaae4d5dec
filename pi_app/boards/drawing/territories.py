"""The land nearest to each city, painted in its Magisterium's colour."""

from __future__ import annotations

import math
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

from pi_app.boards.drawing.markup import INK, PAPER, Point, midway, mix, polyline, stroke, tag
from pi_app.games.attunement.board import Board

# A corner of a cell, with the index of the city across the edge that leaves it.
Corner = tuple[Point, int | None]
Edge = tuple[list[Point], int | None]


def paint(board: Board, magisterium: str | None) -> str:
    """Thinned like a wash, so that ink and stickers stand out on it."""
    return mix(board.magisteria[magisterium].colour, PAPER, 0.36) if magisterium else PAPER


def draw_territories(board: Board) -> str:
    art, cities = board.artwork, list(board.cities.values())
    cells = _cells(tuple((city.x, city.y) for city in cities), art.width, art.height)
    areas: dict[str, str] = defaultdict(str)
    frontiers = ""
    for index, (city, edges) in enumerate(zip(cities, cells, strict=True)):
        if edges:
            areas[paint(board, city.magisterium)] += polyline(point for line, _ in edges for point in line[:-1]) + "z"
        for line, across in edges:
            if across is not None and across > index and cities[across].magisterium != city.magisterium:
                frontiers += polyline(line)
    unit = art.sticker_diameter
    return "".join(
        [
            *(
                tag("path", d=area, fill=colour, stroke=mix(colour, PAPER, 0.25), stroke_width=unit / 30)
                for colour, area in areas.items()
            ),
            *(stroke(frontiers, INK, unit * width, stroke_opacity=0.07) for width in (0.55, 0.28)),
            stroke(frontiers, PAPER, unit / 16),
        ]
    )


@lru_cache(maxsize=2)
def _cells(sites: tuple[Point, ...], width: int, height: int) -> list[list[Edge]]:
    """Voronoi cells, with their edges made to wander like real borders."""
    reach = max(width, height) / 100
    left, top, right, bottom = -reach, -reach, width + reach, height + reach
    cells = []
    for site in sites:
        cell: list[Corner] = [(at, None) for at in ((left, top), (right, top), (right, bottom), (left, bottom))]
        for away, other in sorted((math.dist(site, each), other) for other, each in enumerate(sites) if each != site):
            if away > 2 * max((math.dist(site, at) for at, _ in cell), default=0):
                break
            cell = _cut(cell, site, sites[other], other)
        cells.append([(_wander(one, other, reach), across) for (one, across), (other, _) in pairwise(cell + cell[:1])])
    return cells


def _cut(cell: list[Corner], site: Point, rival: Point, index: int) -> list[Corner]:
    """What is left of a cell once everything nearer to `rival` is cut away."""

    def beyond(at: Point) -> float:
        return math.dist(at, site) ** 2 - math.dist(at, rival) ** 2

    kept: list[Corner] = []
    for (one, across), (other, _) in pairwise(cell + cell[:1]):
        start, end = beyond(one), beyond(other)
        if start <= 0:
            kept.append((one, across))
        if (start <= 0) != (end <= 0):
            kept.append((midway(one, other, start / (start - end)), index if start <= 0 else across))
    return kept


def _wander(one: Point, other: Point, reach: float) -> list[Point]:
    """The shift depends only on position, so the cells on both sides of an edge agree."""
    steps = max(1, round(math.dist(one, other) * 2 / reach))
    points = []
    for step in range(steps + 1):
        x, y = (each / reach for each in midway(one, other, step / steps))
        across = 0.22 * math.sin(1.1 * y + 0.5 * x) + 0.1 * math.sin(2.9 * y - 1.3 * x)
        down = 0.22 * math.sin(1.2 * x - 0.4 * y) + 0.1 * math.sin(2.7 * x + 1.5 * y)
        points.append((float(round((x + across) * reach)), float(round((y + down) * reach))))
    return points
