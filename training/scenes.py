"""Draws random close-ups of a city: the bare map, whatever lies on it, and the right answers.

The variety is far wider than any one map's, so that the network learns shapes and edges and not one look.
Places are complex numbers, in stickers' diameters from the middle. Colours are square roots of reflectance, 0 to 255.
"""

from __future__ import annotations

import cmath
import math
import string
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from pi_app.vision.arrays import Array
from pi_app.vision.bare_map import STICKER
from pi_app.vision.patches import SIDE

OVERSAMPLING, FRACTION_BITS = 2, 3
UNIT, CANVAS = OVERSAMPLING * STICKER, OVERSAMPLING * SIDE
FURTHEST_OFF = 1.15
SHAPES = {"disc": 66, "square": 7, "star": 7, "oblong": 11, "tile": 9}
METALS = ((185, 185, 185), (75, 140, 170), (65, 90, 150))
"""Silver, brass and copper."""
Colour = tuple[float, ...]

_DISC = np.exp(2j * np.pi * np.arange(28) / 28) / 2
_SQUARE = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]) / 2


class Dice(Random):
    def chance(self, share: float) -> bool:
        return self.random() < share

    def heading(self) -> complex:
        return cmath.exp(2j * math.pi * self.random())

    def place(self, least: float, most: float) -> complex:
        return self.uniform(least, most) * self.heading()

    def grey(self, least: float, most: float, tint: float = 5) -> Colour:
        level = self.uniform(least, most)
        return tuple(level + self.gauss(0, tint) for _ in range(3))

    def colour(self) -> Colour:
        if self.chance(0.25):
            return self.grey(*self.choice([(25, 70), (200, 250), (60, 220)]))
        return tuple(self.uniform(30, 245) for _ in range(3))

    def near(self, colour: Colour, spread: float) -> Colour:
        gain = self.gauss(1, spread / 150)
        return tuple(min(max(gain * each + self.gauss(0, spread), 20), 250) for each in colour)


def scaled(colour: Colour, gain: float) -> Colour:
    return tuple(gain * each for each in colour)


@dataclass
class Canvas:
    """A picture that is drawn on by places."""

    pixels: Array

    def _points(self, places: Array) -> Array:
        at = (places * UNIT + (CANVAS - 1) / 2 * (1 + 1j)) * 2**FRACTION_BITS
        return np.asarray(at.view(float).reshape(-1, 2).round().astype(np.int32))

    def fill(self, outline: Array, colour: Colour) -> None:
        cv2.fillPoly(self.pixels, [self._points(outline)], colour, cv2.LINE_8, FRACTION_BITS)

    def stroke(self, places: Array | list[complex], colour: Colour, width: float, closed: bool = False) -> None:
        points, thickness = [self._points(np.asarray(places))], max(round(width * UNIT), 1)
        cv2.polylines(self.pixels, points, closed, colour, thickness, cv2.LINE_8, FRACTION_BITS)

    def write(self, text: str, place: complex, colour: Colour, size: float) -> None:
        corner = (self._points(np.array([place]))[0] >> FRACTION_BITS).tolist()
        cv2.putText(self.pixels, text, corner, cv2.FONT_HERSHEY_SIMPLEX, size, colour, 1 + (size > 0.5))

    def shade(self, outline: Array, gain: float) -> None:
        darker = cv2.convertScaleAbs(self.pixels, alpha=gain)
        mask = Canvas(np.zeros((CANVAS, CANVAS), np.uint8))
        mask.fill(outline, (1,))
        cv2.copyTo(darker, mask.pixels, self.pixels)


@dataclass
class Scene:
    """`top` is where the city's top sticker is, and `covered` the share of it that is under an obstacle."""

    bare: Array
    seen: Array
    neighbours: list[complex]
    top: complex | None
    covered: float


def draw_scene(dice: Dice) -> Scene:
    shape = dice.choices(list(SHAPES), list(SHAPES.values()))[0]
    axis = dice.heading() if dice.chance(0.5) or shape == "oblong" else 1 + 0j
    neighbours = _neighbours(dice, shape, axis)
    top = _own_place(dice, shape, neighbours) if dice.chance(0.55) else None
    paint = dice.grey(170, 245, 10) if dice.chance(0.15) else dice.colour()
    bare = Canvas(np.empty((CANVAS, CANVAS, 3), np.uint8))
    _draw_map(dice, bare, paint, shape, axis, neighbours)
    seen = Canvas(bare.pixels.copy())
    for picture in (bare, seen):
        if dice.chance(0.12):
            _draw_blemish(dice, picture, paint)
    pieces = _Pieces(dice, seen, shape, axis, paint)
    crowding = dice.uniform(0.1, 1)
    for other in neighbours:
        at = other + dice.place(0, min(0.85, 0.3 * abs(other)) * dice.random())
        if dice.chance(crowding):
            pieces.draw(at)
    if top is not None:
        pieces.pile(top)
    covered = _draw_obstacle(dice, seen, top or 0j) if dice.chance(0.22) else 0
    return Scene(bare.pixels, seen.pixels, neighbours, top, covered)


def _neighbours(dice: Dice, shape: str, axis: complex) -> list[complex]:
    if shape == "oblong":
        step, across = dice.uniform(1.5, 2.7), dice.choice([-1j, 1j]) * dice.uniform(0.6, 1.0)
        row = [axis * step * way * cmath.exp(1j * dice.gauss(0, 0.2)) for way in (-1, 1) if dice.chance(0.75)]
        return row + [each + axis * across for each in (0, *row)] * dice.chance(0.4)
    if dice.chance(0.85 if shape == "tile" else 0.07):
        step = dice.uniform(1, 1.25) if shape == "tile" else dice.uniform(1, 1.7)
        return [axis * step * complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    return [dice.place(1.3, 2.9) for _ in range(dice.choice([0, 0, 1, 1, 2]))]


def _own_place(dice: Dice, shape: str, neighbours: list[complex]) -> complex:
    """Somewhere that is nearer this city than any other, or about halfway."""
    while True:
        most = 0.45 if shape in ("oblong", "tile") else dice.choices([0.25, 0.9, FURTHEST_OFF], [3, 6, 1])[0]
        at = dice.heading() * most * dice.random() ** 0.75
        if all(abs(at) - abs(at - other) < 0.1 * abs(other) for other in neighbours):
            return at


def _draw_map(dice: Dice, canvas: Canvas, paint: Colour, shape: str, axis: complex, neighbours: list[complex]) -> None:
    cv2.rectangle(canvas.pixels, (0, 0), (CANVAS, CANVAS), paint, cv2.FILLED)
    ink = dice.grey(25, 80) if dice.chance(0.8) else dice.colour()
    for _ in range(dice.choice([0, 0, 0, 1, 2])):
        way = dice.heading()
        border = way * (dice.uniform(0, 1.5) + np.array([dice.gauss(0, 0.25) + 1j * y for y in range(-4, 5)]))
        canvas.fill(np.append(border, way * np.array([9 + 4j, 9 - 4j])), dice.colour())
        if dice.chance(0.5):
            canvas.stroke(border, ink, 0.05)
    for _ in range(dice.choice([0, 0, 0, 3, 9])):
        outline = dice.place(0, 2) + dice.choice([_DISC, _SQUARE]) * dice.place(0.1, 0.8)
        canvas.stroke(outline[: dice.randint(3, 28)], dice.near(dice.choice([paint, ink]), 35), dice.uniform(0, 0.12))
    if len(neighbours) == 8 or dice.chance(0.08):
        _draw_grid(dice, canvas, ink, neighbours[4] if len(neighbours) == 8 else axis * dice.uniform(0.9, 1.8))
    elif shape == "oblong":
        slot = _oblong(dice)
        colour = dice.colour()
        for at in (0j, *neighbours):
            canvas.fill(at + slot * axis, colour := colour if dice.chance(0.7) else dice.colour())
            canvas.stroke(at + slot * axis, dice.near(ink, 20), 0.04, closed=True)
    else:
        _draw_cities(dice, canvas, ink, neighbours)


def _draw_blemish(dice: Dice, canvas: Canvas, paint: Colour) -> None:
    """A glint, a crumb or a stroke of a pen, which is in only one of the two pictures."""
    for _ in range(dice.randint(1, 4)):
        at, colour = dice.place(0, 1.6), dice.choice([dice.grey(200, 250), dice.near(paint, 45)])
        canvas.stroke([at, at + dice.place(0, dice.choice([0.1, 1.2]))], colour, dice.uniform(0.03, 0.14))


def _draw_grid(dice: Dice, canvas: Canvas, ink: Colour, step: complex) -> None:
    if dice.chance(0.3):
        colour = dice.colour()
        for at in (1, -1, 1j, -1j):
            canvas.fill((at + _SQUARE) * step, colour)
    shift, width = dice.choice([0, 0.5]), dice.uniform(0, 0.08)
    for line in range(-2, 3):
        for way in (step, step * 1j):
            canvas.stroke([way * (line + shift - 4j), way * (line + shift + 4j)], ink, width)
    for at in (0, 1, -1, 1j, -1j):
        if dice.chance(0.15):
            canvas.write(dice.choice(string.digits), at * step - 0.25 + 0.25j, dice.colour(), 0.8)


def _draw_cities(dice: Dice, canvas: Canvas, ink: Colour, neighbours: list[complex]) -> None:
    width = dice.uniform(0.02, 0.11)
    for at in (0j, *neighbours):
        for _ in range(dice.randint(0, 5)):
            way, pale = dice.heading(), dice.chance(0.12)
            route = at + way * np.array([0, 1.2 + 1j * dice.gauss(0, 0.1), 3 + 1j * dice.gauss(0, 0.4)])
            canvas.stroke(route, dice.grey(215, 245) if pale else ink, width)
        if dice.chance(0.85):
            name = "".join(dice.choices(string.ascii_letters, k=dice.randint(4, 8)))
            canvas.write(name, at + dice.place(0.6, 1.2) - dice.uniform(0, 1.6) + 0.2j, ink, dice.uniform(0.4, 0.75))
        dot = (_DISC if dice.chance(0.9) else _SQUARE) * dice.uniform(0.4, 0.8 if dice.chance(0.85) else 1.2)
        if dice.chance(0.95):
            canvas.fill(at + dot, dice.choices([ink, dice.grey(215, 248), dice.colour()], [13, 4, 3])[0])
        if dice.chance(0.4):
            canvas.stroke(at + dot * dice.choice([1, 1, 1.5]), ink, 0.05, closed=True)


def _oblong(dice: Dice) -> Array:
    return np.asarray(_SQUARE.real * dice.uniform(1.3, 2.4) + 1j * _SQUARE.imag * dice.uniform(0.45, 0.8))


def _star(points: int, inner: float, outer: float) -> Array:
    return np.asarray(np.exp(1j * np.pi * np.arange(2 * points) / points) * np.tile([outer, inner], points))


class _Pieces:
    """Draws stickers or playing pieces, all of one shape and thickness."""

    def __init__(self, dice: Dice, canvas: Canvas, shape: str, axis: complex, paint: Colour) -> None:
        self._dice, self._canvas, self._shape, self._axis, self._paint = dice, canvas, shape, axis, paint
        self._size = dice.uniform(0.92, 1.08) if dice.chance(0.75) else dice.uniform(0.7, 1.18)
        self._thick = shape in ("oblong", "tile") or dice.chance(0.2)
        self._shadow, self._side = dice.place(0.03, 0.45 if shape == "oblong" else 0.25), dice.place(0, 0.16)
        self._body = dice.grey(20, 60) if dice.chance(0.6) else dice.colour()

    def pile(self, top: complex) -> None:
        dice = self._dice
        for _ in range(0 if self._thick else dice.choice([0, 0, 0, 0, 1, 1, 2])):
            self.draw(top + dice.place(0.05, 0.4 if dice.chance(0.7) else 0.75))
        self.draw(top)

    def draw(self, at: complex) -> None:
        dice, canvas = self._dice, self._canvas
        colour = dice.choices([dice.colour(), dice.near(self._paint, 14), dice.grey(30, 60)], [15, 3, 2])[0]
        outline = at + self._outline() * self._size
        if self._thick:
            canvas.shade(outline + self._shadow, dice.uniform(0.45, 0.95))
            canvas.fill(outline + self._side, scaled(self._body if self._shape == "tile" else colour, 0.72))
        elif dice.chance(0.4):
            canvas.shade(outline + self._shadow / 4, dice.uniform(0.75, 0.95))
        canvas.fill(outline, self._body if self._shape == "tile" else colour)
        if self._shape == "tile":
            motif = dice.choice([_DISC * 0.75, _SQUARE * 0.6, _star(dice.randint(4, 8), dice.uniform(0.14, 0.3), 0.45)])
            canvas.fill(at + motif * self._size * dice.heading(), colour)
        elif self._thick:
            moulding = at + (outline - at) * dice.uniform(0.4, 0.85)
            canvas.stroke(moulding, scaled(colour, dice.uniform(0.8, 1.2)), 0.04, closed=True)
            canvas.fill(at + dice.place(0, 0.2) + _DISC * dice.uniform(0, 0.15), scaled(colour, dice.uniform(1, 2)))
        else:
            self._finish(at, outline, colour)

    def _outline(self) -> Array:
        dice = self._dice
        if self._shape == "oblong":
            return np.asarray(_oblong(dice) * self._axis * cmath.exp(1j * dice.gauss(0, 0.14)))
        if self._shape == "tile":
            return np.asarray(_SQUARE * self._axis * cmath.exp(1j * dice.gauss(0, 0.05)))
        if self._shape == "star":
            return np.asarray(_star(5, dice.uniform(0.24, 0.34), dice.uniform(0.52, 0.62)) * dice.heading())
        return np.asarray((_DISC if self._shape == "disc" else _SQUARE * 0.9) * dice.heading())

    def _finish(self, at: complex, outline: Array, colour: Colour) -> None:
        """Leaves a sticker plain, or makes it foil, two-coloured or half peeled."""
        dice, way = self._dice, self._dice.heading()
        local = (outline - at) / way

        def beyond(line: float) -> Array:
            return np.asarray(at + way * (np.maximum(local.real, line) + 1j * local.imag))

        def paint_beyond(line: float, shade: Colour) -> None:
            mask = Canvas(np.zeros((CANVAS, CANVAS), np.uint8))
            mask.fill(outline, (1,))
            mask.fill(at + way * (line - 2 + 4 * _SQUARE), (0,))
            self._canvas.pixels[mask.pixels > 0] = np.clip(shade, 0, 255)

        finish = dice.choices(["plain", "foil", "halved", "peeled"], [70, 14, 10, 6])[0]
        if finish == "halved":
            one, other = (dice.grey(215, 250), dice.grey(25, 60)) if dice.chance(0.7) else (colour, dice.colour())
            self._canvas.fill(outline, one)
            paint_beyond(0, other)
        if finish == "foil":
            peak, width, dull = dice.uniform(-0.2, 0.2), dice.uniform(0.1, 0.3), dice.uniform(0.62, 0.88)

            def sheen(line: float) -> Colour:
                return scaled(colour, dull + (1.04 - dull) * math.exp(-(((line - peak) / width) ** 2)))

            for line in (-0.7, -0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3):
                paint_beyond(line, sheen(line + 0.05))
        if finish == "peeled":
            flap = beyond(dice.uniform(0.15, 0.35))
            self._canvas.shade(flap + self._shadow / 2, 0.7)
            self._canvas.fill(flap[local.real > 0], dice.grey(190, 250) if dice.chance(0.6) else scaled(colour, 0.8))


def _draw_obstacle(dice: Dice, canvas: Canvas, target: complex) -> float:
    """Puts a coin, fingers or an arm near the target, and returns the share of a sticker there that it covers."""
    before, at, way = canvas.pixels.copy(), target + dice.place(0, dice.choice([0.9, 1.6])), dice.heading()
    if dice.chance(0.42):
        coin = at + _DISC * dice.triangular(1.22, 2.3, 1.3)
        metal = dice.near(dice.choice([*METALS, dice.colour()]), 12)
        canvas.fill(coin, scaled(metal, dice.uniform(0.6, 1)))
        canvas.fill(at + (coin - at) * dice.uniform(0.8, 0.92), metal)
        for _ in range(dice.randint(1, 12)):
            relief = at + dice.place(0, 0.35) + _DISC[: dice.randint(5, 28)] * dice.place(0.1, 0.7)
            canvas.stroke(relief, scaled(metal, dice.uniform(0.7, 1.15)), 0.05)
    else:
        level = dice.uniform(0.3, 1)
        skin = dice.near((150 * level, 180 * level, 230 * level), 10) if dice.chance(0.8) else dice.colour()
        width = dice.uniform(0.8, 1.35) if dice.chance(0.7) else dice.uniform(2, 6)
        others = [at + way * complex(dice.uniform(-0.3, 2), n * width * dice.uniform(1, 1.5)) for n in (-1, 1)]
        for tip in [each for each in others if dice.chance(0.35)] + [at]:
            finger = [tip, tip + 6 * way]
            canvas.stroke(finger, scaled(skin, dice.uniform(0.8, 1)), width)
            canvas.stroke(finger, skin, 0.7 * width)
            if dice.chance(0.3):
                canvas.fill(tip + _DISC * 0.55 * way, dice.near(scaled(skin, 1.1), 10))
    disc = Canvas(np.zeros((CANVAS, CANVAS), np.uint8))
    disc.fill(target + _DISC, (1,))
    return float((canvas.pixels != before).any(axis=2)[disc.pixels > 0].mean())
