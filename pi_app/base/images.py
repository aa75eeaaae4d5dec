"""Opening the pictures that phones and scanners make, the right way up and in as little memory as their kind allows."""

from __future__ import annotations

import io
import math
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from PIL import ExifTags, Image, ImageOps

from pi_app.base.errors import Problem
from pi_app.base.heic_tiles import open_tiled
from pi_app.base.memory import trim_memory
from pi_app.base.png_rows import can_read_in_bands, png_bands

MOST_PIXELS = 60_000_000
FORMATS = ("JPEG", "PNG", "WEBP")
KINDS = "JPEG, PNG, WebP or HEIC"
# The EXIF orientations of a picture that is stored as it is seen, and on its side.
UPRIGHT, SIDEWAYS = 1, (5, 6, 7, 8)
# A large picture is converted in bands of about this many rows, so that it is never held twice.
BAND_ROWS = 256

Size = tuple[int, int]


class BadPicture(Problem):
    pass


def is_heic(data: bytes) -> bool:
    return data[4:8] == b"ftyp"


def upright_size(data: bytes) -> Size:
    """The picture's width and height, from its header alone. Raises `BadPicture`."""
    with _refusing_bad_pictures():
        if is_heic(data):
            import pi_heif

            return _checked(pi_heif.open_heif(io.BytesIO(data)).size)
        with Image.open(io.BytesIO(data), formats=FORMATS) as image:
            width, height = _checked(image.size)
            return (height, width) if _orientation(image) in SIDEWAYS else (width, height)


def open_upright(data: bytes, longest_side: int | None = None) -> Image.Image:
    """The picture in RGB, on white where it is clear, shrunk if longer than `longest_side`. Raises `BadPicture`."""
    size = upright_size(data)
    shrinking = max(1, max(size) / longest_side) if longest_side else 1
    with _refusing_bad_pictures(), _trimming_memory():
        image = _open_heic(data, int(shrinking)) if is_heic(data) else _open(data, shrinking)
        if longest_side:
            image.thumbnail((longest_side, longest_side), Image.Resampling.HAMMING, reducing_gap=None)
        return image


def as_jpeg(image: Image.Image, quality: int) -> bytes:
    image.save(saved := io.BytesIO(), "JPEG", quality=quality)
    return saved.getvalue()


def _open(data: bytes, shrinking: float) -> Image.Image:
    with Image.open(io.BytesIO(data), formats=FORMATS) as whole:
        # A JPEG can be decoded at a half, a quarter or an eighth of its size. Other kinds ignore this.
        wanted = max(1, round(whole.width / shrinking)), max(1, round(whole.height / shrinking))
        whole.draft(None, wanted)
        factor, orientation = max(1, max(whole.size) // max(wanted)), _orientation(whole)
        rows = list(_bands(whole.height, factor))
        if factor > 1 and can_read_in_bands(whole):
            heights = (bottom - top for top, bottom in rows)
            image = _joined(png_bands(data, whole.mode, whole.width, heights), whole.size, factor)
        elif factor > 1 or whole.mode != "RGB" or whole.has_transparency_data:
            image = _joined((whole.crop((0, top, whole.width, bottom)) for top, bottom in rows), whole.size, factor)
        else:
            whole.load()
            image = whole
        image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    return image


def _orientation(image: Image.Image) -> object:
    """A PNG's EXIF may follow its pixels, and asking for it would decode them all. So that kind is passed over."""
    if "exif" not in image.info:
        return UPRIGHT
    return image.getexif().get(ExifTags.Base.Orientation, UPRIGHT)


def _open_heic(data: bytes, factor: int) -> Image.Image:
    """One that is to be reduced is read tile by tile if it can be. The decoder turns a whole one upright itself."""
    import pi_heif

    whole = pi_heif.open_heif(io.BytesIO(data), remove_stride=False)
    if factor > 1 and whole.mode == "RGB":
        with open_tiled(data) as tiled:
            if tiled and sorted(tiled.size) == sorted(whole.size):
                stored = _joined((tiled.band(*rows) for rows in _bands(tiled.size[1], factor)), tiled.size, factor)
                return reduce(Image.Image.transpose, tiled.turns, stored)
    pixels, stride, (width, height) = memoryview(whole.data), whole.stride, whole.size
    bands = (
        Image.frombytes(whole.mode, (width, bottom - top), pixels[top * stride :], "raw", whole.mode, stride)
        for top, bottom in _bands(height, factor)
    )
    return _joined(bands, (width, height), factor)


def _bands(height: int, factor: int) -> Iterator[tuple[int, int]]:
    rows = math.ceil(BAND_ROWS / factor) * factor
    return ((top, min(top + rows, height)) for top in range(0, height, rows))


def _joined(bands: Iterator[Image.Image], size: Size, factor: int) -> Image.Image:
    """A picture from its bands, each on white and reduced by a whole `factor`."""
    image, top = Image.new("RGB", (math.ceil(size[0] / factor), math.ceil(size[1] / factor))), 0
    for band in bands:
        image.paste(reduced := _on_white(band).reduce(factor), (0, top))
        top += reduced.height
    return image


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        image = image.point(lambda level: level / 256)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def _checked(size: Size) -> Size:
    if size[0] * size[1] > MOST_PIXELS:
        raise Image.DecompressionBombError
    return size


@contextmanager
def _refusing_bad_pictures() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError as error:
        raise BadPicture(f"The picture has over {MOST_PIXELS // 10**6} million pixels. Save a smaller one.") from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError, IndexError, zlib.error) as error:
        raise BadPicture(f"This is not a whole {KINDS} picture. Save it again as one.") from error


@contextmanager
def _trimming_memory() -> Iterator[None]:
    """Otherwise what earlier work has freed, and then what decoding has, would add to the next peak."""
    trim_memory()
    yield
    trim_memory()
