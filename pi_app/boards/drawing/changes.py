"""What play has changed since a map was painted, drawn over its picture."""

from __future__ import annotations

from collections.abc import Collection

from pi_app.boards.drawing.courses import course_of, draw_courses
from pi_app.boards.drawing.marks import dot
from pi_app.boards.drawing.markup import INK, PAPER, placed, stroke, tag
from pi_app.games.attunement.board import Board, Route

STRUCK_OUT = "#d81e1e"


def draw_changes(printed: Board, board: Board, claimed: Collection[str]) -> str:
    unit, before, now = board.artwork.sticker_diameter, set(printed.routes), set(board.routes)
    shapes = [draw_courses([course_of(route, board, {})], route.kind, unit * 1.4) for route in sorted(now - before)]
    shapes += [_struck_out(route, printed) for route in sorted(before - now)]
    for name, city in board.cities.items():
        if name in printed.cities and city.magisterium != printed.cities[name].magisterium:
            colour = board.magisteria[city.magisterium].colour if city.magisterium else PAPER
            disc = tag("circle", r=0.9, fill=colour, stroke=INK, stroke_width=0.05)
            shapes.append(placed((city.x, city.y), unit, disc, aria_label=f"Passed to {city.magisterium or 'nobody'}"))
        elif name not in claimed:
            continue
        shapes.append(dot((city.x, city.y), unit * 1.15, white=city.claimable and name not in claimed))
    return "".join(shapes)


def _struck_out(route: Route, printed: Board) -> str:
    """The painted line may curve, so a faint straight one says which route the cross is for."""
    unit = printed.artwork.sticker_diameter
    one, other = printed.cities[route.one], printed.cities[route.other]
    cross = "M-1-1L1 1M-1 1L1-1"
    return tag(
        "g",
        stroke(f"M{one.x:g} {one.y:g}L{other.x:g} {other.y:g}", STRUCK_OUT, unit / 10, stroke_opacity=0.6),
        placed(
            ((one.x + other.x) / 2, (one.y + other.y) / 2),
            unit * 0.35,
            stroke(cross, PAPER, 0.9),
            stroke(cross, STRUCK_OUT, 0.5),
        ),
        aria_label=f"Destroyed {route.kind} route",
    )
