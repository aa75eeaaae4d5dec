"""What is drawn beneath the cities of a board with no picture. It is numbers and words, never markup."""

from __future__ import annotations

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from pi_app.games.attunement.board import Route

FORMAT = 1
LARGEST_SCENERY = 1024 * 1024

Coordinate = Annotated[float, Meta(ge=-100_000, le=100_000)]
Point = tuple[Coordinate, Coordinate]
Line = Annotated[tuple[Point, ...], Meta(min_length=3)]
Words = Annotated[str, Meta(max_length=80)]


class Caption(Struct, frozen=True):
    """The name of a sea or a land, turned clockwise by `turn` degrees."""

    text: Words
    at: Point
    size: Annotated[float, Meta(gt=0, le=1000)]
    turn: Annotated[float, Meta(ge=-180, le=180)] = 0


class Scenery(Struct, frozen=True):
    """Land is whatever an odd number of `shores` surround. A route passes through its point in `bends`."""

    format: Annotated[int, Meta(le=FORMAT)]
    shores: tuple[Line, ...] = ()
    rivers: tuple[Line, ...] = ()
    peaks: Annotated[tuple[Point, ...], Meta(max_length=2000)] = ()
    captions: Annotated[tuple[Caption, ...], Meta(max_length=100)] = ()
    bends: tuple[tuple[Route, Point], ...] = ()
    lone_wonders: dict[Words, Point] = {}
    legend: Point | None = None
    compass: Point | None = None
    note: Words = ""


def decode_scenery(data: bytes) -> Scenery:
    """Raises `msgspec.DecodeError`, which says where the fault is."""
    return msgspec.json.decode(data, type=Scenery)
