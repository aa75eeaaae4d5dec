"""A painting under a camera: its pose, lens and noise, the light, and what gets in the way."""

from dataclasses import replace

import cv2
import numpy as np

from pi_app.vision.arrays import blur
from pi_app.vision.pictures import jpeg
from tests.support.painting import SHOP, STICKER, Sticker, clouds, lay, pigment

CONDITIONS = ("daylight", "tungsten", "lanterns", "canvas", "shadows", "glare", "bumped", "covered", "led-glow")
TABLE = pigment("#6a4a30")
COINS, SKINS = ("#b08c40", "#9c5c44", "#b8b8b4"), ("#e0ac8c", "#b87c58", "#70482f")
LEDS = np.array([(1, 0.05, 0), (0, 1, 0.1), (0, 0.03, 1), (0.9, 0, 0.8), (0, 0.5, 1), (0.7, 0.8, 1)], np.float32)
LEVELS = 4095
_AMOUNTS = np.arange(LEVELS + 1) / LEVELS
SRGB = np.uint8(255.49 * np.where(_AMOUNTS < 0.0031, 12.92 * _AMOUNTS, 1.055 * _AMOUNTS ** (1 / 2.4) - 0.055) + 0.5)


class Tent:
    def __init__(self, painting, rng, condition="daylight", size=(1920, 1080), crooked=False):
        self.painting, self.rng, self.size, self.crooked = painting, rng, size, crooked
        self.piles = {}
        self.paper = painting.paper.copy()
        self.coins = []
        self._softness = rng.uniform(0.6, 1.0)
        self._shutter = np.random.default_rng(0)
        self._grain = rng.standard_normal((size[1] + 64, size[0] + 64, 3), np.float32)
        self.aim(0.15 if condition == "bumped" else 0.02)
        self.light(condition)

    def aim(self, askew, fill=0.9):
        """Put the camera somewhere new. `askew` is about the most that the map is turned, in radians."""
        (width, height), rng = self.size, self.rng
        corners = np.array([0, 1, 1, 0]) * self.painting.size[0] + np.array([0, 0, 1j, 1j]) * self.painting.size[1]
        self._scale = (fill - askew / 1.5) * min(np.divide(self.size, self.painting.size))
        seen = (corners - corners.mean()) * self._scale * np.exp(1j * rng.uniform(-askew, askew))
        seen += complex(width, height) / 2 + (rng.normal(size=(4, 2)) * (0.006 + askew / 12) * height) @ (1, 1j)
        plane = cv2.getPerspectiveTransform(*(np.float32([each.real, each.imag]).T.copy() for each in (seen, corners)))
        down, across = (np.mgrid[: height // 8, : width // 8] + 0.5) * 8 - 0.5
        off_axis = across + 1j * down - complex(width, height) / 2
        self._edge = abs(off_axis) / abs(complex(width, height) / 2)
        bent = off_axis * (1 + rng.uniform(0, 0.05) * self._edge**2) + complex(width, height) / 2
        where = cv2.perspectiveTransform(np.dstack([bent.real, bent.imag]), plane)
        where += np.dstack([clouds(rng, where.shape, (4, 5)) for _ in "xy"])
        self._where = cv2.resize(np.float32(where), self.size)
        self._through = np.zeros((height, width, 3), np.float32)
        self._coarse = where
        self.spots = {name: self.in_frame(at) for name, at in self.painting.cities.items()}
        self.sticker_pixels = STICKER * self._scale

    def light(self, condition):
        self.condition, rng, shape = condition, self.rng, self._edge.shape
        tint = {
            "tungsten": (0.35, 0.72, 1.1),
            "lanterns": (0.25, 0.55, 0.9),
            "canvas": rng.permutation([0.45, 0.6, 1.1]),
        }
        unevenness = 0.3 if condition == "lanterns" else 0.1
        level = rng.uniform(0.6, 0.9) * (1 - 0.3 * self._edge**2) * np.exp(unevenness * clouds(rng, shape, (3, 4)))
        light = level[..., None] * np.multiply(tint.get(condition, 1), rng.uniform(0.92, 1.08, 3))
        self._light = cv2.resize(np.float32(light) * (0.6 if condition == "lanterns" else 1), self.size)
        self._mix = np.float32(np.eye(3) + rng.uniform(-0.03, 0.07) * (1 - 3 * np.eye(3)))
        self._noise = 5.0 if condition == "lanterns" else 2.0
        self._glow = np.zeros_like(self._light)
        self.dazzle = dict.fromkeys(self.spots, 0)
        {"shadows": self._cast_shadows, "glare": self._glare, "led-glow": self._light_leds}.get(condition, lambda: 0)()

    def stick(self, city, concept, **exactly):
        """`exactly` may give any of the sticker's fields."""
        pile = self.piles.setdefault(city, [])
        sticker = Sticker.slapped(concept, self.rng, pile) if self.crooked else Sticker.stuck(concept, self.rng)
        pile.append(replace(sticker, **exactly))
        self.painting.restick(self.paper, city, self.piles)

    def peel(self, city, all_of_them=False):
        del self.piles[city][0 if all_of_them else -1 :]
        self.painting.restick(self.paper, city, self.piles)

    def top(self, city):
        return pile[-1].concept if (pile := self.piles.get(city)) else None

    def scatter(self, share):
        for city in self.spots:
            for _ in range((self.rng.random() < share) * (1 + (self.rng.random() < 0.15))):
                self.stick(city, self.rng.choice(list(SHOP)))

    def shine_through(self, city, light):
        """Set the LED under a city to this much blue, green and red, where 1 is the light of the room."""
        part, away = self.around(city)
        self._through[part] = np.exp(-((away / 0.5) ** 2))[..., None] * light

    def around(self, city, stickers=1.3):
        """The part of the frame by a city, and each of its pixels' distance in stickers."""
        (x, y), reach = _pixel(self.spots[city]), round(stickers * self.sticker_pixels)
        part = np.s_[max(y - reach, 0) : min(y + reach, self.size[1]), max(x - reach, 0) : min(x + reach, self.size[0])]
        down, across = np.mgrid[part]
        return part, np.hypot(down - y, across - x) / self.sticker_pixels

    def drop_coin(self, city, off=0.8):
        at = self.spots[city] + self.rng.uniform(0, off) * self.sticker_pixels * np.exp(2j * np.pi * self.rng.random())
        self.coins.append((at, self.rng.uniform(0.72, 0.95) * self.sticker_pixels, pigment(self.rng.choice(COINS))))

    def hand(self, tip, heading):
        """The outline of an arm whose forefinger ends at `tip`, as a mask of the frame."""
        mask, unit = np.zeros(self.size[::-1], np.uint8), self.sticker_pixels
        strokes = [(0, 5, 0.95), (6 + 1j, 8 + 1j, 4.4), (9 + 1j, 90 + 1j, 3.4), (3.5 - 2.4j, 7 - 0.5j, 1.1)]
        for *ends, width in strokes + [(1 + 0.6 * n + 1.4j * n, 6 + 0.9j * n, 0.9) for n in (1, 2, 3)]:
            one, other = (tip + end * unit * heading for end in ends)
            cv2.line(mask, _pixel(one), _pixel(other), 255, round(width * unit), cv2.LINE_AA)
        return mask

    def expose(self, part=np.s_[:, :], hands=()):
        """The frame, or a part of it, without its noise."""
        seen = cv2.remap(self.paper, self._where[part], None, cv2.INTER_LINEAR, borderValue=TABLE.tolist())
        corner = complex(part[1].start or 0, part[0].start or 0)
        for at, radius, metal in self.coins:
            cv2.circle(seen, _pixel(at - corner), round(radius), (metal * 0.55).tolist(), cv2.FILLED)
            cv2.circle(seen, _pixel(at - corner), round(radius * 0.88), metal.tolist(), cv2.FILLED)
            cv2.circle(seen, _pixel(at - corner), round(radius * 0.35), (metal * 0.75).tolist(), 2)
        for mask in hands:
            seen *= 1 - blur(np.roll(mask[part], (14, 18), (0, 1)), 7)[..., None] / np.float32(600)
            lay(seen, mask[part], pigment(self.rng.choice(SKINS)))
        seen *= self._light[part] + self._through[part]
        lit = blur(cv2.transform(seen + self._glow[part], self._mix), self._softness)
        return SRGB[np.clip(lit * LEVELS, 0, LEVELS).astype(np.uint16)]

    def with_noise(self, frame):
        down, across = self._shutter.integers(64, size=2)
        grain = self._grain[down : down + self.size[1], across : across + self.size[0]]
        return cv2.addWeighted(frame, 1, grain, self._noise, 0, dtype=cv2.CV_8U)

    def photo(self, hands=()):
        return jpeg(self.with_noise(self.expose(hands=hands)), 85)

    def covering(self, hands=()):
        """The share of each city's dot or top sticker, whichever is more, that is under a hand or a coin."""
        mask = np.maximum.reduce([np.zeros(self.size[::-1], np.uint8), *hands])
        for at, radius, _ in self.coins:
            cv2.circle(mask, _pixel(at), round(radius), 255, cv2.FILLED)
        side = round(self.sticker_pixels)

        def share(city):
            offsets = [0, *(top.off * self._scale for top in self.piles.get(city, [])[-1:])]
            return max(cv2.getRectSubPix(mask, (side, side), _pixel(self.spots[city] + off)).mean() for off in offsets)

        return {city: share(city) / 255 for city in self.spots}

    def in_frame(self, at):
        where = self._coarse
        row, column = np.unravel_index(np.square(where - (at.real, at.imag)).sum(axis=2).argmin(), where.shape[:2])
        top, left = max(8 * row - 8, 0), max(8 * column - 8, 0)
        near = np.square(self._where[top : top + 24, left : left + 24] - (at.real, at.imag)).sum(axis=2)
        down, across = np.unravel_index(near.argmin(), near.shape)
        return complex(left + across, top + down)

    def _cast_shadows(self):
        rng, mask = self.rng, np.zeros(self.size[::-1], np.float32)
        for width in rng.choice([8, 25, 60, 120, 260], 3):
            at, way = complex(*rng.uniform(0.25, 0.75, 2) * self.size), 3000 * np.exp(2j * np.pi * rng.random())
            cv2.line(mask, _pixel(at - way), _pixel(at + way), 1, int(width))
        self._light *= 1 - blur(mask, rng.uniform(2, 6))[..., None] * np.float32([0.55, 0.65, 0.72])

    def _glare(self):
        down, across = np.ogrid[: self.size[1], : self.size[0]]
        x, y = self.rng.uniform(0.3, 0.7, 2) * self.size
        veil = 1.6 * np.exp(-(((across - x) / self.rng.uniform(70, 140)) ** 2) - ((down - y) / 80) ** 2)
        self._glow += np.float32(veil)[..., None]
        self.dazzle = {name: veil[_pixel(at)[::-1]] for name, at in self.spots.items()}

    def _light_leds(self):
        reach = round(3 * self.sticker_pixels)
        away = np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1]) / self.sticker_pixels
        halo = np.float32(2 * np.exp(-((away / 0.2) ** 2)) + 0.5 * np.exp(-((away / 0.65) ** 2)))[..., None]
        for at in self.spots.values():
            x, y = _pixel(
                at + self.sticker_pixels * self.rng.uniform(0.95, 1.4) * np.exp(2j * np.pi * self.rng.random())
            )
            patch = self._glow[y - reach : y + reach + 1, x - reach : x + reach + 1]
            if self.rng.random() < 0.4 and patch.shape[:2] == away.shape:
                patch += halo * self.rng.choice(LEDS) * self.rng.uniform(0.3, 1)


def _pixel(at):
    return round(at.real), round(at.imag)
