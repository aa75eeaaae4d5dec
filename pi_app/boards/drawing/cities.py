"""Draws city dots, Wonder stars and their names."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache

from pi_app.boards.artwork import Scenery
from pi_app.boards.drawing.curves import is_crowded, route_curve
from pi_app.boards.drawing.labels import MARGIN, Label, Marker, Rect, place_labels
from pi_app.boards.drawing.lettering import ASCENT, DESCENT, Lettering, text_width
from pi_app.boards.drawing.ring import ZodiacRing
from pi_app.boards.drawing.svg import INK, PAPER, Point, polyline, stroke, tag, transformed
from pi_app.games.attunement.board import Board
from pi_app.games.names import LONGEST_NAME

# All in sticker diameters. A star's points still show round a sticker.
DOT_RADIUS, STICKER_CLEARANCE, STAR_RADIUS, NAME_SIZE = 0.29, 0.58, 0.8, 0.57

_STAR = polyline(
    (math.sin(math.tau * point / 10) * reach, -math.cos(math.tau * point / 10) * reach)
    for point, reach in enumerate([STAR_RADIUS * 100 - 4, 40] * 5)
)
_cached_places = lru_cache(maxsize=2)(place_labels)


def star(at: Point, unit: float) -> str:
    return transformed(at, unit / 100, tag("path", d=_STAR + "z", fill="#ffd957", stroke=INK, stroke_width=5))


def dot(at: Point, unit: float, *, white: bool) -> str:
    fill, rim = ("#ffffff", INK) if white else ("#15110d", PAPER)
    return tag("circle", cx=at[0], cy=at[1], r=unit * DOT_RADIUS, fill=fill, stroke=rim, stroke_width=unit / 16)


def labels_of(board: Board, scenery: Scenery) -> list[Label]:
    unit, ring, bends = board.artwork.sticker_diameter, ZodiacRing.around(board.artwork), dict(scenery.bends)
    markers = [
        Marker(
            (city.x, city.y), unit * (STAR_RADIUS if name in board.wonder_cities else STICKER_CLEARANCE), _lines(name)
        )
        for name, city in board.cities.items()
    ]
    markers += [Marker(at, unit * STAR_RADIUS * 0.75, (name,)) for name, at in lone_wonders(board, scenery).items()]
    markers += [Marker(at, ring.dial_radius) for at in ring.dials.values()]
    curves = (route_curve(route, board, bends) for route in board.routes if not is_crowded(board))
    route_points = tuple(point for each in curves for point in each.points(_steps(each.start, each.end, unit)))
    top_left, bottom_right = (
        ring.window if board.artwork.scenery else ((0, 0), (board.artwork.width, board.artwork.height))
    )
    return _cached_places(
        tuple(markers), route_points, Rect(*top_left, *bottom_right).grown(-unit / 6), unit * NAME_SIZE
    )


def lone_wonders(board: Board, scenery: Scenery) -> dict[str, Point]:
    """Where the Wonders that have no city lie."""
    wonders = board.wonders
    return {name: at for name, at in scenery.lone_wonders.items() if name in wonders and not wonders[name].city}


def draw_names(labels: Iterable[Label], unit: float, lettering: Lettering) -> str:
    """Draw each name on a pale background. A halo round every letter would make phones pan slowly."""
    size, plates, words = unit * NAME_SIZE, "", []
    height = size * (ASCENT + DESCENT)
    for marker, box in labels:
        for row, line in enumerate(marker.lines):
            x, top = (box.left + box.right) / 2, box.top + row * height
            reach = max(0, text_width(line, size) / 2 + MARGIN * size - height / 2)
            plates += polyline([(x - reach, top + height / 2), (x + reach, top + height / 2)])
            words.append(lettering.write(line, (x, top + size * ASCENT), size))
    return stroke(plates, PAPER, height, stroke_opacity=0.72) + tag("g", *words, fill=INK)


def _steps(start: Point, end: Point, unit: float) -> int:
    return min(200, 1 + int(math.dist(start, end) * 6 / unit))


def _lines(name: str) -> tuple[str, ...]:
    """A long name is broken at the space nearest to its middle."""
    name = name[:LONGEST_NAME]
    spaces = [index for index, letter in enumerate(name) if letter == " "]
    if len(name) <= 11 or not spaces:
        return (name,)
    cut = min(spaces, key=lambda index: abs(index - len(name) / 2))
    return name[:cut], name[cut + 1 :]
