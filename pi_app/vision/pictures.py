"""Pictures and frames: decoding any that a phone or a camera sends, safely and no further than needed."""

from __future__ import annotations

import io
import warnings
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from pi_app.base.errors import Problem
from pi_app.vision.arrays import shrink

LARGEST_FILE = 30 * 1024 * 1024
MOST_PIXELS = 60_000_000
FEWEST_PIXELS_A_SIDE = 64
FORMATS = ("JPEG", "PNG", "WEBP")

Picture = NDArray[np.uint8]
"""Rows, columns, and blue, green and red."""


THUMBNAIL_SCALE = 4
"""How many times smaller a thumbnail is than its frame."""


class BadPicture(Problem):
    pass


def decode(data: bytes, longest_side: int | None = None) -> Picture:
    """The picture the right way up, shrunk if it is longer than `longest_side`. Raises `BadPicture`."""
    if len(data) > LARGEST_FILE:
        raise BadPicture(f"The picture is larger than the limit of {LARGEST_FILE // 2**20} MB. Save a smaller one.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=FORMATS) as image:
            _check_size(*image.size)
            if longest_side and max(image.size) > longest_side:
                # A JPEG can be decoded at a fraction of its size, so a huge one never fills the memory.
                image.thumbnail((longest_side, longest_side), Image.Resampling.HAMMING, reducing_gap=1.0)
            ImageOps.exif_transpose(image, in_place=True)
            return np.asarray(cv2.cvtColor(np.asarray(_on_white(image)), cv2.COLOR_RGB2BGR), np.uint8)
    except Image.DecompressionBombError as error:
        raise BadPicture(f"The picture has over {MOST_PIXELS // 10**6} million pixels. Save a smaller one.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise BadPicture("This is not a whole JPEG, PNG or WebP picture. Save it again as one.") from error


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


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise Image.DecompressionBombError
    if min(width, height) < FEWEST_PIXELS_A_SIDE:
        raise BadPicture(f"The picture is only {width} by {height} pixels. Take a larger one.")


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        image = image.point(lambda level: level / 256)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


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
