"""Made-up painted maps, each in a style of its own, and how well a draft matches the truth."""

import math
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np
from msgspec.structs import replace

from pi_app.games.attunement.board import Artwork, City, Route

SYLLABLES = ["Ko", "ro", "Ba", "do", "po", "le", "The", "os", "qua", "gi", "ae", "um"]


class Score(NamedTuple):
    dots: int
    false_dots: int
    paints: int
    whites: int
    routes: int
    false_routes: int
    kinds: int


def painted_map(listed, seed, cities=138, size=(2000, 1450)):
    """A photo and its board. Dot size, inks, paints, lettering, light and blur all vary with the seed."""
    rng = np.random.default_rng(seed)
    radius = rng.uniform(7, 12)
    picture, regions = _paint(listed, rng, size)
    spots = _scatter(rng, regions, cities, radius)
    names = [f"{''.join(rng.choice(SYLLABLES, 3)).title()}{index}" for index in range(len(spots))]
    ink, routes = rng.uniform(15, 50, 3).tolist(), []
    sea_ink, width = [ink, (240, 245, 245)][seed % 2], int(rng.integers(2, 4))
    for one, other in _neighbours(spots):
        points = _hand_drawn(rng, spots[one], spots[other])
        by_sea = (regions[points[:, 1].astype(int), points[:, 0].astype(int)] < 0).mean() > 0.4
        pieces = [points[at : at + 10] for at in range(0, len(points), 18)] if by_sea else [points]
        lines = [(piece * 16).astype(np.int32) for piece in pieces]
        cv2.polylines(picture, lines, False, sea_ink if by_sea else ink, width, cv2.LINE_AA, 4)
        routes.append(Route.between(names[one], names[other], "sea" if by_sea else "land"))
    found = {}
    for name, (x, y) in zip(names, spots, strict=True):
        corner = int(x + rng.choice([radius * 1.5, -radius * 5])), int(y + rng.choice([-1.8, 3.2]) * radius)
        cv2.putText(picture, name, corner, cv2.FONT_HERSHEY_SIMPLEX, radius / 18, ink, 1, cv2.LINE_AA)
        found[name] = City(list(listed.magisteria)[regions[y, x]], "Air", x, y, claimable=bool(rng.random() < 0.1))
    for city in found.values():
        axes = [int(radius * 16 * rng.uniform(0.9, 1.1)) for _ in "xy"]
        for colour, thickness in (((240, 245, 245) if city.claimable else ink, -1), (ink, 1)):
            cv2.ellipse(picture, (city.x * 16, city.y * 16), axes, 0, 0, 360, colour, thickness, cv2.LINE_AA, 4)
    board = replace(
        listed, cities=found, routes=tuple(sorted(routes)), wonders={}, links=(), artwork=Artwork(*size, 30)
    )
    return _photographed(rng, picture), board


def score(draft, board):
    names = {}
    for dot in draft.dots:
        away, name = min((math.dist((dot.x, dot.y), (city.x, city.y)), name) for name, city in board.cities.items())
        if away < board.artwork.sticker_diameter / 4 and name not in names.values():
            names[dot.id] = name
    pairs = [(dot, board.cities[names[dot.id]]) for dot in draft.dots if dot.id in names]
    truth = {frozenset((route.one, route.other)): route.kind for route in board.routes}
    found = {frozenset(names.get(end, end) for end in (route.one, route.other)): route.kind for route in draft.routes}
    return Score(
        dots=len(pairs),
        false_dots=len(draft.dots) - len(pairs),
        paints=sum(dot.magisterium == city.magisterium for dot, city in pairs),
        whites=sum(dot.claimable == city.claimable for dot, city in pairs),
        routes=len(found.keys() & truth.keys()),
        false_routes=len(draft.routes) - len(found.keys() & truth.keys()),
        kinds=len(found.items() & truth.items()),
    )


def _clouds(rng, size, grain):
    return cv2.resize(rng.standard_normal((grain, grain), np.float32), size, interpolation=cv2.INTER_CUBIC)


def _paint(listed, rng, size):
    """The paint, and the index of each pixel's Magisterium, with -1 for sea."""
    xs, ys = np.meshgrid(*(np.linspace(0, 1, side, dtype=np.float32) for side in size))
    xs, ys = (axis + 0.025 * _clouds(rng, size, 9) + 0.004 * _clouds(rng, size, 50) for axis in (xs, ys))
    turns = (np.arctan2(ys - 0.5, xs - 0.5) / math.tau + rng.random()) % 1
    regions = rng.permutation(6)[(turns * 6).astype(int) % 6]
    regions[np.hypot((xs - 0.5) / 0.28, (ys - 0.5) / 0.13) < 1] = -1
    nominal = np.array([list(bytes.fromhex(each.colour[1:]))[::-1] for each in listed.magisteria.values()])
    thinned = rng.uniform(0, 0.35)
    paints = np.vstack([nominal * (1 - thinned) + 235 * thinned + rng.normal(0, 6, (6, 3)), (215, 195, 140)])
    picture = paints.astype(np.float32)[regions] * (1 + 0.03 * _clouds(rng, size, 120))[..., None]
    picture[cv2.morphologyEx((regions < 0).astype(np.uint8), cv2.MORPH_GRADIENT, np.ones((2, 2))) > 0] = 60
    cv2.rectangle(picture, (0, 0), size, (235, 242, 245), 40)
    return picture.clip(0, 255).astype(np.uint8), regions


def _scatter(rng, regions, count, radius):
    height, width = regions.shape
    spots, reach = [], int(radius * 1.5)
    while len(spots) < count:
        x, y = int(rng.integers(70, width - 70)), int(rng.integers(70, height - 70))
        around = regions[y - reach : y + reach, x - reach : x + reach]
        if around.min() == around.max() >= 0 and all(math.dist((x, y), spot) > radius * 7 for spot in spots):
            spots.append((x, y))
    return spots


def _neighbours(spots):
    """Pairs with no third city near the way between them."""
    points = np.array(spots)
    for one, other in combinations(range(len(spots)), 2):
        away = np.linalg.norm(points - (points[one] + points[other]) / 2, axis=1)
        if (away < math.dist(spots[one], spots[other]) * 0.55).sum() == 2:
            yield one, other


def _hand_drawn(rng, start, end):
    start, end = np.array(start), np.array(end)
    length = math.dist(start, end)
    share = np.linspace(0, 1, int(length))[:, None]
    swing = sum(
        rng.normal(0, size) * np.sin(share * math.pi * wave) for wave, size in ((1, 0.06), (2, 0.012), (3, 0.004))
    )
    return start + share * (end - start) + swing * (end - start)[::-1] * (-1, 1)


def _photographed(rng, picture):
    size = picture.shape[1::-1]
    light = (rng.uniform(0.65, 0.95) + 0.07 * _clouds(rng, size, 3))[..., None] * np.float32(
        [rng.uniform(0.75, 1), 0.95, 1]
    )
    blurred = cv2.GaussianBlur(picture * light, (0, 0), rng.uniform(0.6, 1.3))
    noisy = (blurred + 3 * rng.standard_normal(picture.shape, np.float32)).clip(0, 255).astype(np.uint8)
    return cv2.imdecode(cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, 85])[1], cv2.IMREAD_COLOR)
