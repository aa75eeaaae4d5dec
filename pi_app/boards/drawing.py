"""The one drawing of a board, for pages, the simulator and the printer."""

from __future__ import annotations

import base64
from collections.abc import Collection, Mapping
from xml.sax.saxutils import escape

import resvg_py

from pi_app.games.attunement.board import Board
from pi_app.games.cue import city_place

Point = tuple[float, float]


def view_box(board: Board) -> tuple[float, float, float, float]:
    """The drawing's left, top, width and height, in the pixels that cities are placed by."""
    return 0, 0, board.artwork.width, board.artwork.height


def places(board: Board) -> dict[str, list[Point]]:
    """Where each of a cue's places lies: one point, or several along an arc."""
    return {city_place(name): [(city.x, city.y)] for name, city in board.cities.items()}


def map_svg(printed: Board, board: Board, files: Mapping[str, bytes], claimed: Collection[str] = ()) -> str:
    """The bare map as play has changed it from the `printed` one. It refers to no other file."""
    art, unit = board.artwork, board.artwork.sticker_diameter
    shapes = [f'<rect width="{art.width}" height="{art.height}" fill="#e8dcc0"/>']
    for route in board.routes:
        one, other = board.cities[route.one], board.cities[route.other]
        shapes.append(f'<path d="M{one.x} {one.y}L{other.x} {other.y}" stroke="#654" stroke-width="{unit / 12}"/>')
    for name, city in board.cities.items():
        colour = board.magisteria[city.magisterium].colour if city.magisterium else "#ccc"
        shapes.append(f'<circle cx="{city.x}" cy="{city.y}" r="{unit * 0.7}" fill="{colour}"/>')
        shapes.append(f'<circle cx="{city.x}" cy="{city.y}" r="{unit / 4}"/>')
        shapes.append(
            f'<text x="{city.x}" y="{city.y + unit * 1.2}" text-anchor="middle" font-family="DejaVu Sans" '
            f'font-size="{unit / 2}">{escape(name)}</text>'
        )
    if art.picture:
        data = base64.b64encode(files[art.picture]).decode()
        shapes = [f'<image width="{art.width}" height="{art.height}" href="data:image/jpeg;base64,{data}"/>']
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {art.width} {art.height}">{"".join(shapes)}</svg>'


def map_picture(board: Board, files: Mapping[str, bytes]) -> bytes:
    """The bare map as a camera sees it: an encoded picture of the artwork's size."""
    if board.artwork.picture:
        return files[board.artwork.picture]
    return bytes(resvg_py.svg_to_bytes(svg_string=map_svg(board, board, files), width=board.artwork.width))
