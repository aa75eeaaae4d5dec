"""A board's settings file, and the picture or scenery that it names. Scenery is numbers and words, never markup."""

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

from pi_app.base.files import digest_of
from pi_app.boards.sheet import FileError, InvalidFiles, read_bytes, read_text
from pi_app.games.attunement.board import Artwork, City, Route

SCENERY_FORMAT = 1
LARGEST_SCENERY = 1024 * 1024

Coordinate = Annotated[float, Meta(ge=-100_000, le=100_000)]
Point = tuple[Coordinate, Coordinate]
Polyline = Annotated[tuple[Point, ...], Meta(min_length=3)]
ShortText = Annotated[str, Meta(max_length=80)]


SETTINGS = "board.toml"
FORMAT = 1
LARGEST_PICTURE = 30 * 1024 * 1024
MOST_PIXELS = 60_000_000
STICKERS_ACROSS = 60

Size = Annotated[int, Meta(gt=0, le=100_000)]
FileName = Annotated[str, Meta(max_length=200)]
T = TypeVar("T")


class Caption(Struct, frozen=True):
    """The name of a sea or a land, turned clockwise by `turn` degrees."""

    text: ShortText
    at: Point
    size: Annotated[float, Meta(gt=0, le=1000)]
    turn: Annotated[float, Meta(ge=-180, le=180)] = 0


class Scenery(Struct, frozen=True):
    """The decoration of a drawn map.

    Land is whatever an odd number of `shores` surround. A route passes through its point in `bends`.
    """

    format: Annotated[int, Meta(le=SCENERY_FORMAT)]
    shores: tuple[Polyline, ...] = ()
    rivers: tuple[Polyline, ...] = ()
    peaks: Annotated[tuple[Point, ...], Meta(max_length=2000)] = ()
    captions: Annotated[tuple[Caption, ...], Meta(max_length=100)] = ()
    bends: tuple[tuple[Route, Point], ...] = ()
    lone_wonders: dict[ShortText, Point] = {}
    legend: Point | None = None
    compass: Point | None = None
    note: ShortText = ""


def decode_scenery(data: bytes) -> Scenery:
    """Raises `msgspec.DecodeError`, which says where the fault is."""
    return msgspec.json.decode(data, type=Scenery)


class BoardSettings(Struct, frozen=True, omit_defaults=True):
    """The contents of board.toml."""

    name: Annotated[str, Meta(min_length=1, max_length=200)]
    picture: FileName | None = None
    sticker_diameter: Annotated[float, Meta(gt=0, le=10_000)] | None = None
    scenery: FileName | None = None
    width: Size | None = None
    height: Size | None = None
    format: int = FORMAT


def file_in(folder: Path, name: str) -> Path:
    """The path of a file in the folder, ignoring case, as boards are made on Windows and macOS."""
    if os.path.lexists(folder / name):
        return folder / name
    return next((path for path in sorted(folder.glob("*")) if path.name.lower() == name.lower()), folder / name)


def read_toml(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.convert(tomllib.loads(re.sub("\r\n?", "\n", read_text(path))), kind, strict=False)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise InvalidFiles([FileError(path.name, None, f"{error}.")]) from error


def read_settings(folder: Path) -> BoardSettings:
    settings = read_toml(file_in(folder, SETTINGS), BoardSettings)
    if settings.format > FORMAT:
        raise InvalidFiles(
            [FileError(SETTINGS, None, f"Format {settings.format} needs a newer Wonder Table. Upgrade it.")]
        )
    return settings


def read_artwork(folder: Path, settings: BoardSettings, cities: Mapping[str, City]) -> tuple[Artwork, dict[str, bytes]]:
    """The artwork, and its files by digest."""
    files: dict[str, bytes] = {}

    def keep(name: str | None) -> str | None:
        if name is None:
            return None
        if "\0" in name or not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise InvalidFiles([FileError(SETTINGS, None, f'"{name}" is outside the board\'s folder. Copy it in.')])
        data = read_bytes(file_in(folder, name), LARGEST_PICTURE)
        files[digest := digest_of(data)] = data
        return digest

    picture, scenery = keep(settings.picture or None), keep(settings.scenery or None)
    if settings.scenery and scenery:
        _check_scenery(settings.scenery, files[scenery])
    if settings.picture and picture:
        width, height = _picture_size(settings.picture, files[picture])
    else:
        width = settings.width or _default_size([city.x for city in cities.values()])
        height = settings.height or _default_size([city.y for city in cities.values()])
        if width * height > MOST_PIXELS:
            cause = f"The map would have over {MOST_PIXELS // 10**6} million pixels. Use smaller positions and sizes."
            raise InvalidFiles([FileError(SETTINGS, None, cause)])
    diameter = settings.sticker_diameter or max(width, height) / STICKERS_ACROSS
    return Artwork(width, height, diameter, picture, scenery), files


def _check_scenery(name: str, data: bytes) -> None:
    if len(data) > LARGEST_SCENERY:
        raise InvalidFiles(
            [FileError(name, None, f"The file is larger than the limit of {LARGEST_SCENERY // 2**20} MB.")]
        )
    try:
        decode_scenery(data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InvalidFiles(
            [FileError(name, None, f"This is not scenery that this Wonder Table can draw: {error}.")]
        ) from error


def _default_size(coordinates: list[float]) -> int:
    """The width or height of a map with no picture: the margin after the last city equals that before the first."""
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
    raise InvalidFiles([FileError(name, None, cause)])
