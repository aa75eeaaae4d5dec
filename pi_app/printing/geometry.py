"""How large a board comes out on paper, and how it is cut into sheets that overlap. Measures are in mm."""

from __future__ import annotations

import math
from string import ascii_uppercase
from typing import NamedTuple

from pi_app.boards.drawing import Point, view_box
from pi_app.games.attunement.board import Board
from pi_app.pdf.paper import PAPERS, POSTER, Size

LARGEST_STICKER = 40


# Labels and the ruler go in the margin, which is trimmed off or covered.
MARGIN = 12
OVERLAP = 8


def mm_per_pixel(board: Board) -> float:
    """The print's scale. The map fills A0, unless that would make stickers wider than `LARGEST_STICKER`."""
    short, long = sorted(view_box(board)[2:])
    width, height = PAPERS[POSTER]
    return min(width / short, height / long, LARGEST_STICKER / board.artwork.sticker_diameter)


def map_size(board: Board) -> Size:
    *_, width, height = view_box(board)
    return width * mm_per_pixel(board), height * mm_per_pixel(board)


def sticker_size(board: Board) -> float:
    return board.artwork.sticker_diameter * mm_per_pixel(board)


class Area(NamedTuple):
    """A rectangle, in mm from the map's top left corner."""

    x: float
    y: float
    width: float
    height: float

    def is_near(self, point: Point, reach: float) -> bool:
        x, y = point[0] - self.x, point[1] - self.y
        return -reach < x < self.width + reach and -reach < y < self.height + reach


class Tile(NamedTuple):
    """One sheet of a tiled map. Its neighbours to the right and below cover the last `OVERLAP` of its `area`."""

    row: int
    column: int
    area: Area

    @property
    def label(self) -> str:
        return f"{ascii_uppercase[self.row]}{self.column + 1}"


class Tiling(NamedTuple):
    sheet: Size
    tiles: list[Tile]

    @classmethod
    def of(cls, whole: Area, paper: Size) -> Tiling:
        """Tile the area in portrait or landscape, whichever takes fewer sheets."""
        return min((cls._onto(whole, sheet) for sheet in (paper, paper[::-1])), key=lambda each: len(each.tiles))

    @classmethod
    def _onto(cls, whole: Area, sheet: Size) -> Tiling:
        tiles = [
            Tile(row, column, Area(x, y, width, height))
            for row, (y, height) in enumerate(_spans(whole.height, sheet[1]))
            for column, (x, width) in enumerate(_spans(whole.width, sheet[0]))
        ]
        return cls(sheet, tiles)


def _spans(length: float, sheet: float) -> list[tuple[float, float]]:
    """Where each tile starts, and its length. They are equal, so that none is a sliver."""
    count = max(1, math.ceil((length - OVERLAP) / (sheet - 2 * MARGIN - OVERLAP)))
    step = (length - OVERLAP) / count
    return [(index * step, step + OVERLAP) for index in range(count)]
