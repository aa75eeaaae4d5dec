"""Pictures and frames: decoding any that a phone or a camera sends, safely and no further than needed."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from pi_app.base.images import BadPicture as BadPicture
from pi_app.base.images import open_upright, upright_size
from pi_app.vision.arrays import shrink

LARGEST_FILE = 30 * 1024 * 1024
FEWEST_PIXELS_A_SIDE = 64
ROWS_A_COPY = 128
"""Pillow holds the interpreter while it copies pixels out, and a whole photo would delay a move by 7 ms.

Other threads run while OpenCV converts each band. With fewer rows, that ends before they have woken.
"""

Picture = NDArray[np.uint8]
"""Rows, columns, and blue, green and red."""


THUMBNAIL_SCALE = 4
"""How many times smaller a thumbnail is than its frame."""


def decode(data: bytes, longest_side: int | None = None) -> Picture:
    """The picture the right way up, shrunk if it is longer than `longest_side`. Raises `BadPicture`."""
    if len(data) > LARGEST_FILE:
        raise BadPicture(f"The picture is larger than the limit of {LARGEST_FILE // 2**20} MB. Save a smaller one.")
    if min(size := upright_size(data)) < FEWEST_PIXELS_A_SIDE:
        raise BadPicture(f"The picture is only {size[0]} by {size[1]} pixels. Take a larger one.")
    image = open_upright(data, longest_side)
    picture = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, ROWS_A_COPY):
        band = picture[top : top + ROWS_A_COPY]
        cv2.cvtColor(np.asarray(image.crop((0, top, image.width, top + len(band)))), cv2.COLOR_RGB2BGR, band)
    return picture


def read_picture(path: Path, longest_side: int | None = None) -> Picture:
    try:
        with path.open("rb") as file:
            return decode(file.read(LARGEST_FILE + 1), longest_side)
    except OSError as error:
        raise BadPicture(f"{path} cannot be read: {error.strerror}.") from error
    except BadPicture as error:
        raise BadPicture(f"{path}: {error}") from error


def jpeg(picture: Picture, quality: int = 90) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture from a source, decoded on demand.

    `content` is pixels or a camera's own JPEG. A `photo` is a single shot, so motion cannot be judged from it.
    """

    content: Picture | bytes
    at: float = 0
    photo: bool = False

    @cached_property
    def picture(self) -> Picture:
        return _decode(self.content, cv2.IMREAD_COLOR) if isinstance(self.content, bytes) else self.content

    @cached_property
    def thumbnail(self) -> Picture:
        """A small copy for motion detection, which is much cheaper to decode."""
        if isinstance(self.content, bytes):
            return _decode(self.content, cv2.IMREAD_REDUCED_COLOR_4)
        return shrink(shrink(self.content, 2), THUMBNAIL_SCALE // 2)

    def jpeg(self, quality: int, width: int | None = None) -> bytes:
        too_wide = self.picture.shape[1] / width if width else 1
        return jpeg(shrink(self.picture, too_wide) if too_wide > 1 else self.picture, quality)


def _decode(data: bytes, how: int) -> Picture:
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), how)
    if picture is None:
        raise BadPicture("The camera sent a damaged frame. Check its cable.")
    return np.asarray(picture, np.uint8)
