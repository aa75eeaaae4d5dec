"""The zodiac, as a frame round the map: twelve dials, and golden strings between them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

from pi_app.boards.drawing.lettering import Lettering
from pi_app.boards.drawing.svg import (
    GOLD,
    INK,
    NIGHT,
    PAPER,
    Point,
    interpolate,
    mix,
    polyline,
    stroke,
    tag,
    transformed,
)
from pi_app.games.attunement.board import SIGNS, Artwork, Board
from pi_app.games.attunement.zodiac import golden_arcs, next_sign

# The frame is designed for a sheet this long, and scaled to any other.
DESIGN_LENGTH = 2378
BAND, DIAL_INSET, DIAL_RADIUS = 104, 76, 68
ARC_POINTS = 9
BRASS = mix(GOLD, NIGHT, 0.35)

SYMBOLS = {
    "Aries": "M0 11C0-2-2-10-7-10S-13-3-9-1M0 11C0-2 2-10 7-10S13-3 9-1",
    "Taurus": "M-10-11C-6-10-6-3 0-3S6-10 10-11M0-3a7 7 0 1 0 .01 0",
    "Gemini": "M-10-11Q0-6 10-11M-10 11Q0 6 10 11M-4-8V8M4-8V8",
    "Cancer": "M12-6C4-11-6-10-10-6a4 4 0 1 0 3-1.5M-12 6C-4 11 6 10 10 6a4 4 0 1 0-3 1.5",
    "Leo": "M-3 3a4 4 0 1 0 0 .1C-3-1-5-3-5-6C-5-13 7-13 7-6C7-1 3 3 3 8C3 12 8 12 10 9",
    "Virgo": "M-12-9Q-9-9-9-5V7M-9-5C-9-10-3-10-3-5V7M-3-5C-3-10 3-10 3-5V5Q3 10 10 11M3-1C7-7 16 1 0 11",
    "Libra": "M-11 9H11M-11 3H-4A6.5 6.5 0 1 1 4 3H11",
    "Scorpio": "M-13-9Q-10-9-10-5V8M-10-5C-10-10-4-10-4-5V8M-4-5C-4-10 2-10 2-5V4Q2 8 7 8H13M10 5L13 8L10 11",
    "Sagittarius": "M-10 10L10-10M0-10H10V0M-8-2L2 8",
    "Capricorn": "M-12-9Q-8-9-7 3C-6-3-4-9-1-9C3-9 0 8 7 8C13 8 12-1 7 0C2 1 5 11-3 11",
    "Aquarius": "M-12-2l6-5 2 5 6-5 2 5 6-5 2 5M-12 8l6-5 2 5 6-5 2 5 6-5 2 5",
    "Pisces": "M-9-11Q1 0-9 11M9-11Q-1 0 9 11M-9 0H9",
}


@dataclass(frozen=True)
class ZodiacRing:
    """The frame's geometry. `box` is its outer edge, and `scale` is map pixels per design unit."""

    box: tuple[float, float, float, float]
    scale: float

    @classmethod
    def around(cls, art: Artwork) -> ZodiacRing:
        """The ring for this map. It overlaps scenery, which leaves room for it, and lies outside any other map."""
        scale = max(art.width, art.height) / DESIGN_LENGTH
        margin = 0 if art.scenery and not art.picture else math.ceil((DIAL_INSET + DIAL_RADIUS) * scale)
        return cls((-margin, -margin, art.width + 2 * margin, art.height + 2 * margin), scale)

    @cached_property
    def dials(self) -> dict[str, Point]:
        """Clockwise from the top left: a dial at each corner, and two along each side."""
        corners = self._corners(DIAL_INSET)
        spots = [interpolate(corners[side], corners[side + 1], third / 3) for side in range(4) for third in range(3)]
        return dict(zip(SIGNS, spots, strict=True))

    @property
    def dial_radius(self) -> float:
        return DIAL_RADIUS * self.scale

    @property
    def window(self) -> tuple[Point, Point]:
        """The top left and bottom right of what shows through the frame."""
        corners = self._corners(BAND)
        return corners[0], corners[2]

    def arc(self, sign: str) -> list[Point]:
        """Evenly spaced points from the rim of this sign's dial to the rim of the next."""
        one, other = self.dials[sign], self.dials[next_sign(sign)]
        rim = min(0.5, self.dial_radius / math.dist(one, other))
        return [interpolate(one, other, rim + (1 - 2 * rim) * step / (ARC_POINTS - 1)) for step in range(ARC_POINTS)]

    def draw(self, board: Board, lettering: Lettering) -> str:
        golden, scale = golden_arcs(board), self.scale
        band = polyline(self._corners(0)) + "z" + polyline(self._corners(BAND)) + "z"
        return "".join(
            [
                tag("path", d=band, fill=NIGHT, fill_rule="evenodd"),
                stroke(polyline(self._corners(BAND)) + "z", BRASS, 5 * scale),
                stroke(polyline(self._corners(BAND + 3.5)) + "z", INK, 2 * scale),
                *(self._greek_key(sign) for sign in SIGNS),
                *(self._golden_string(sign, golden=sign in golden) for sign in SIGNS),
                *(transformed(self.dials[sign], scale, _dial(sign, board, lettering)) for sign in SIGNS),
            ]
        )

    def _corners(self, inset: float) -> list[Point]:
        x, y, width, height = self.box
        gap = inset * self.scale
        left, top, right, bottom = x + gap, y + gap, x + width - gap, y + height - gap
        return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]

    def _greek_key(self, sign: str) -> str:
        """A Greek key along the outer edge, from this dial to the next."""
        start, *_, end = self.arc(sign)
        length = math.dist(start, end) / self.scale
        keys = int(length // 34)
        path = f"M{(length - 34 * keys) / 2 - 3:.1f} -28" + "h6v-26h27v19h-13v-6h6v-6h-13v19h21" * keys
        turn = tag("g", stroke(path, mix(GOLD, NIGHT, 0.6), 2.4), transform=f"rotate({SIGNS.index(sign) // 3 * 90})")
        return transformed(start, self.scale, turn)

    def _golden_string(self, sign: str, *, golden: bool) -> str:
        path, scale = polyline([self.dials[sign], self.dials[next_sign(sign)]]), self.scale
        if not golden:
            return stroke(path, mix(NIGHT, PAPER, 0.3), 3 * scale, stroke_dasharray=f"0 {12 * scale:.3f}")
        return tag(
            "g",
            stroke(path, GOLD, 26 * scale, stroke_opacity=0.16),
            stroke(path, "#a87414", 12 * scale),
            stroke(path, "#ffd75e", 9 * scale, stroke_dasharray=f"{5 * scale:.3f} {10.5 * scale:.3f}"),
            stroke(path, "#fff3c0", 2 * scale),
            aria_label=f"Golden string from {sign} to {next_sign(sign)}",
        )


def _dial(sign: str, board: Board, lettering: Lettering) -> str:
    names = [name for name, wonder in board.wonders.items() if wonder.sign == sign]
    size = min(23, 40 / max(1, len(names)))
    lines = [
        lettering.write(name, (0, 8 + size * (row + 0.9)), size, within=100 - 22 * row / max(1, len(names) - 1))
        for row, name in enumerate(names)
    ]
    return tag(
        "g",
        tag("circle", r=DIAL_RADIUS, fill=NIGHT, stroke=GOLD, stroke_width=3),
        tag("circle", r=63.5, fill="none", stroke=BRASS, stroke_width=4, stroke_dasharray="1.5 6.812"),
        tag("circle", r=60, fill=PAPER if names else mix(PAPER, NIGHT, 0.45)),
        transformed((0, -34), 1.45, stroke(SYMBOLS[sign], "#9c2f1f", 2.3)),
        tag("g", lettering.write(sign.upper(), (0, 0), 14, spacing=0.09, within=108), fill="#6b4d22"),
        stroke("M-36 7H36", "#b9995a", 1.2),
        tag("g", *lines, fill=INK),
        aria_label=f"{sign}: {', '.join(filter(str.isprintable, names)) or 'no Wonder'}",
    )
