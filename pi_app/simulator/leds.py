"""A string of WS2812s behind the map, fed by the bytes that are written to SPI. It outlives any run of the service."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from pi_app.boards import drawing
from pi_app.games.attunement.board import Board

Point = tuple[float, float]

# A WS2812 samples its input about this long after each rising edge.
SAMPLE_SECONDS = 480e-9
# The level that a screen shows as full. An LED at its own full level would dazzle.
SCREEN_FULL = 0.6
GAMMA = 2.2


class SimulatedStrip:
    """Pass `spi` to `Hardware`. With no `positions`, the LEDs are in the order that an unmapped table assumes.

    An LED whose position is None is out of sight. A `dead` one gives no light, and still passes data on.
    `on_change` is called, by the thread that writes to the bus, whenever the bytes differ from the last.
    """

    def __init__(
        self, board: Board, positions: Sequence[Point | None] | None = None, dead: Collection[int] = ()
    ) -> None:
        in_order = [point for points in drawing.places(board).values() for point in points]
        self.positions: Sequence[Point | None] = in_order if positions is None else positions
        self.dead = set(dead)
        self.sent = b""
        self.hertz = 0
        self.on_change: Callable[[], None] = lambda: None
        self._glow_radius = board.artwork.sticker_diameter / 3

    def spi(self) -> _SpiDevice:
        return _SpiDevice(self)

    def pixels(self) -> NDArray[np.uint8]:
        """The red, green and blue that each LED gives out."""
        line = np.unpackbits(np.frombuffer(self.sent, np.uint8)).astype(np.int8)
        edges = np.flatnonzero(np.diff(line, prepend=0) == 1)
        bits = line[edges + int(SAMPLE_SECONDS * self.hertz)]
        whole_leds = min(bits.size // 24, len(self.positions))
        pixels = np.zeros((len(self.positions), 3), np.uint8)
        pixels[:whole_leds] = np.packbits(bits[: 24 * whole_leds]).reshape(-1, 3)[:, [1, 0, 2]]
        pixels[list(self.dead)] = 0
        return pixels

    def lights(self) -> list[tuple[float, float, str]]:
        """Where each lit LED is, and its colour for a screen."""
        seen = (self.pixels() / 255) ** (1 / GAMMA)
        colours = (255 * seen / np.maximum(seen.max(axis=1, keepdims=True), SCREEN_FULL)).round().astype(np.uint8)
        return [
            (*position, f"#{colour.tobytes().hex()}")
            for position, colour in zip(self.positions, colours, strict=True)
            if position and colour.any()
        ]

    def shine(self, picture: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """A BGR picture of the map, in the board's own pixels, with the LEDs glowing through it."""
        lit, reach = picture.copy(), round(3 * self._glow_radius)
        for x, y, colour in self.lights():
            rows = slice(max(round(y) - reach, 0), max(round(y) + reach + 1, 0))
            columns = slice(max(round(x) - reach, 0), max(round(x) + reach + 1, 0))
            patch = lit[rows, columns]
            down, across = np.ogrid[: patch.shape[0], : patch.shape[1]]
            squared = (down + rows.start - y) ** 2 + (across + columns.start - x) ** 2
            glow = np.exp(-squared / (2 * self._glow_radius**2))[..., None] * list(bytes.fromhex(colour[1:]))[::-1]
            patch[:] = np.minimum(np.hypot(patch.astype(np.float32), glow), 255)
        return lit


class _SpiDevice:
    """The part of `spidev.SpiDev` that the driver uses."""

    def __init__(self, strip: SimulatedStrip) -> None:
        self.mode = 0
        self.max_speed_hz = 500_000
        self._strip = strip
        self._open = False

    def open(self, bus: int, device: int) -> None:
        self._open = True

    def writebytes2(self, data: bytes) -> None:
        if not self._open:
            raise OSError(9, "Bad file descriptor")
        before = self._strip.sent
        self._strip.hertz, self._strip.sent = self.max_speed_hz, bytes(data)
        if self._strip.sent != before:
            self._strip.on_change()

    def close(self) -> None:
        self._open = False
