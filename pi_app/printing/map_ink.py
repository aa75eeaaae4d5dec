"""The map at full size, with the LEDs' holes marked on it. Any page can show any part of it."""

from __future__ import annotations

import io
from collections.abc import Mapping
from typing import NamedTuple

from PIL import Image, ImageOps

from pi_app.boards.drawing import Point, map_svg, places, view_box
from pi_app.games.attunement.board import Board
from pi_app.printing.document import INK, Document
from pi_app.printing.paper import map_size, mm_per_pixel
from pi_app.printing.stencil import Stencil

LONGEST_PICTURE = 6000
HOLE_MARK_RADIUS = 1.0


class Area(NamedTuple):
    """In mm from the map's top left corner."""

    x: float
    y: float
    width: float
    height: float

    def is_near(self, point: Point, reach: float) -> bool:
        x, y = point[0] - self.x, point[1] - self.y
        return -reach < x < self.width + reach and -reach < y < self.height + reach


class MapInk:
    def __init__(self, pdf: Document, board: Board, files: Mapping[str, bytes]) -> None:
        self._pdf, self._box, self._scale = pdf, view_box(board), mm_per_pixel(board)
        self.whole = Area(0, 0, *map_size(board))
        self.holes = [self._in_mm(point) for points in places(board).values() for point in points]
        self._drawing = Stencil(pdf, map_svg(board, board, files), map_size(board))
        art = board.artwork
        # The drawing's own copy of a picture is only large enough for phones.
        self._picture = _upright(files[art.picture]) if art.picture else None
        self._pictured = Area(*self._in_mm((0, 0)), art.width * self._scale, art.height * self._scale)

    def draw(self, area: Area, at: Point) -> None:
        """Put this area of the map on the page, with its top left corner `at`."""
        left, top = at[0] - area.x, at[1] - area.y
        with self._pdf.rect_clip(*at, area.width, area.height), self._pdf.local_context():
            self.draw_unmarked((left, top))
            for x, y in self.holes:
                if area.is_near((x, y), 2 * HOLE_MARK_RADIUS):
                    _mark_hole(self._pdf, left + x, top + y)

    def draw_unmarked(self, at: Point, scale: float = 1) -> None:
        self._drawing.stamp(at, scale)
        if self._picture:
            x, y, width, height = (each * scale for each in self._pictured)
            self._pdf.image(io.BytesIO(self._picture), at[0] + x, at[1] + y, width, height)

    def _in_mm(self, point: Point) -> Point:
        return (point[0] - self._box[0]) * self._scale, (point[1] - self._box[1]) * self._scale


def _mark_hole(pdf: Document, x: float, y: float) -> None:
    """It shows on black dots and white ones alike, and is too small for the camera to take for a sticker."""
    pdf.set_draw_color(INK)
    pdf.set_fill_color("#ffffff")
    pdf.set_line_width(0.25)
    pdf.circle(x, y, HOLE_MARK_RADIUS, "DF")
    pdf.line(x - HOLE_MARK_RADIUS, y, x + HOLE_MARK_RADIUS, y)
    pdf.line(x, y - HOLE_MARK_RADIUS, x, y + HOLE_MARK_RADIUS)


def _upright(picture: bytes) -> bytes:
    with Image.open(io.BytesIO(picture)) as image:
        image.thumbnail((LONGEST_PICTURE, LONGEST_PICTURE))
        ImageOps.exif_transpose(image, in_place=True)
        paper = Image.new("RGB", image.size, "white")
        paper.paste(image, mask=image.convert("RGBA") if image.has_transparency_data else None)
    paper.save(saved := io.BytesIO(), "JPEG", quality=90)
    return saved.getvalue()
