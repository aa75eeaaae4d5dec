"""The curve that each route is drawn along: solid by land, and dashed by sea."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pi_app.boards.drawing.svg import INK, PAPER, SEA_INK, Point, interpolate, pair, stroke
from pi_app.games.attunement.board import Board, Route, RouteKind

# How far a route may bow, as shares of its length, in order of choice. Land and sea bow to opposite
# sides first, so that a pair with one of each shows both.
BOWS = (0.06, -0.12, 0.18, -0.24, 0.3)
# A route across a whole crowded map cannot miss every city, and trying would be slow.
MOST_AVOIDED = 24
# On a board with over three times the shipped one's cities or routes, nothing is steered round anything.
CROWDED_CITIES, CROWDED_ROUTES = 420, 700


class RouteCurve(NamedTuple):
    """A quadratic Bézier curve from `start` to `end` through `bend`."""

    start: Point
    bend: Point
    end: Point

    @property
    def path(self) -> str:
        return f"M{pair(self.start)}Q{pair(self._control_point)} {pair(self.end)}"

    def points(self, steps: int) -> list[Point]:
        shares, control = (step / steps for step in range(steps + 1)), self._control_point
        return [
            interpolate(interpolate(self.start, control, share), interpolate(control, self.end, share), share)
            for share in shares
        ]

    @property
    def _control_point(self) -> Point:
        return interpolate(interpolate(self.start, self.end), self.bend, 2)


def is_crowded(board: Board) -> bool:
    return len(board.cities) > CROWDED_CITIES or len(board.routes) > CROWDED_ROUTES


def route_curve(route: Route, board: Board, bends: Mapping[Route, Point]) -> RouteCurve:
    """The scenery's curve for the route if it still fits, or else the flattest that avoids other cities."""
    start, end = ((board.cities[name].x, board.cities[name].y) for name in (route.one, route.other))
    middle, length = interpolate(start, end), math.dist(start, end)
    if route in bends and math.dist(bends[route], middle) < length * 0.35:
        return RouteCurve(start, bends[route], end)

    side = 1 if route.kind == "land" else -1
    twin = bends.get(Route(route.one, route.other, "sea" if route.kind == "land" else "land"))
    avoided = {} if is_crowded(board) else board.cities
    spots = [(city.x, city.y) for name, city in avoided.items() if name not in (route.one, route.other)]
    near = [spot for spot in spots if math.dist(spot, middle) < length * 0.6][:MOST_AVOIDED]
    unit = board.artwork.sticker_diameter

    def clearance(curve: RouteCurve) -> float:
        gaps = [math.dist(point, spot) for point in curve.points(16) for spot in near]
        return min(unit * 0.7, *gaps, 2 * math.dist(curve.bend, twin) if twin else unit)

    across = (start[1] - end[1]) * side, (end[0] - start[0]) * side
    choices = (RouteCurve(start, (middle[0] + across[0] * bow, middle[1] + across[1] * bow), end) for bow in BOWS)
    return max(choices, key=clearance) if near or twin else next(choices)


def draw_routes(curves: Iterable[RouteCurve], kind: RouteKind, unit: float) -> str:
    path = "".join(curve.path for curve in curves)
    if not path:
        return ""
    if kind == "land":
        return stroke(path, PAPER, unit * 0.17, stroke_opacity=0.6) + stroke(path, INK, unit * 0.085)
    dashes = f"{unit * 0.2:.2f} {unit * 0.22:.2f}"
    return "".join(
        stroke(path, colour, unit * width, stroke_dasharray=dashes)
        for colour, width in (("#eef8f6", 0.17), (SEA_INK, 0.095))
    )
