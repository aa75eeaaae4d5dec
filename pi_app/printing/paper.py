"""Sizes of paper, and how large a board comes out. Measures are in mm."""

from __future__ import annotations

from pi_app.boards.drawing import view_box
from pi_app.games.attunement.board import Board

Size = tuple[float, float]

PAPERS: dict[str, Size] = {"a4": (210, 297), "letter": (215.9, 279.4), "a0": (841, 1189)}
POSTER = "a0"
# Home printers cannot reach the last 6 mm or so of a sheet.
EDGE = 10
LARGEST_STICKER = 40


def mm_per_pixel(board: Board) -> float:
    """The map fills A0, unless it has so few cities that their stickers would be the size of saucers."""
    short, long = sorted(view_box(board)[2:])
    width, height = PAPERS[POSTER]
    return min(width / short, height / long, LARGEST_STICKER / board.artwork.sticker_diameter)


def map_size(board: Board) -> Size:
    *_, width, height = view_box(board)
    return width * mm_per_pixel(board), height * mm_per_pixel(board)


def sticker_size(board: Board) -> float:
    return board.artwork.sticker_diameter * mm_per_pixel(board)
