"""What the lights need of whatever carries pixels to the LEDs."""

from __future__ import annotations

from typing import Protocol

from pi_app.lights.canvas import Pixels


class Driver(Protocol):
    """`send` opens the device if it must. It raises `Problem` if the device fails, and may be tried again."""

    name: str
    warning: str | None

    def send(self, pixels: Pixels) -> None: ...

    def close(self) -> None: ...
