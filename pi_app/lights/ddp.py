"""WLED, or any other receiver of the Distributed Display Protocol."""

from __future__ import annotations

import socket
import struct
from urllib.parse import urlsplit

from pi_app.lights.canvas import Pixels
from pi_app.problem import Problem

PORT = 4048
LARGEST_PAYLOAD = 1440
# Flags, sequence number, data type, destination, offset in bytes, length in bytes.
HEADER = struct.Struct(">BBBBIH")
VERSION_1, PUSH = 0x40, 0x01
RGB_8_BIT, DISPLAY = 0x0B, 1


def address_of(target: str) -> tuple[str, int]:
    problem = Problem(f'--lights cannot be "{target}". Give spi, or ddp://HOST[:PORT] as in ddp://wled.local.')
    try:
        url = urlsplit(target)
        port = PORT if url.port is None else url.port
        host = (url.hostname or "").encode("idna").decode()
    except ValueError as error:
        raise problem from error
    if url.scheme != "ddp" or not host or not port or url.path.strip("/") or url.query or url.username:
        raise problem
    return host, port


class DdpDriver:
    """The receiver has its own setting for the colour order, so it is always sent red, green, blue."""

    warning: str | None = None

    def __init__(self, host: str, port: int = PORT) -> None:
        self.name = f"DDP to {host}:{port}"
        self._address = host, port
        self._socket: socket.socket | None = None
        self._sequence = 0

    def send(self, pixels: Pixels) -> None:
        data = pixels.tobytes()
        try:
            link = self._socket or self._connect()
            for offset in range(0, len(data), LARGEST_PAYLOAD):
                payload = data[offset : offset + LARGEST_PAYLOAD]
                flags = VERSION_1 | (PUSH if offset + len(payload) == len(data) else 0)
                self._sequence = self._sequence % 15 + 1
                link.send(HEADER.pack(flags, self._sequence, RGB_8_BIT, DISPLAY, offset, len(payload)) + payload)
        except OSError as error:
            raise Problem(
                f"{self.name} failed ({error.strerror or error}). "
                "Check that WLED has power, is on the table's network and has that address."
            ) from error

    def close(self) -> None:
        if self._socket:
            self._socket.close()
            self._socket = None

    def _connect(self) -> socket.socket:
        # WLED listens on IPv4, so that is preferred where a name has both kinds of address.
        found = socket.getaddrinfo(*self._address, type=socket.SOCK_DGRAM)
        family, kind, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        self._socket = socket.socket(family, kind)
        self._socket.settimeout(1)
        # Only a connected socket hears that nobody is listening.
        self._socket.connect(address)
        return self._socket
