"""Payloads to bytes and back: SLIP framing (RFC 1055) round a payload and its CRC-32."""

from __future__ import annotations

import zlib

END, ESCAPE = b"\xc0", b"\xdb"
ESCAPED_END, ESCAPED_ESCAPE = b"\xdb\xdc", b"\xdb\xdd"
CRC_SIZE = 4
LONGEST_PAYLOAD = 96
LONGEST_FRAME = 2 * (LONGEST_PAYLOAD + CRC_SIZE)


def frame(payload: bytes) -> bytes:
    """The leading END cuts off any noise, or any half of a frame, that came before."""
    return END + (payload + _crc(payload)).replace(ESCAPE, ESCAPED_ESCAPE).replace(END, ESCAPED_END) + END


class Deframer:
    """Takes bytes in any portions, in bounded memory, and counts the frames that arrive `damaged`."""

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
