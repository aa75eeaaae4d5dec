"""Checks on the computer itself: disk, clock, power and heat. `root` is where /sys and /run are found."""

from __future__ import annotations

import shutil
import subprocess
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from pi_app.health import Health
from pi_app.keeping import shelves

LEAST_FREE = 500 * 2**20
"""Kept for the game itself: with less, backups on the card stop."""
HOTTEST = 80
THROTTLED = "sys/devices/platform/soc/soc:firmware/get_throttled"
TEMPERATURE = "sys/class/thermal/thermal_zone0/temp"
UNDERVOLTAGE_NOW, UNDERVOLTAGE_SINCE_BOOT = 1 << 0, 1 << 16


def disk(data: Path) -> Health:
    free = shutil.disk_usage(data).free
    if free >= LEAST_FREE:
        return Health("Disk", "ok", f"{free / 2**30:.1f} GB are free.")
    events, mend = shelves.past_events(data), "Download a backup now, and restore it on a larger card."
    if taken := events.size() // 2**20:
        mend += f" Or delete past events, which take {taken} MB in {events.folder}."
    return Health("Disk", "trouble", f"Only {free // 2**20} MB are free, so backups on the Pi have stopped. {mend}")


def clock(wall: float | None) -> Health:
    if wall is None:
        return Health("Clock", "absent", "The date is unknown. It is set when a ref opens their page.")
    return Health("Clock", "ok", f"It is {datetime.fromtimestamp(wall, UTC):%a %d %b %Y, %H:%M} UTC.")


def power(root: Path = Path("/")) -> Health:
    flags, mend = _throttle_flags(root), "Use the Pi's own supply, and give the boxes a powered hub."
    if flags is None:
        return Health("Power", "absent", "This computer does not report its supply.")
    if flags & UNDERVOLTAGE_NOW:
        return Health("Power", "trouble", f"The voltage is too low. {mend}")
    if flags & UNDERVOLTAGE_SINCE_BOOT:
        return Health("Power", "trouble", f"The voltage has dipped since the Pi started. {mend}")
    return Health("Power", "ok", "The voltage has held since the Pi started.")


def heat(root: Path = Path("/")) -> Health:
    try:
        degrees = int((root / TEMPERATURE).read_text()) / 1000
    except (OSError, ValueError):
        return Health("Heat", "absent", "This computer does not report its temperature.")
    if degrees >= HOTTEST:
        return Health("Heat", "trouble", f"At {degrees:.0f} °C the Pi slows down. Give it air and shade, or a fan.")
    return Health("Heat", "ok", f"{degrees:.0f} °C.")


def _throttle_flags(root: Path) -> int | None:
    with suppress(OSError, ValueError):
        return int((root / THROTTLED).read_text(), 16)
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        said = subprocess.run([root / "usr/bin/vcgencmd", "get_throttled"], capture_output=True, timeout=2, check=True)
        return int(said.stdout.partition(b"=")[2], 16)
    return None
