"""Pictures that a ref might pick by mistake, none of which has a city dot."""

from pathlib import Path

import cv2
import numpy as np

PROSE = "the quick brown fox, judging boxed wizards. Good food: 1,080 or 96% of a jolly big loaf; Oslo is odd!"
SIZE = 1200, 900


def _clouds(rng, grain, size=SIZE):
    return cv2.resize(rng.standard_normal((grain, grain, 3), np.float32), size, interpolation=cv2.INTER_CUBIC)


def _bytes(picture):
    return picture.clip(0, 255).astype(np.uint8)


def noise(rng):
    return rng.integers(0, 256, (*SIZE[::-1], 3), np.uint8)


def gravel(rng):
    return _bytes(130 + 60 * _clouds(rng, int(rng.integers(60, 160)))[..., :1] + 8 * _clouds(rng, 200))


def text_page(rng):
    page, scale = np.full((*SIZE, 3), 238, np.uint8), rng.uniform(0.6, 1.4)
    for y in range(60, SIZE[0] - 40, int(scale * 40)):
        line = " ".join(rng.choice(PROSE.split(), 20))
        cv2.putText(page, line, (40, y), cv2.FONT_HERSHEY_COMPLEX, scale, (25, 25, 25), 2, cv2.LINE_AA)
    return page


def landscape(rng):
    """A cloudy sky over a rough hillside, with dark bushes and pale sheep."""
    width, height = SIZE
    rough = sum(_clouds(rng, grain)[..., :1] * 14 for grain in (6, 20, 60, 150, 400))
    sky, hill = (225, 180, 140) + 18 * _clouds(rng, 7)[..., :1], np.add((50, 115, 80), rough)
    skyline = height * (0.4 + 0.08 * _clouds(rng, 6)[0, :, 0])
    picture = _bytes(np.where((np.arange(height)[:, None] < skyline)[..., None], sky, hill))
    for colour in [(20, 40, 25)] * 60 + [(225, 230, 232)] * 15:
        at, reach = (int(rng.integers(width)), int(rng.integers(height // 2, height))), rng.uniform(4, 22)
        axes = int(reach), int(reach * rng.uniform(0.5, 1))
        cv2.ellipse(picture, at, axes, rng.uniform(-20, 20), 0, 360, colour, -1, cv2.LINE_AA)
    return cv2.GaussianBlur(picture, (0, 0), 0.8)


def screenshot(_):
    """The foot of the demo's picture, which is all text, buttons and coloured discs."""
    picture = cv2.imread(str(Path(__file__).parents[3] / "docs/demo.jpg"))
    return picture[picture.shape[0] * 3 // 4 :].copy()


MADE_UP = (noise, gravel, text_page, landscape)
KINDS = (*MADE_UP, screenshot)
