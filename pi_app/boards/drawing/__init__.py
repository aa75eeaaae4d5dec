"""Draws a board as SVG, for pages, the simulator and the printer. The drawing shows nothing secret."""

from __future__ import annotations

import base64
import math
from collections.abc import Collection, Mapping
from functools import lru_cache

import resvg_py
from msgspec.structs import replace

from pi_app.base.images import as_jpeg, open_upright
from pi_app.boards.artwork import LONGEST_KEPT, SCENERY_FORMAT, STICKERS_ACROSS, Scenery, decode_scenery
from pi_app.boards.drawing.cities import dot, draw_names, labels_of, lone_wonders, star
from pi_app.boards.drawing.curves import draw_routes, route_curve
from pi_app.boards.drawing.lettering import Lettering
from pi_app.boards.drawing.ring import ZodiacRing
from pi_app.boards.drawing.svg import INK, NIGHT, PAPER, Point, number, stroke, tag, transformed
from pi_app.boards.drawing.terrain import draw_terrain
from pi_app.games.attunement.board import MOST_ELONGATED, SIGNS, Board, Route
from pi_app.games.cue import arc_place, city_place, dial_place

__all__ = ["Point", "drawable", "map_picture", "map_svg", "places", "view_box"]

# A phone's photo is many megabytes, and every phone in the tent fetches the drawing at each change.
LONGEST_SHOWN = 2560
FARTHEST = 100_000

ViewBox = tuple[float, float, float, float]

DESTROYED_COLOUR = "#d81e1e"


def drawable(board: Board) -> Board:
    """The board with its sizes and positions brought within bounds, so that drawing it always ends soon.

    A board that is read from files is already so. One that an earlier release stored, or a script adopted, may not be.
    """
    art = board.artwork
    long = min(max(art.width, art.height, 1), FARTHEST)
    width, height = (min(max(side, math.ceil(long / MOST_ELONGATED)), long) for side in (art.width, art.height))
    art = replace(art, width=width, height=height)
    least, most = art.sticker_range
    if not least <= art.sticker_diameter <= most:
        art = replace(art, sticker_diameter=long / STICKERS_ACROSS)
    astray = {
        name: replace(city, x=min(max(city.x, 0), width), y=min(max(city.y, 0), height))
        for name, city in board.cities.items()
        if not (0 <= city.x <= width and 0 <= city.y <= height)
    }
    return replace(board, artwork=art, cities=board.cities | astray) if astray or art != board.artwork else board


def view_box(board: Board) -> ViewBox:
    """The drawing's left, top, width and height, in the pixels that cities are placed by."""
    return ZodiacRing.around(drawable(board).artwork).box


def places(board: Board) -> dict[str, list[Point]]:
    """The position of each place that a lighting cue can name: one point, or several along an arc."""
    board = drawable(board)
    ring = ZodiacRing.around(board.artwork)
    return (
        {city_place(name): [(city.x, city.y)] for name, city in board.cities.items()}
        | {dial_place(sign): [ring.dials[sign]] for sign in SIGNS}
        | {arc_place(sign): ring.arc(sign) for sign in SIGNS}
    )


def map_svg(printed: Board, board: Board, files: Mapping[str, bytes], claimed: Collection[str] = ()) -> str:
    """The bare map as play has changed it from the `printed` one. It refers to no other file."""
    return _svg(drawable(printed), drawable(board), files, claimed, view_box(board))


def map_picture(board: Board, files: Mapping[str, bytes]) -> bytes:
    """The bare map as a camera sees it: an encoded picture of the artwork's shape, and its size unless that is huge."""
    board = drawable(board)
    art = board.artwork
    if art.picture:
        return files[art.picture]
    scale = min(1, LONGEST_KEPT / max(art.width, art.height))
    svg = _svg(board, board, files, (), (0, 0, art.width, art.height))
    return _rendered(svg, math.ceil(art.width * scale), math.ceil(art.height * scale))


def _svg(printed: Board, board: Board, files: Mapping[str, bytes], claimed: Collection[str], frame: ViewBox) -> str:
    art, lettering = board.artwork, Lettering()
    if art.picture:
        picture = tag("image", width=art.width, height=art.height, href=_data_url(files[art.picture]))
        body = picture + draw_changes(printed, board, claimed)
    else:
        scenery = decode_scenery(files[art.scenery]) if art.scenery else Scenery(SCENERY_FORMAT)
        body = _drawn_map(printed, board, scenery, claimed, lettering)
    ring = ZodiacRing.around(art).draw(board, lettering)
    return tag(
        "svg",
        tag("defs", lettering.definitions()),
        tag("rect", x=frame[0], y=frame[1], width=frame[2], height=frame[3], fill=NIGHT),
        body,
        ring,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(number, frame)),
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _drawn_map(printed: Board, board: Board, scenery: Scenery, claimed: Collection[str], lettering: Lettering) -> str:
    unit, bends = board.artwork.sticker_diameter, dict(scenery.bends)
    spots = {name: (city.x, city.y) for name, city in board.cities.items()}
    routes = (
        draw_routes((route_curve(route, board, bends) for route in board.routes if route.kind == kind), kind, unit)
        for kind in ("sea", "land")
    )
    return "".join(
        [
            draw_terrain(board, scenery, lettering),
            *routes,
            *(star(spots[name], unit) for name in sorted(board.wonder_cities)),
            *(star(at, unit * 0.75) for at in lone_wonders(board, scenery).values()),
            # Names stay where they were printed, whatever roads are built through them.
            draw_names(labels_of(printed, scenery), unit, lettering),
            *(
                dot(spots[name], unit, white=city.claimable and name not in claimed)
                for name, city in board.cities.items()
            ),
        ]
    )


@lru_cache(maxsize=1)
def _data_url(picture: bytes) -> str:
    """The picture as a `data:` URL: upright, no larger than a page needs, and without its EXIF."""
    return "data:image/jpeg;base64," + base64.b64encode(as_jpeg(open_upright(picture, LONGEST_SHOWN), 82)).decode()


@lru_cache(maxsize=1)
def _rendered(svg: str, width: int, height: int) -> bytes:
    return bytes(
        resvg_py.svg_to_bytes(svg_string=svg, width=width, height=height, skip_system_fonts="<text" not in svg)
    )


def draw_changes(printed: Board, board: Board, claimed: Collection[str]) -> str:
    """Draw over a map's picture what play has changed: routes, Magisteria and claimed cities."""
    unit, before, now = board.artwork.sticker_diameter, set(printed.routes), set(board.routes)
    shapes = [draw_routes([route_curve(route, board, {})], route.kind, unit * 1.4) for route in sorted(now - before)]
    shapes += [_destroyed_route(route, printed) for route in sorted(before - now)]
    for name, city in board.cities.items():
        if name in printed.cities and city.magisterium != printed.cities[name].magisterium:
            colour = board.magisteria[city.magisterium].colour if city.magisterium else PAPER
            disc = tag("circle", r=0.9, fill=colour, stroke=INK, stroke_width=0.05)
            shapes.append(
                transformed((city.x, city.y), unit, disc, aria_label=f"Passed to {city.magisterium or 'nobody'}")
            )
        elif name not in claimed:
            continue
        shapes.append(dot((city.x, city.y), unit * 1.15, white=city.claimable and name not in claimed))
    return "".join(shapes)


def _destroyed_route(route: Route, printed: Board) -> str:
    """A cross on a destroyed route. The painted line may curve, so a faint straight line joins its cities."""
    unit = printed.artwork.sticker_diameter
    one, other = printed.cities[route.one], printed.cities[route.other]
    cross = "M-1-1L1 1M-1 1L1-1"
    return tag(
        "g",
        stroke(f"M{one.x:g} {one.y:g}L{other.x:g} {other.y:g}", DESTROYED_COLOUR, unit / 10, stroke_opacity=0.6),
        transformed(
            ((one.x + other.x) / 2, (one.y + other.y) / 2),
            unit * 0.35,
            stroke(cross, PAPER, 0.9),
            stroke(cross, DESTROYED_COLOUR, 0.5),
        ),
        aria_label=f"Destroyed {route.kind} route",
    )
