"""A Wonder's dial, and a golden string, on the painted map's sea."""

import cv2
import numpy as np

from tests.support.painting import INK, PAPER, pigment

RADIUS, GOLD = 36, pigment("#d8a828").tolist()


class Dial:
    """`x` and `y` are where it is in the frame, as the tent's camera is first aimed."""

    def __init__(self, tent):
        self._tent, self._at = tent, complex(*tent.painting.size) / 2
        seen = tent.in_frame(self._at)
        self.x, self.y = seen.real, seen.imag
        self.circle = {"x": self.x, "y": self.y, "radius": 1.1 * float(tent.sticker_pixels)}

    def turn(self, sign, string=False):
        """Point it at one of the twelve signs. A `string` lies across it."""
        paper = self._tent.paper
        cv2.circle(paper, self._point(0, 0), RADIUS, pigment(PAPER).tolist(), cv2.FILLED)
        for mark in range(12):
            cv2.circle(paper, self._point(0.85, mark), 2, pigment(INK).tolist(), cv2.FILLED)
        cv2.line(paper, self._point(0, 0), self._point(0.7, sign), pigment(INK).tolist(), 4)
        if string:
            cv2.line(paper, self._point(0.9, 1), self._point(0.9, 6), GOLD, 3)

    def photo(self, sign, string=False):
        self.turn(sign, string)
        return self._tent.photo()

    def _point(self, radii, sign):
        at = self._at + radii * RADIUS * np.exp(2j * np.pi * sign / 12)
        return round(at.real), round(at.imag)
