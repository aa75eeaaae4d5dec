"""A board's settings file, and the picture or scenery that it names."""

from __future__ import annotations

import io
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct
from PIL import Image, ImageOps

from pi_app.boards.scenery import LARGEST_SCENERY, decode_scenery
from pi_app.boards.sheet import Flaw, Flawed, read_bytes, read_text
from pi_app.files import digest_of
from pi_app.games.attunement.board import Artwork, City

SETTINGS = "board.toml"
FORMAT = 1
LARGEST_PICTURE = 30 * 1024 * 1024
MOST_PIXELS = 60_000_000
STICKERS_ACROSS = 60

Size = Annotated[int, Meta(gt=0, le=100_000)]
FileName = Annotated[str, Meta(max_length=200)]
T = TypeVar("T")


class Settings(Struct, frozen=True, omit_defaults=True):
    name: Annotated[str, Meta(min_length=1, max_length=200)]
    picture: FileName | None = None
    sticker_diameter: Annotated[float, Meta(gt=0, le=10_000)] | None = None
    scenery: FileName | None = None
    width: Size | None = None
    height: Size | None = None
    format: int = FORMAT


def file_in(folder: Path, name: str) -> Path:
    """Boards are made on Windows and macOS, where the case of a file's name does not count."""
    if os.path.lexists(folder / name):
        return folder / name
    return next((path for path in sorted(folder.glob("*")) if path.name.lower() == name.lower()), folder / name)


def read_toml(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.convert(tomllib.loads(re.sub("\r\n?", "\n", read_text(path))), kind, strict=False)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise Flawed([Flaw(path.name, None, f"{error}.")]) from error


def read_settings(folder: Path) -> Settings:
    settings = read_toml(file_in(folder, SETTINGS), Settings)
    if settings.format > FORMAT:
        raise Flawed([Flaw(SETTINGS, None, f"Format {settings.format} needs a newer Wonder Table. Upgrade it.")])
    return settings


def read_artwork(folder: Path, settings: Settings, cities: Mapping[str, City]) -> tuple[Artwork, dict[str, bytes]]:
    """The artwork, and its files by digest."""
    files: dict[str, bytes] = {}

    def keep(name: str | None) -> str | None:
        if name is None:
            return None
        if "\0" in name or not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise Flawed([Flaw(SETTINGS, None, f'"{name}" is outside the board\'s folder. Copy it in.')])
        data = read_bytes(file_in(folder, name), LARGEST_PICTURE)
        files[digest := digest_of(data)] = data
        return digest

    picture, scenery = keep(settings.picture or None), keep(settings.scenery or None)
    if settings.scenery and scenery:
        _check_scenery(settings.scenery, files[scenery])
    if settings.picture and picture:
        width, height = _picture_size(settings.picture, files[picture])
    else:
        width = settings.width or _span([city.x for city in cities.values()])
        height = settings.height or _span([city.y for city in cities.values()])
        if width * height > MOST_PIXELS:
            cause = f"The map would have over {MOST_PIXELS // 10**6} million pixels. Use smaller positions and sizes."
            raise Flawed([Flaw(SETTINGS, None, cause)])
    diameter = settings.sticker_diameter or max(width, height) / STICKERS_ACROSS
    return Artwork(width, height, diameter, picture, scenery), files


def _check_scenery(name: str, data: bytes) -> None:
    if len(data) > LARGEST_SCENERY:
        raise Flawed([Flaw(name, None, f"The file is larger than the limit of {LARGEST_SCENERY // 2**20} MB.")])
    try:
        decode_scenery(data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Flawed([Flaw(name, None, f"This is not scenery that this Wonder Table can draw: {error}.")]) from error


def _span(coordinates: list[float]) -> int:
    """With no picture, leave as much margin beyond the last city as before the first."""
    return round(max(coordinates, default=0) + max(min(coordinates, default=0), 50))


def _picture_size(name: str, data: bytes) -> tuple[int, int]:
    try:
        with Image.open(io.BytesIO(data), formats=["JPEG", "PNG", "WEBP"]) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            return ImageOps.exif_transpose(image).size
    except Image.DecompressionBombError:
        cause = f"The picture has over {MOST_PIXELS // 10**6} million pixels. Save a smaller one."
    except (OSError, SyntaxError, ValueError):
        cause = "This is not a whole JPEG, PNG or WebP picture. Save it again as one."
    raise Flawed([Flaw(name, None, cause)])
