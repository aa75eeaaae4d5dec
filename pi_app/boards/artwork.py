"""A board's settings file, and the picture or scenery that it names. Scenery is numbers and words, never markup."""

from __future__ import annotations

import math
import os
from collections.abc import Container, Mapping
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from pi_app.base.files import digest_of
from pi_app.base.images import MOST_PIXELS, BadPicture, as_jpeg, is_heic, open_upright, upright_size
from pi_app.boards.sheet import ErrorCollector, InvalidFiles, invalid, read_bytes
from pi_app.boards.toml_file import TomlFile
from pi_app.games.attunement.board import Artwork, City, Route

SCENERY_FORMAT = 1
LARGEST_SCENERY = 1024 * 1024

Coordinate = Annotated[float, Meta(ge=-100_000, le=100_000)]
Point = tuple[Coordinate, Coordinate]
Polyline = Annotated[tuple[Point, ...], Meta(min_length=3)]
ShortText = Annotated[str, Meta(max_length=80)]


SETTINGS = "board.toml"
FORMAT = 2
LARGEST_PICTURE = 30 * 1024 * 1024
# A longer picture is shrunk on arrival. This still prints at 80 dots to the inch on A0.
LONGEST_KEPT = 4096
KEPT_QUALITY = 90
# A picture is decoded at this size to prove that it is whole.
PROOF_SIDE = 512
STICKERS_ACROSS = 60

Size = Annotated[int, Meta(gt=0, le=100_000)]
FileName = Annotated[str, Meta(max_length=200)]

# By its original's digest. An upload is read again when it is adopted, and moves wait meanwhile.
_last_shrunk: dict[str, bytes] = {}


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
    """The contents of board.toml. `picture_size` is the size that positions refer to, if the picture is a copy."""

    name: Annotated[str, Meta(min_length=1, max_length=200)]
    picture: FileName | None = None
    sticker_diameter: Annotated[float, Meta(gt=0, le=10_000)] | None = None
    scenery: FileName | None = None
    width: Size | None = None
    height: Size | None = None
    picture_size: tuple[Size, Size] | None = None
    format: int = FORMAT


def file_in(folder: Path, name: str) -> Path:
    """The path of a file in the folder, ignoring case, as boards are made on Windows and macOS."""
    if os.path.lexists(folder / name):
        return folder / name
    return next((path for path in sorted(folder.glob("*")) if path.name.lower() == name.lower()), folder / name)


def read_settings(folder: Path, collector: ErrorCollector) -> BoardSettings:
    """Raises `InvalidFiles`. A key that means nothing is only a warning, as release 0.1.0 let it pass."""
    file = TomlFile.read(file_in(folder, SETTINGS), collector)
    collector.warnings += file.unknown_keys(BoardSettings)
    return file.convert(BoardSettings, allow_unknown=True)


def read_artwork(
    folder: Path, settings: BoardSettings, cities: Mapping[str, City], stored: Container[str] = ()
) -> tuple[Artwork, dict[str, bytes]]:
    """The artwork, and its files by digest. A large picture is shrunk, unless its digest is already `stored`."""
    picture = scenery = None
    if settings.scenery:
        _check_scenery(settings.scenery, scenery := _read_inside(folder, settings.scenery))
    if settings.picture:
        try:
            picture, size = _kept_picture(_read_inside(folder, settings.picture), stored)
        except BadPicture as error:
            raise invalid(settings.picture, str(error)) from error
        width, height = settings.picture_size or size
        if not math.isclose(width / height, size[0] / size[1], rel_tol=0.01):
            raise _wrong(folder, "picture_size", f"picture_size is not the shape of {settings.picture}. Remove it.")
    else:
        width = settings.width or _default_size([city.x for city in cities.values()])
        height = settings.height or _default_size([city.y for city in cities.values()])
    if width * height > MOST_PIXELS:
        cause = f"The map would have over {MOST_PIXELS // 10**6} million pixels. Use smaller positions and sizes."
        raise _wrong(folder, "width", cause)
    diameter = settings.sticker_diameter or max(width, height) / STICKERS_ACROSS
    artwork = Artwork(width, height, diameter, *(digest_of(data) if data else None for data in (picture, scenery)))
    if flaw := artwork.flaw():
        raise _wrong(folder, "sticker_diameter" if "sticker_diameter" in flaw else "width", flaw)
    return artwork, {digest_of(data): data for data in (picture, scenery) if data}


def _wrong(folder: Path, key: str, cause: str) -> InvalidFiles:
    return InvalidFiles([TomlFile.read(file_in(folder, SETTINGS), ErrorCollector()).error((key,), cause)])


def _read_inside(folder: Path, name: str) -> bytes:
    if "\0" in name or not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise invalid(SETTINGS, f'"{name}" is outside the board\'s folder. Copy it in.')
    return read_bytes(file_in(folder, name), LARGEST_PICTURE)


def _kept_picture(data: bytes, stored: Container[str]) -> tuple[bytes, tuple[int, int]]:
    """The picture as the table will keep it, and its size as it came, in which cities are placed."""
    size = upright_size(data)
    if (digest := digest_of(data)) in stored:
        return data, size
    if max(size) <= LONGEST_KEPT and not is_heic(data):
        open_upright(data, PROOF_SIDE)
        return data, size
    if (shrunk := _last_shrunk.get(digest)) is None:
        _last_shrunk.clear()
        shrunk = _last_shrunk[digest] = shrunk_jpeg(data)
    return shrunk, size


def shrunk_jpeg(picture: bytes) -> bytes:
    """The picture upright, without its EXIF, and no longer than `LONGEST_KEPT`."""
    # Dividing by a whole number lets a JPEG be decoded small in the first place.
    longest = max(upright_size(picture))
    return as_jpeg(open_upright(picture, longest // math.ceil(longest / LONGEST_KEPT)), KEPT_QUALITY)


def _check_scenery(name: str, data: bytes) -> None:
    if len(data) > LARGEST_SCENERY:
        raise invalid(name, f"The file is larger than the limit of {LARGEST_SCENERY // 2**20} MB.")
    try:
        decode_scenery(data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise invalid(name, f"This is not scenery that this Wonder Table can draw: {error}.") from error


def _default_size(coordinates: list[float]) -> int:
    """The width or height of a map with no picture: the margin after the last city equals that before the first."""
    return round(max(coordinates, default=0) + max(min(coordinates, default=0), 50))
