"""The messages between a box and the Pi, as docs/reference/seat-protocol.md specifies.

A frame is a message and its CRC-32, with SLIP framing (RFC 1055).
"""

from __future__ import annotations

import struct
import zlib
from enum import IntEnum
from typing import NamedTuple

VERSION = 1
BAUD = 57600
COLUMNS, ROWS = 20, 4
NO_SEAT = 0
SEQUENCES = 1 << 16


END, ESCAPE = b"\xc0", b"\xdb"
ESCAPED_END, ESCAPED_ESCAPE = b"\xdb\xdc", b"\xdb\xdd"
CRC_SIZE = 4
LONGEST_PAYLOAD = 96
LONGEST_FRAME = 2 * (LONGEST_PAYLOAD + CRC_SIZE)


class Control(IntEnum):
    """The buttons from left to right, the dial's push, and the dial itself."""

    BACK = 0
    UP = 1
    DOWN = 2
    CHOOSE = 3
    DIAL = 4
    TURN = 5


LEGENDS = {Control.BACK: "Back", Control.UP: "▲", Control.DOWN: "▼", Control.CHOOSE: "Choose", Control.DIAL: "Push"}


class BoxStatus(NamedTuple):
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
    """Tells a box to store a new seat number."""

    seat: int
    boot: int
    new_seat: int


Message = BoxStatus | Input | Paint | Assign

_LAYOUTS: dict[type[Message], tuple[int, struct.Struct]] = {
    BoxStatus: (1, struct.Struct("<BII??HHH")),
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


def frame(payload: bytes) -> bytes:
    """Add the CRC and SLIP framing. The leading END discards any noise or partial frame that came before."""
    return END + (payload + _crc(payload)).replace(ESCAPE, ESCAPED_ESCAPE).replace(END, ESCAPED_END) + END


class Deframer:
    """Splits a byte stream into payloads, in bounded memory, and counts the frames that arrive `damaged`."""

    def __init__(self) -> None:
        self.damaged = 0
        self._partial = b""

    def feed(self, data: bytes) -> list[bytes]:
        *whole, partial = (self._partial + data).split(END)
        self._partial = partial[: LONGEST_FRAME + 1]
        payloads = [_payload(each) for each in whole if each]
        self.damaged += payloads.count(None)
        return [payload for payload in payloads if payload is not None]


def _payload(escaped: bytes) -> bytes | None:
    if escaped.count(ESCAPE) != escaped.count(ESCAPED_END) + escaped.count(ESCAPED_ESCAPE):
        return None
    checked = escaped.replace(ESCAPED_END, END).replace(ESCAPED_ESCAPE, ESCAPE)
    payload, crc = checked[:-CRC_SIZE], checked[-CRC_SIZE:]
    return payload if 0 < len(payload) <= LONGEST_PAYLOAD and crc == _crc(payload) else None


def _crc(payload: bytes) -> bytes:
    return zlib.crc32(payload).to_bytes(CRC_SIZE, "little")
