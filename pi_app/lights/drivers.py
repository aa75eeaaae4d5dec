"""Carrying pixels to the LEDs: WS2812 and SK6812 strings on SPI0's MOSI pin, and WLED over DDP."""

from __future__ import annotations

import re
import socket
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import urlsplit

import numpy as np

from pi_app.base.errors import Problem
from pi_app.base.files import PI_MODEL_FILE
from pi_app.lights.scene import Pixels

# One byte on the bus is one bit to the LEDs: high for 312 ns for a zero, and 625 ns for a one.
# Tighter packings break on a Pi 4, which pauses between bytes.
HERTZ = 6_400_000
ZERO, ONE = 0xC0, 0xF0
RESET = bytes(250)
BYTE_WAVES = np.where(np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1), ONE, ZERO).astype(np.uint8)

BUFFER_SIZE = "sys/module/spidev/parameters/bufsiz"
CONFIG = "boot/firmware/config.txt"
STEADY_CLOCK = re.compile(r"^\s*(core_freq_min=5[05]0|force_turbo=1)\b", re.MULTILINE)


PORT = 4048
LARGEST_PAYLOAD = 1440
# Flags, sequence number, data type, destination, offset in bytes, length in bytes.
HEADER = struct.Struct(">BBBBIH")
VERSION_1, PUSH = 0x40, 0x01
RGB_8_BIT, DISPLAY = 0x0B, 1


class Driver(Protocol):
    """Sends pixels to LEDs. `send` opens the device if need be, raises `Problem` if it fails, and may be retried."""

    name: str
    warning: str | None

    def send(self, pixels: Pixels) -> None: ...

    def close(self) -> None: ...


def driver_for(target: str, order: str, spi: Callable[[], Any] | None = None) -> Driver:
    """`target` is "spi" or a ddp:// address. `spi` makes a stand-in for the Pi's own bus."""
    if target.strip().lower() == "spi":
        return SpiDriver(order, spi, None if spi else Path("/"))
    return DdpDriver(*address_of(target.strip()))


def waveform(pixels: Pixels, order: str) -> bytes:
    """The SPI bytes that encode `pixels` for a string with this colour order."""
    if "W" in order:
        white = pixels.min(axis=1, keepdims=True)
        pixels = np.hstack([pixels - white, white])
    channels = pixels.take(["RGBW".index(letter) for letter in order], axis=1)
    return RESET + BYTE_WAVES.take(channels.ravel(), axis=0).tobytes()


class SpiDriver:
    """Drives the string over SPI. `device` makes a stand-in for `spidev.SpiDev`.

    `system` is the root of the Pi's files, or None if the bus is a stand-in.
    """

    name = "SPI"

    def __init__(self, order: str, device: Callable[[], Any] | None = None, system: Path | None = None) -> None:
        self.warning: str | None = None
        self._order = order.upper()
        self._make_device = device or _spidev
        self._system = system
        self._bus: Any = None
        self._largest_write: int | None = None

    def send(self, pixels: Pixels) -> None:
        data = waveform(pixels, self._order)
        try:
            if self._bus is None:
                self._open()
            # spidev would split a longer frame silently, and the gap would garble it.
            if self._largest_write and len(data) > self._largest_write:
                raise Problem(
                    f"{len(pixels)} LEDs need an SPI buffer of {len(data):,} bytes, and it holds "
                    f"{self._largest_write:,}. Add spidev.bufsiz=32768 to /boot/firmware/cmdline.txt and reboot."
                )
            self._bus.writebytes2(data)
        except FileNotFoundError as error:
            raise Problem(
                f"SPI is off: /dev/spidev0.0 is missing. Add dtparam=spi=on to /{CONFIG} and reboot."
            ) from error
        except PermissionError as error:
            raise Problem("The table may not open /dev/spidev0.0. Add its user to the group spi and reboot.") from error
        except OSError as error:
            raise Problem(f"SPI failed ({error.strerror or error}). Check that nothing else uses SPI0.") from error

    def close(self) -> None:
        bus, self._bus = self._bus, None
        if bus is not None:
            bus.close()

    def _open(self) -> None:
        self._bus = self._make_device()
        self._bus.open(0, 0)
        self._bus.mode = 0
        self._bus.max_speed_hz = HERTZ
        self._largest_write = int(self._read(BUFFER_SIZE) or 0)
        if re.search("Pi 4|Compute Module 4", self._read(PI_MODEL_FILE)) and not STEADY_CLOCK.search(
            self._read(CONFIG)
        ):
            self.warning = (
                "This Pi 4 changes its SPI clock with its load, which garbles the colours. "
                f"Add core_freq=500 and core_freq_min=500 to /{CONFIG} and reboot."
            )

    def _read(self, name: str) -> str:
        try:
            return (self._system / name).read_text(errors="replace") if self._system else ""
        except OSError:
            return ""


def _spidev() -> Any:
    try:
        import spidev
    except ImportError as error:
        raise Problem(
            "Python's spidev is missing. Install python3-spidev with apt, "
            "and make the table's virtual environment with --system-site-packages."
        ) from error
    return spidev.SpiDev()


def address_of(target: str) -> tuple[str, int]:
    problem = Problem(
        f'--lights cannot be "{target}". Give spi, ddp://HOST[:PORT] as in ddp://10.42.0.9, or leave it empty.'
    )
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
    """Sends frames to WLED over UDP. They are always RGB, since WLED has its own setting for the colour order."""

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
        # Only a connected UDP socket gets an error when nothing is listening.
        self._socket.connect(address)
        return self._socket
