"""The panel's settings and pin numbers, and the Pi's GPIO and power.

hardware/lights/panel.yml has the same BCM numbers.
"""

from __future__ import annotations

import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from pi_app.base.errors import Problem
from pi_app.base.files import PI_MODEL_FILE

BUTTONS = {"confirm": 17, "undo": 27, "shutdown": 22}
STREAK_LAMPS = (5, 6, 13, 19, 16, 26, 20)
READY_LAMP = 23
HEALTH_LAMP = 21
BUZZER = 24


# The chip behind the 40-pin header on a Pi 5, a Pi 4 and earlier ones.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
POWER_OFF = ("systemctl", "--no-ask-password", "poweroff")


class PanelSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[panel]` section. A panel that is not `enabled` leaves every pin alone."""

    enabled: bool = True
    buzzer: bool = True


def is_pi(system: Path = Path("/")) -> bool:
    try:
        return b"Raspberry Pi" in (system / PI_MODEL_FILE).read_bytes()
    except OSError:
        return False


def header_pins() -> Any:
    """A gpiozero pin factory for the 40-pin header."""
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError as error:
        raise Problem(
            "Python's lgpio is missing. Install python3-lgpio with apt, "
            "and make the table's virtual environment with --system-site-packages."
        ) from error
    return LGPIOFactory(chip=header_chip(lgpio))


def header_chip(lgpio: Any, devices: Path = Path("/dev")) -> int:
    """The number of the header's GPIO chip. It is found by label, as on a Pi 5 it changes between kernels."""
    for device in sorted(devices.glob("gpiochip[0-9]*")):
        number = int(device.name.removeprefix("gpiochip"))
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            try:
                if lgpio.gpio_get_chip_info(handle)[3] in HEADER_LABELS:
                    return number
            finally:
                lgpio.gpiochip_close(handle)
    raise Problem("No GPIO chip of the Pi's header could be opened. Add the table's user to the group gpio and reboot.")


def power_off() -> None:
    """Shut the Pi down. systemd stops the table cleanly first."""
    try:
        subprocess.run(POWER_OFF, check=True, capture_output=True, text=True, timeout=20)
    except (OSError, subprocess.SubprocessError) as error:
        cause = str(getattr(error, "stderr", None) or error).strip()
        raise Problem(f"The Pi would not shut down ({cause}). Let the table's user run systemctl poweroff.") from error
