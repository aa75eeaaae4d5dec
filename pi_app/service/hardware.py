"""The lowest layers that have no path or address, which a simulator must therefore be handed in place of."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Hardware:
    """`spi` makes an object like `spidev.SpiDev`, and `pins` is a gpiozero pin factory. None is the Pi's own.

    With `pins` given, the shut-down button calls `power_off`, if there is one, and never stops this computer.
    `serial_ports` lists ports as pyserial's `comports` does. Without `usb_sticks`, no backup is written to any.
    """

    spi: Callable[[], Any] | None = None
    pins: Any = None
    power_off: Callable[[], None] | None = None
    serial_ports: Callable[[], Any] | None = None
    usb_sticks: bool = True
