"""A simulated camera. It renders the map and its stickers to a picture in a folder, which the service watches."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from pi_app.boards.drawing import map_picture
from pi_app.games.attunement.board import Board
from pi_app.simulator.leds import SimulatedStrip
from pi_app.vision.arrays import shrink
from pi_app.vision.pictures import decode, jpeg

WIDTH, HEIGHT = 1920, 1080
TABLE_COLOUR = (38, 58, 84)
WARM_LIGHT = (0.82, 0.9, 0.95)
# The tent is dimmed while LEDs are drawn, or those under white paper could not be seen.
DIMMED = 0.6
LARGEST_OFFSET = 0.08
FRACTION_BITS = 4


class SimulatedCamera:
    """Renders a frame only when what it sees has changed, and so uses no CPU in between."""

    def __init__(self, board: Board, files: Mapping[str, bytes], folder: Path) -> None:
        self.source = str(folder)
        self._board, self._folder = board, folder
        self._piles: dict[str, list[tuple[str, complex]]] = {}
        self._lock, self._rng = threading.Lock(), Random(0)
        self._glow: NDArray[np.uint8] | None = None
        art = board.artwork
        self._scale = 0.96 * min(WIDTH / art.width, HEIGHT / art.height)
        paper = decode(map_picture(board, files))
        paper = shrink(paper, paper.shape[1] / (art.width * self._scale))
        middle = paper.shape[1] / 2, paper.shape[0] / 2
        self._onto_table = cv2.getRotationMatrix2D(middle, 0.8, 1)
        self._onto_table[:, 2] += WIDTH / 2 - middle[0], HEIGHT / 2 - middle[1]
        self._bare = cv2.warpAffine(paper, self._onto_table, (WIDTH, HEIGHT), borderValue=TABLE_COLOUR)

    def __enter__(self) -> SimulatedCamera:
        self._folder.mkdir(parents=True, exist_ok=True)
        self._write_frame()
        return self

    def __exit__(self, *_: object) -> None:
        (self._folder / "frame.jpg").unlink(missing_ok=True)

    @property
    def stickers(self) -> dict[str, str]:
        with self._lock:
            return {city: pile[-1][0] for city, pile in self._piles.items() if pile}

    def place(self, city: str, concept: str) -> None:
        city, concept = self._board.city_names.find(city), self._board.concept_names.find(concept)
        with self._lock:
            off = complex(*(self._rng.uniform(-LARGEST_OFFSET, LARGEST_OFFSET) for _ in "xy"))
            self._piles.setdefault(city, []).append((concept, off))
            self._write_frame()

    def peel(self, city: str) -> None:
        """Take off the top sticker, if there is one."""
        with self._lock:
            del self._piles.get(self._board.city_names.find(city), [])[-1:]
            self._write_frame()

    def show_leds(self, strip: SimulatedStrip | None) -> None:
        """Draw the LEDs as they shine now, until the next call. With None, draw none."""
        glow, art = None, self._board.artwork
        if strip:
            from_board = self._onto_table * (self._scale, self._scale, 1)
            in_the_dark = strip.shine(np.zeros((art.height, art.width, 3), np.uint8))
            glow = np.asarray(cv2.warpAffine(in_the_dark, from_board, (WIDTH, HEIGHT)), np.uint8)
        with self._lock:
            if glow is not self._glow:
                self._glow = glow
                self._write_frame()

    def _write_frame(self) -> None:
        frame, diameter = self._bare.copy(), self._board.artwork.sticker_diameter * self._scale
        for name, pile in self._piles.items():
            city = self._board.cities[name]
            spot = self._onto_table @ (city.x * self._scale, city.y * self._scale, 1)
            for concept, off in pile:
                centre = np.rint((spot + diameter * np.array([off.real, off.imag])) * 2**FRACTION_BITS).astype(int)
                colour = tuple(bytes.fromhex(self._board.concepts[concept].colour[1:])[::-1])
                radius = round((diameter - 1) / 2 * 2**FRACTION_BITS)
                cv2.circle(frame, centre.tolist(), radius, colour, cv2.FILLED, cv2.LINE_AA, FRACTION_BITS)
        lit = cv2.transform(frame, np.diag(WARM_LIGHT))
        if self._glow is not None:
            lit = cv2.add(cv2.convertScaleAbs(lit, alpha=DIMMED), self._glow)
        draft = self._folder / ".frame.jpg"
        draft.write_bytes(jpeg(np.asarray(lit, np.uint8)))
        draft.replace(self._folder / "frame.jpg")
