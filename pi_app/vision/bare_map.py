"""The reference picture: the map without stickers, at the scale to which every frame is warped."""

from __future__ import annotations

from collections.abc import Mapping

import cv2
import numpy as np

from pi_app.base.errors import Problem
from pi_app.boards.drawing import map_picture
from pi_app.games.attunement.board import Board
from pi_app.vision.arrays import Array, linear, shrink
from pi_app.vision.pictures import Picture, decode

STICKER = 16
"""A sticker's diameter on the bare map, in pixels. The reader's other sizes follow from it."""
MARGIN = 4 * STICKER
MOST_STICKERS_ACROSS = 160
DETAIL_SIDE, MOST_DETAIL_ZOOM = 800, 2


class BareMap:
    """It is cut down to the cities and a margin, as the table round the map does not move when the map does."""

    def __init__(self, board: Board, files: Mapping[str, bytes]) -> None:
        art = board.artwork
        if max(art.width, art.height) > MOST_STICKERS_ACROSS * art.sticker_diameter:
            raise Problem(
                f"The map is over {MOST_STICKERS_ACROSS} stickers across, too many for a camera to read. "
                "Check sticker_diameter in board.toml."
            )
        self.board = board
        self.names = list(board.cities)
        self.scale = STICKER / art.sticker_diameter
        centres = np.array([(city.x, city.y) for city in board.cities.values()]) * self.scale
        self.origin = np.floor(centres.min(axis=0)) - MARGIN
        self.centres = centres - self.origin

        whole = decode(
            map_picture(board, files), longest_side=max(round(2 * self.scale * max(art.width, art.height)), 512)
        )
        zoom = float(np.clip(DETAIL_SIDE / (np.ptp(self.centres, axis=0).max() + 2 * MARGIN), 1, MOST_DETAIL_ZOOM))
        grey = shrink(cv2.cvtColor(whole, cv2.COLOR_BGR2GRAY), whole.shape[1] / (art.width * self.scale * zoom))
        self.detail = self._cut(grey, cv2.BORDER_REPLICATE, zoom)
        """The same part of the map in grey, and larger if it is a small one, so that its fine print can be matched."""
        whole = shrink(whole, whole.shape[1] / (art.width * self.scale))
        self.picture: Picture = self._cut(whole, cv2.BORDER_REPLICATE)
        self.pictured = self._cut(np.ones(whole.shape[:2], np.uint8), cv2.BORDER_CONSTANT) > 0
        # A photograph of the map has its own light, which its brightest paper shows.
        lit = linear(self.picture)[self.pictured]
        self.white = _paper_white(lit) if art.picture else np.ones(3, np.float32)

    def near_cities(self, stickers: float) -> Array:
        """A mask of all that lies within this many stickers' diameters of a city."""
        mask = np.zeros(self.picture.shape[:2], np.uint8)
        for x, y in np.rint(self.centres).astype(int).tolist():
            cv2.circle(mask, (x, y), round(stickers * STICKER), 1, cv2.FILLED)
        return mask > 0

    def _cut(self, whole: Array, border: int, zoom: float = 1) -> Array:
        width, height = (np.ceil(self.centres.max(axis=0)).astype(int) + MARGIN) // 4 * 4
        shift = np.column_stack([np.eye(2), -self.origin * zoom])
        size = round(width * zoom), round(height * zoom)
        return cv2.warpAffine(whole, shift, size, flags=cv2.INTER_NEAREST, borderMode=border)


def _paper_white(lit: Array) -> Array:
    palest = lit.min(axis=1)
    paper = np.median(lit[palest >= np.quantile(palest, 0.995)], axis=0)
    return np.asarray(np.maximum(paper, max(0.6 * paper.max(), 0.1)), np.float32)
