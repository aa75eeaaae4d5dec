"""Cities, Wonder stars and their names."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache

from pi_app.boards.artwork import Scenery
from pi_app.boards.drawing.courses import course_of
from pi_app.boards.drawing.labels import MARGIN, Box, Label, Mark, place_labels
from pi_app.boards.drawing.lettering import ASCENT, DESCENT, Lettering, text_width
from pi_app.boards.drawing.markup import INK, PAPER, Point, placed, polyline, stroke, tag
from pi_app.boards.drawing.ring import Ring
from pi_app.games.attunement.board import Board

# All in sticker diameters. A star's points still show round a sticker.
DOT_RADIUS, STICKER_CLEARANCE, STAR_RADIUS, NAME_SIZE = 0.29, 0.58, 0.8, 0.57

_STAR = polyline(
    (math.sin(math.tau * point / 10) * reach, -math.cos(math.tau * point / 10) * reach)
    for point, reach in enumerate([STAR_RADIUS * 100 - 4, 40] * 5)
)
_cached_places = lru_cache(maxsize=2)(place_labels)


def star(at: Point, unit: float) -> str:
    return placed(at, unit / 100, tag("path", d=_STAR + "z", fill="#ffd957", stroke=INK, stroke_width=5))


def dot(at: Point, unit: float, *, white: bool) -> str:
    fill, rim = ("#ffffff", INK) if white else ("#15110d", PAPER)
    return tag("circle", cx=at[0], cy=at[1], r=unit * DOT_RADIUS, fill=fill, stroke=rim, stroke_width=unit / 16)


def labels_of(board: Board, scenery: Scenery) -> list[Label]:
    unit, ring, bends = board.artwork.sticker_diameter, Ring.round(board.artwork), dict(scenery.bends)
    marks = [
        Mark((city.x, city.y), unit * (STAR_RADIUS if name in board.wonder_cities else STICKER_CLEARANCE), _lines(name))
        for name, city in board.cities.items()
    ]
    marks += [Mark(at, unit * STAR_RADIUS * 0.75, (name,)) for name, at in lone_wonders(board, scenery).items()]
    marks += [Mark(at, ring.dial_radius) for at in ring.dials.values()]
    courses = (course_of(route, board, bends) for route in board.routes)
    ink = tuple(point for each in courses for point in each.points(_steps(each.start, each.end, unit)))
    top_left, bottom_right = (
        ring.window if board.artwork.scenery else ((0, 0), (board.artwork.width, board.artwork.height))
    )
    return _cached_places(tuple(marks), ink, Box(*top_left, *bottom_right).grown(-unit / 6), unit * NAME_SIZE)


def lone_wonders(board: Board, scenery: Scenery) -> dict[str, Point]:
    """Where the Wonders that have no city lie."""
    wonders = board.wonders
    return {name: at for name, at in scenery.lone_wonders.items() if name in wonders and not wonders[name].city}


def draw_names(labels: Iterable[Label], unit: float, lettering: Lettering) -> str:
    """Each on a pale plate. A halo round every letter would look much the same, and make phones pan slowly."""
    size, plates, words = unit * NAME_SIZE, "", []
    height = size * (ASCENT + DESCENT)
    for mark, box in labels:
        for row, line in enumerate(mark.lines):
            x, top = (box.left + box.right) / 2, box.top + row * height
            reach = max(0, text_width(line, size) / 2 + MARGIN * size - height / 2)
            plates += polyline([(x - reach, top + height / 2), (x + reach, top + height / 2)])
            words.append(lettering.write(line, (x, top + size * ASCENT), size))
    return stroke(plates, PAPER, height, stroke_opacity=0.72) + tag("g", *words, fill=INK)


def _steps(start: Point, end: Point, unit: float) -> int:
    return min(200, 1 + int(math.dist(start, end) * 6 / unit))


def _lines(name: str) -> tuple[str, ...]:
    """A long name is broken at the space nearest to its middle."""
    spaces = [index for index, letter in enumerate(name) if letter == " "]
    if len(name) <= 11 or not spaces:
        return (name,)
    cut = min(spaces, key=lambda index: abs(index - len(name) / 2))
    return name[:cut], name[cut + 1 :]
