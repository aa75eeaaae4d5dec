"""The plain way to read the map, to measure ours against: SIFT, one homography, and the nearest taught colour."""

import cv2
import numpy as np

from pi_app.boards.drawing import map_picture
from pi_app.vision.pictures import decode


class Baseline:
    def __init__(self, board, files):
        self._board, self._sift = board, cv2.SIFT.create(4000)
        self._points, self._descriptions = self._sift.detectAndCompute(decode(map_picture(board, files)), None)
        self._colours, self._concepts = [], []

    def teach(self, photo, stickers):
        for city, colour in zip(self._board.cities, self._sample(photo), strict=True):
            if city in stickers:
                self._colours.append(colour)
                self._concepts.append(stickers[city])

    def read(self, photo):
        distances = np.linalg.norm(self._sample(photo)[:, None] - np.array(self._colours), axis=2)
        return {city: self._concepts[at] for city, at in zip(self._board.cities, distances.argmin(axis=1), strict=True)}

    def _sample(self, photo):
        points, descriptions = self._sift.detectAndCompute(photo, None)
        pairs = cv2.BFMatcher().knnMatch(descriptions, self._descriptions, k=2)
        good = [
            (points[a.queryIdx].pt, self._points[a.trainIdx].pt) for a, b in pairs if a.distance < 0.75 * b.distance
        ]
        plane, _ = cv2.findHomography(*np.array(good).transpose(1, 0, 2), cv2.RANSAC, 5)
        art = self._board.artwork
        flat = cv2.cvtColor(cv2.warpPerspective(photo, plane, (art.width, art.height)), cv2.COLOR_BGR2Lab)
        size = (round(0.45 * art.sticker_diameter),) * 2
        cities = self._board.cities.values()
        return np.array([cv2.getRectSubPix(flat, size, (city.x, city.y)).mean(axis=(0, 1)) for city in cities])
