"""Painted maps that no reader has seen, and shop stickers to put on them. Colours are linear blue, green, red."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from pi_app.vision.arrays import linear

STICKER = 30
FURTHEST_OFF = 0.85
PAINTS = ("#5d9a48", "#8d8f90", "#3f6fc0", "#e8bc3a", "#c8505c", "#8668ac")
MAGISTERIA = ("Rome", "Greece", "Carthage", "Egypt", "Hellas Phoenicia", "Persia")
SEA, INK, PAPER = "#9cc8dc", "#2a2826", "#f0ece0"
SYLLABLES = ["ka", "lo", "mi", "ra", "the", "su", "ne", "po", "di", "ba", "gor", "tes"]
# One of each kind, as (colour, finish). None of them is the colour that a board lists.
SHOP = {
    "Devotion": ("#f09cc0", "plain"), "Curiosity": ("#c09838", "foil"), "Liminality": ("#b0b2b6", "foil"),
    "Savagery": ("#70482e", "plain"), "Patriotism": ("#f08030", "plain"), "Solitude": ("#2c9050", "plain"),
    "Domination": ("#70409c", "plain"), "Delirium": ("#2060c0", "plain"), "Ingenuity": ("#d42c34", "plain"),
    "Euphoria": ("#f6dc30", "plain"), "Purity": ("#f8f8f6", "plain"), "Serendipity": ("#28b8bc", "plain"),
    "Mortality": ("#f4f4f4", "halved"), "Passion": ("#a0d03c", "plain"), None: ("#28282a", "plain"),
}  # fmt: skip


def pigment(colour):
    return linear(np.frombuffer(bytes.fromhex(colour[1:]), np.uint8)[::-1].reshape(1, 1, 3).copy()).ravel()


def clouds(rng, shape, cells):
    """Smooth noise of about unit strength, with this many (rows, columns) of lumps."""
    return cv2.resize(rng.normal(size=cells).astype(np.float32), shape[1::-1], interpolation=cv2.INTER_CUBIC)


def lay(picture, mask, colour):
    """Paint through a mask of 0 to 255."""
    picture += (mask.astype(np.float32) / 255)[..., None] * (colour - picture)


@dataclass(frozen=True)
class Sticker:
    """`concept` is None for a black one. `off` is from its city, and `turn` and `sheen` show on foil.

    A half-peeled one is folded back at `fold`, in diameters from its middle, and shows its pale underside.
    `shade` is its dye's brightness, where 1 is the shop's.
    """

    concept: str | None
    off: complex
    turn: float
    sheen: float
    fold: float | None = None
    shade: float = 1

    @classmethod
    def stuck(cls, concept, rng):
        off = min(abs(rng.normal(0, 0.1)), 0.2) * STICKER * np.exp(2j * np.pi * rng.random())
        return cls(concept, off, rng.uniform(0, 2 * np.pi), rng.uniform(0.75, 1.2))

    @classmethod
    def slapped(cls, concept, rng, pile):
        """Anywhere up to `FURTHEST_OFF` from the dot, or roughly on top of the pile. One in ten is half peeled."""
        aim, miss = (pile[-1].off, 0.45) if pile else (0, FURTHEST_OFF)
        off = aim + rng.uniform(0, miss) * STICKER * np.exp(2j * np.pi * rng.random())
        off *= min(FURTHEST_OFF * STICKER / abs(off), 1)
        fold = rng.uniform(0.3, 0.4) if rng.random() < 0.1 else None
        return replace(cls.stuck(concept, rng), off=off, fold=fold)


class Painting:
    def __init__(self, seed, cities=140, size=(1900, 1340), shape="round"):
        rng = np.random.default_rng(seed)
        self.size, self.shape = size, shape
        self._dyes = {concept: pigment(colour) * rng.uniform(0.92, 1.05, 3) for concept, (colour, _) in SHOP.items()}
        regions = self._paint(rng)
        self.cities = self._found_cities(rng, cities, regions)
        self.magisteria = {name: MAGISTERIA[regions[int(at.imag), int(at.real)]] for name, at in self.cities.items()}
        self.routes = self._routes()
        self._ink(rng)

    def add_city(self, name, beside, away):
        """One that is nearer to another than the painter would put it."""
        at = self.cities[name] = self.cities[beside] + away
        self.magisteria[name] = self.magisteria[beside]
        cv2.circle(self.paper, (int(at.real), int(at.imag)), round(0.3 * STICKER), pigment(INK).tolist(), cv2.FILLED)

    def restick(self, paper, city, piles):
        """Draw one city's pile afresh, with whatever reaches over from its neighbours."""
        middle, reach = self.cities[city], round(1.5 * STICKER)
        left, top = round(middle.real) - reach, round(middle.imag) - reach
        square = np.s_[top : top + 2 * reach, left : left + 2 * reach]
        paper[square] = self.paper[square]
        rows, columns = np.mgrid[square]
        for name, pile in piles.items():
            for sticker in pile if abs(self.cities[name] - middle) < 2.5 * reach else ():
                place = (columns + 1j * rows - self.cities[name] - sticker.off) * np.exp(1j * sticker.turn) / STICKER
                self._draw(paper[square], sticker, place)

    def _draw(self, paper, sticker, place):
        fold = sticker.fold or 1
        for shown, colour in ((place, self._face(sticker, place)), (2 * fold - place.conj(), pigment(PAPER))):
            inside = np.minimum(self._inside(shown), fold - place.real)
            lay(paper, np.clip(inside * STICKER + 0.5, 0, 1) * 255, colour)

    def _inside(self, place):
        if self.shape == "square":
            return 0.45 - np.maximum(abs(place.real), abs(place.imag))
        if self.shape == "star":
            return 0.3 + 0.32 * abs(np.angle(place**5)) ** 1.5 / np.pi**1.5 - abs(place)
        return 0.5 - abs(place)

    def _face(self, sticker, place):
        dye, finish = sticker.shade * self._dyes[sticker.concept], SHOP[sticker.concept][1]
        if finish == "foil":
            return dye * (sticker.sheen * (0.65 + 0.6 * np.exp(-(((place.real - 0.08) / 0.16) ** 2))))[..., None]
        return np.where(place.real[..., None] > 0, dye, pigment(INK)) if finish == "halved" else dye

    def _paint(self, rng):
        width, height = self.size
        down, across = np.mgrid[: height // 4, : width // 4].astype(np.float32)
        place = across / across.max() + 1j * down / down.max()
        place += 0.025 * (clouds(rng, place.shape, (9, 12)) + 1j * clouds(rng, place.shape, (9, 12)))
        seats = rng.permutation([x + 1j * y for x in (0.17, 0.5, 0.83) for y in (0.25, 0.75)])
        small = np.argmin([abs(place - seat) for seat in seats], axis=0).astype(np.uint8)
        small[np.hypot((place.real - 0.5) / 0.27, (place.imag - 0.5) / 0.14) < 1] = len(PAINTS)
        regions = cv2.medianBlur(cv2.resize(small, self.size, interpolation=cv2.INTER_NEAREST), 9)
        paints = np.array([pigment(colour) * rng.uniform(0.8, 1.15, 3) for colour in (*PAINTS, SEA)], np.float32)
        thinness = 0.05 + 0.025 * clouds(rng, regions.shape, (90, 30)) + 0.02 * clouds(rng, regions.shape, (8, 10))
        self.paper = paints[regions]
        lay(self.paper, np.clip(thinness, 0, 1) * 255, pigment(PAPER))
        lay(self.paper, cv2.dilate(cv2.Canny((regions == len(PAINTS)) * np.uint8(255), 1, 2), None) // 2, pigment(INK))
        cv2.rectangle(self.paper, (0, 0), self.size, pigment(PAPER).tolist(), 44)
        return regions

    def _found_cities(self, rng, count, regions):
        cities = {}
        while len(cities) < count:
            x, y = (int(rng.uniform(2.5 * STICKER, side - 2.5 * STICKER)) for side in self.size)
            clear = all(abs(complex(x, y) - other) > 2.7 * STICKER for other in cities.values())
            if clear and regions[y, x] < len(PAINTS):
                cities.setdefault("".join(rng.choice(SYLLABLES, 3)).title(), complex(x, y))
        return cities

    def _routes(self):
        def nearest(name):
            return sorted(self.cities, key=lambda other: abs(self.cities[other] - self.cities[name]))[1:4]

        return sorted({tuple(sorted((name, other))) for name in self.cities for other in nearest(name)})

    def _ink(self, rng):
        ink, white = (np.zeros(self.paper.shape[:2], np.uint8) for _ in range(2))
        along = np.linspace(0, 1, 12)
        for ends in self.routes:
            one, other = (self.cities[end] for end in ends)
            curve = one + (other - one) * (along + 1j * rng.normal(0, 0.15) * along * (1 - along))
            cv2.polylines(ink, [np.int32(np.column_stack([curve.real, curve.imag]) * 8)], False, 230, 2, cv2.LINE_AA, 3)
        for name, at in self.cities.items():
            centre, radius = (int(at.real), int(at.imag)), round(STICKER * rng.uniform(0.26, 0.35))
            label = centre[0] - 30, centre[1] + int(rng.choice([-22, 34]))
            cv2.putText(ink, name, label, cv2.FONT_HERSHEY_SIMPLEX, rng.uniform(0.5, 0.62), 230, 2, cv2.LINE_AA)
            cv2.circle(white if rng.random() < 0.12 else ink, centre, radius, 255, cv2.FILLED, cv2.LINE_AA)
        lay(self.paper, ink, pigment(INK))
        lay(self.paper, white, pigment(PAPER))
