"""What a box and the Pi say to each other. docs/seat-protocol.md is the specification."""

from __future__ import annotations

import struct
from enum import IntEnum
from typing import NamedTuple

VERSION = 1
BAUD = 57600
COLUMNS, ROWS = 20, 4
NO_SEAT = 0
SEQUENCES = 1 << 16


class Control(IntEnum):
    """The buttons from left to right, the dial's push, and the dial itself."""

    BACK = 0
    UP = 1
    DOWN = 2
    CHOOSE = 3
    DIAL = 4
    TURN = 5


LEGENDS = {Control.BACK: "Back", Control.UP: "▲", Control.DOWN: "▼", Control.CHOOSE: "Choose", Control.DIAL: "Push"}


class Status(NamedTuple):
    """The box's greeting and heartbeat. `revision` acknowledges a screen. Its counts run from its boot."""

    seat: int
    boot: int
    revision: int
    display_ok: bool = True
    hung: bool = False
    damaged: int = 0
    resent: int = 0
    overflowed: int = 0


class Input(NamedTuple):
    """A press or a turn, and the `revision` that was wholly on the display at the time."""

    seat: int
    boot: int
    sequence: int
    revision: int
    control: int
    detents: int = 0


class Paint(NamedTuple):
    """A whole screen, which also acknowledges the input that it answers."""

    seat: int
    boot: int
    acknowledged: int
    revision: int
    lamp: bool
    cells: bytes


class Assign(NamedTuple):
    seat: int
    boot: int
    new_seat: int


Message = Status | Input | Paint | Assign

_LAYOUTS: dict[type[Message], tuple[int, struct.Struct]] = {
    Status: (1, struct.Struct("<BII??HHH")),
    Input: (2, struct.Struct("<BIHIBh")),
    Paint: (3, struct.Struct(f"<BIHI?{COLUMNS * ROWS}s")),
    Assign: (4, struct.Struct("<BIB")),
}


def encode(message: Message) -> bytes:
    kind, layout = _LAYOUTS[type(message)]
    return bytes([VERSION, kind]) + layout.pack(*message)


def decode(payload: bytes) -> Message | None:
    """None if the payload is no message of this version."""
    for message, (kind, layout) in _LAYOUTS.items():
        if payload[:2] == bytes([VERSION, kind]) and len(payload) == 2 + layout.size:
            return message(*layout.unpack(payload[2:]))
    return None
