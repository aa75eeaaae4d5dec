"""Cutting a large map into sheets that overlap."""

from __future__ import annotations

import math
from string import ascii_uppercase
from typing import NamedTuple

from pi_app.printing.map_ink import Area
from pi_app.printing.paper import Size

# Labels and the ruler go in the margin, which is trimmed off or covered.
MARGIN = 12
OVERLAP = 8


class Tile(NamedTuple):
    """`area` is all that it prints. Its neighbours to the right and below cover the last `OVERLAP` of that."""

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
        """With the paper whichever way up takes fewer sheets."""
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
