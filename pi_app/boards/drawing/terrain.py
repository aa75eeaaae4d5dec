"""The background of a drawn map: sea, land, each Magisterium's territory, the compass and the legend."""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

from pi_app.boards.artwork import Scenery
from pi_app.boards.drawing.cities import star
from pi_app.boards.drawing.curves import RouteCurve, draw_routes
from pi_app.boards.drawing.lettering import Lettering
from pi_app.boards.drawing.svg import (
    INK,
    PAPER,
    SEA_INK,
    Point,
    interpolate,
    mix,
    pair,
    polyline,
    smooth_path,
    stroke,
    tag,
    transformed,
)
from pi_app.games.attunement.board import Board

SEA, SHALLOWS = "#9ccbd0", "#dcefe6"
# Ornaments are designed beside a sticker this wide, and scaled to any other.
DESIGN_STICKER = 38
LEGEND_WIDTH = 400
# A city's land is cut back only by this many of its nearest. More would matter only among cities in a ring or a heap.
MOST_BORDERING = 150

# A corner of a cell, with the index of the city across the edge that leaves it.
Corner = tuple[Point, int | None]
Edge = tuple[list[Point], int | None]


def draw_terrain(board: Board, scenery: Scenery, lettering: Lettering) -> str:
    art = board.artwork
    if not scenery.shores:
        return draw_territories(board)
    scale = art.sticker_diameter / DESIGN_STICKER
    coast = "".join(smooth_path(shore, closed=True) for shore in scenery.shores)
    rivers = "".join(smooth_path(river, closed=False) for river in scenery.rivers)

    def along_coast(colour: str, width: float) -> str:
        return tag("use", href="#coast", fill="none", stroke=colour, stroke_width=width * scale)

    return "".join(
        [
            tag("defs", tag("path", id="coast", d=coast, clip_rule="evenodd")),
            tag("clipPath", tag("use", href="#coast"), id="land"),
            tag("rect", width=art.width, height=art.height, fill=SEA),
            _rhumb_lines(scenery.compass, math.hypot(art.width, art.height), scale) if scenery.compass else "",
            *(along_coast(mix(SEA, SHALLOWS, share), width) for share, width in ((0.22, 44), (0.5, 24), (0.9, 10))),
            tag(
                "g",
                draw_territories(board),
                stroke(rivers, mix(SEA_INK, SEA, 0.45), 4.6 * scale),
                stroke(rivers, mix(SEA, SHALLOWS, 0.5), 2.4 * scale),
                clip_path="url(#land)",
            ),
            along_coast(mix(INK, SEA_INK, 0.5), 1.7),
            *(transformed(at, scale * (1 + sum(at) % 5 / 10), _PEAK) for at in scenery.peaks),
            _captions(scenery, lettering),
            transformed(scenery.compass, scale, _compass(lettering)) if scenery.compass else "",
            transformed(scenery.legend, scale, _legend(board, scenery.note, lettering)) if scenery.legend else "",
        ]
    )


_PEAK = (
    tag("path", d="M-11 6L-1-9L11 6z", fill=PAPER, fill_opacity=0.45)
    + tag("path", d="M-1-9L11 6H2L3 1L-1-3z", fill=INK, fill_opacity=0.3)
    + stroke("M-11 6L-1-9L11 6", INK, 1.1, stroke_opacity=0.55)
)


def _captions(scenery: Scenery, lettering: Lettering) -> str:
    words = (
        tag(
            "g",
            lettering.write(caption.text.upper(), (0, 0), caption.size, spacing=0.2),
            transform=f"translate({pair(caption.at)}) rotate({caption.turn:g}) skewX(-10)",
        )
        for caption in scenery.captions
    )
    return tag("g", *words, fill=mix(INK, SEA_INK, 0.4), fill_opacity=0.4)


def _rhumb_lines(centre: Point, reach: float, scale: float) -> str:
    angles = (math.tau * point / 32 for point in range(32))
    ends = ((centre[0] + reach * math.cos(angle), centre[1] + reach * math.sin(angle)) for angle in angles)
    return stroke("".join(polyline([centre, end]) for end in ends), mix(SEA, SEA_INK, 0.14), scale)


def _compass(lettering: Lettering) -> str:
    def point(turn: int, length: int) -> str:
        halves = (
            tag("path", d=f"M0 0L{side * 7} -7L0 {-length}z", fill=fill) for side, fill in ((-1, PAPER), (1, SEA_INK))
        )
        return tag("g", *halves, transform=f"rotate({turn})", stroke=SEA_INK, stroke_width=0.8)

    return "".join(
        [
            tag("circle", r=31, fill=SHALLOWS, stroke=SEA_INK, stroke_width=1.2),
            tag("circle", r=27, fill="none", stroke=SEA_INK, stroke_width=3, stroke_dasharray="0 5.301"),
            *(point(turn, 30) for turn in range(45, 360, 90)),
            *(point(turn, 46) for turn in range(0, 360, 90)),
            tag("g", lettering.write("N", (0, -50), 17), fill=SEA_INK),
        ]
    )


def _legend(board: Board, note: str, lettering: Lettering) -> str:
    """The board's name over a key in three columns, placed by its top left corner."""
    line = [RouteCurve((-13, 0), (0, 0), (13, 0))]
    entries = [
        (tag("rect", x=-11, y=-8, width=22, height=16, rx=2, fill=territory_colour(board, name), stroke=INK), name)
        for name in board.magisteria
    ]
    entries += [
        (draw_routes(line, "land", 30), "Land route"),
        (draw_routes(line, "sea", 26), "Sea route"),
        (star((0, 1), 16), "Wonder"),
    ]
    rows = math.ceil(len(entries) / 3)
    height, middle = 92 + rows * 25, LEGEND_WIDTH / 2
    key = [
        transformed(
            (32 + (0, 108, 258)[index // rows], 72 + index % rows * 25),
            1,
            symbol,
            lettering.write(words, (18, 5), 16, within=110, left=True),
        )
        for index, (symbol, words) in enumerate(entries)
    ]
    return tag(
        "g",
        tag("rect", width=LEGEND_WIDTH, height=height, rx=6, fill=PAPER, stroke=INK, stroke_width=2),
        tag("rect", x=6, y=6, width=LEGEND_WIDTH - 12, height=height - 12, rx=2, fill="none", stroke="#b9995a"),
        tag("g", lettering.write(board.name.upper(), (middle, 44), 31, spacing=0.1, within=360), fill="#9c2f1f"),
        *key,
        tag("g", lettering.write(note, (middle, height - 16), 13, within=360), fill="#6b4d22"),
        fill=INK,
    )


def territory_colour(board: Board, magisterium: str | None) -> str:
    """The Magisterium's colour, lightened so that lines and stickers stand out on it."""
    return mix(board.magisteria[magisterium].colour, PAPER, 0.36) if magisterium else PAPER


def draw_territories(board: Board) -> str:
    """Fill the land nearest to each city with its Magisterium's colour."""
    art, cities = board.artwork, list(board.cities.values())
    cells = _cells(tuple((city.x, city.y) for city in cities), art.width, art.height)
    areas: dict[str, str] = defaultdict(str)
    frontiers = ""
    for index, (city, edges) in enumerate(zip(cities, cells, strict=True)):
        if edges:
            areas[territory_colour(board, city.magisterium)] += (
                polyline(point for line, _ in edges for point in line[:-1]) + "z"
            )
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
    cells: list[list[Edge]] = []
    for index, site in enumerate(sites):
        if site in sites[:index]:
            cells.append([])
            continue
        cell: list[Corner] = [(at, None) for at in ((left, top), (right, top), (right, bottom), (left, bottom))]
        others = ((math.dist(site, each), other) for other, each in enumerate(sites) if each != site)
        for away, other in heapq.nsmallest(MOST_BORDERING, others):
            if away > 2 * max((math.dist(site, at) for at, _ in cell), default=0):
                break
            cell = _clip_cell(cell, site, sites[other], other)
        cells.append(
            [(_wavy_line(one, other, reach), across) for (one, across), (other, _) in pairwise(cell + cell[:1])]
        )
    return cells


def _clip_cell(cell: list[Corner], site: Point, neighbour: Point, index: int) -> list[Corner]:
    """What is left of a cell once everything nearer to `neighbour` is cut away."""

    def beyond(at: Point) -> float:
        return math.dist(at, site) ** 2 - math.dist(at, neighbour) ** 2

    kept: list[Corner] = []
    for (one, across), (other, _) in pairwise(cell + cell[:1]):
        start, end = beyond(one), beyond(other)
        if start <= 0:
            kept.append((one, across))
        if (start <= 0) != (end <= 0):
            kept.append((interpolate(one, other, start / (start - end)), index if start <= 0 else across))
    return kept


def _wavy_line(one: Point, other: Point, reach: float) -> list[Point]:
    """A wavy line between two points. The shift depends only on position, so the cells on both sides agree."""
    steps = max(1, round(math.dist(one, other) * 2 / reach))
    points = []
    for step in range(steps + 1):
        x, y = (each / reach for each in interpolate(one, other, step / steps))
        across = 0.22 * math.sin(1.1 * y + 0.5 * x) + 0.1 * math.sin(2.9 * y - 1.3 * x)
        down = 0.22 * math.sin(1.2 * x - 0.4 * y) + 0.1 * math.sin(2.7 * x + 1.5 * y)
        points.append((float(round((x + across) * reach)), float(round((y + down) * reach))))
    return points
