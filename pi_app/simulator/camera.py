"""A simulated camera. It renders the map and its stickers to a picture in a folder, which the service watches."""

from __future__ import annotations

import cmath
import math
import threading
from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pi_app.boards.drawing import map_picture
from pi_app.games.attunement.board import Board
from pi_app.simulator.leds import SimulatedStrip
from pi_app.vision.arrays import Array, shrink
from pi_app.vision.pictures import decode, jpeg

WIDTH, HEIGHT = 1920, 1080
TABLE_COLOUR = (38, 58, 84)
WARM_LIGHT = (0.82, 0.9, 0.95)
# The tent is dimmed while LEDs are drawn, or those under white paper could not be seen.
DIMMED = 0.6
UNDERSIDE_COLOUR = (228, 234, 238)
# In stickers' diameters: how far a player misses the dot, and the sticker that they mean to cover.
FURTHEST_OFF, FURTHEST_OFF_A_PILE = 0.85, 0.35
SHARE_OF_GAP = 0.3
"""Nobody strays further than this towards the next city."""
SHARE_HALF_PEELED, FOLD = 0.1, 0.35
FRACTION_BITS = 4


class Sticker(NamedTuple):
    """`off` is from its city, as x + iy in diameters. One that is half peeled is folded back from the side `lifted`."""

    concept: str
    off: complex
    lifted: complex | None

    def outlines(self) -> list[Array]:
        """Its face, and then any flap that shows its underside."""
        rim = np.exp(2j * np.pi * np.arange(48) / 48) / 2
        if self.lifted is None:
            return [self.off + rim]
        face, flap = rim[rim.real <= FOLD], 2 * FOLD - rim[rim.real > FOLD].conj()
        return [self.off + self.lifted * outline for outline in (face, flap[flap.imag.argsort()])]


class SimulatedCamera:
    """Renders a frame only when what it sees has changed, and so uses no CPU in between."""

    def __init__(self, board: Board, files: Mapping[str, bytes], folder: Path) -> None:
        self.source = str(folder)
        self._board, self._folder = board, folder
        self._piles: dict[str, list[Sticker]] = {}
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
            return {city: pile[-1].concept for city, pile in self._piles.items() if pile}

    def place(self, city: str, concept: str) -> None:
        city, concept = self._board.city_names.find(city), self._board.concept_names.find(concept)
        with self._lock:
            pile = self._piles.setdefault(city, [])
            lifted = self._heading() if self._rng.random() < SHARE_HALF_PEELED else None
            pile.append(Sticker(concept, self._crooked_place(city, pile), lifted))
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

    def _heading(self) -> complex:
        return cmath.rect(1, self._rng.uniform(0, math.tau))

    def _crooked_place(self, name: str, pile: list[Sticker]) -> complex:
        city, others = self._board.cities[name], (each for other, each in self._board.cities.items() if other != name)
        gap = min((math.dist((city.x, city.y), (each.x, each.y)) for each in others), default=math.inf)
        furthest = min(FURTHEST_OFF, SHARE_OF_GAP * gap / self._board.artwork.sticker_diameter)
        aim, miss = (pile[-1].off, FURTHEST_OFF_A_PILE) if pile else (0j, furthest)
        off = aim + self._rng.uniform(0, miss) * self._heading()
        return off if abs(off) <= furthest else off * furthest / abs(off)

    def _write_frame(self) -> None:
        frame, diameter = self._bare.copy(), self._board.artwork.sticker_diameter * self._scale
        for name, pile in self._piles.items():
            city = self._board.cities[name]
            spot = self._onto_table @ (city.x * self._scale, city.y * self._scale, 1)
            for sticker in pile:
                colour = tuple(bytes.fromhex(self._board.concepts[sticker.concept].colour[1:])[::-1])
                for outline, fill in zip(sticker.outlines(), (colour, UNDERSIDE_COLOUR), strict=False):
                    corners = spot + (diameter - 1) * np.column_stack([outline.real, outline.imag])
                    points = np.rint(corners * 2**FRACTION_BITS).astype(np.int32)
                    cv2.fillPoly(frame, [points], fill, cv2.LINE_AA, FRACTION_BITS)
        lit = cv2.transform(frame, np.diag(WARM_LIGHT))
        if self._glow is not None:
            lit = cv2.add(cv2.convertScaleAbs(lit, alpha=DIMMED), self._glow)
        draft = self._folder / ".frame.jpg"
        draft.write_bytes(jpeg(np.asarray(lit, np.uint8)))
        draft.replace(self._folder / "frame.jpg")
