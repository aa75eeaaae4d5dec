"""Health checks on the computer, and a diagnostic bundle that has no keys, passwords, rules or moves.

`root` is where /sys and /run are found.
"""

from __future__ import annotations

import io
import logging
import platform
import shutil
import subprocess
import threading
import zipfile
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from functools import partial
from importlib import metadata
from pathlib import Path

import msgspec

from pi_app.base.health import Health
from pi_app.maintenance import backups
from pi_app.maintenance.settings_file import Values
from pi_app.table.clock import Clock

LEAST_FREE_BYTES = 500 * 2**20
"""Disk space reserved for the journal: with less, backups on the card stop."""
THROTTLING_CELSIUS = 80
POLL_SECONDS = 10
THROTTLED = "sys/devices/platform/soc/soc:firmware/get_throttled"
TEMPERATURE = "sys/class/thermal/thermal_zone0/temp"
UNDERVOLTAGE_NOW, UNDERVOLTAGE_SINCE_BOOT = 1 << 0, 1 << 16
# The Pi's radio has been reported to halt at its eighth client.
HOTSPOT_CLIENTS = 7


LINES_KEPT = 300
# An allow-list, so that a secret added to the settings later cannot slip in.
BUNDLED_SETTINGS = {
    "table": ("host", "port", "camera", "seats", "lights", "staff_networks"),
    "camera": ("width", "height", "frames_a_second", "rpicam_options"),
    "lights": ("supply_amps", "channel_milliamps", "order", "gamma"),
    "panel": ("enabled", "buzzer"),
    "backups": ("sticks", "minutes"),
}
# The loggers and checks whose text may reveal the game or a password, and which the bundle therefore leaves out.
SECRET_SOURCES = ("pi_app.service.opening", "GameOps", "Settings")


class ComputerChecks:
    """The disk, power, temperature and hotspot checks. A worker refreshes them, as some run a program."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._latest = self._read()

    def checks(self) -> list[Callable[[], Health]]:
        return [partial(self._check, name) for name in self._latest]

    def run(self, stopping: threading.Event) -> None:
        while not stopping.wait(POLL_SECONDS):
            self._latest = self._read()

    def _check(self, name: str) -> Health:
        return self._latest[name]

    def _read(self) -> dict[str, Health]:
        return {health.name: health for health in (disk(self._data), power(), temperature(), hotspot())}


def disk(data: Path) -> Health:
    try:
        free = shutil.disk_usage(data).free
    except OSError as error:
        return Health("Disk", "trouble", f"{data} cannot be reached: {error.strerror}.")
    if free >= LEAST_FREE_BYTES:
        return Health("Disk", "ok", f"{free / 2**30:.1f} GB are free.")
    events, fix = backups.past_events(data), "Download a backup now, and restore it on a larger card."
    if taken := events.size() // 2**20:
        fix += f" Or delete past events, which take {taken} MB in {events.folder}."
    return Health("Disk", "trouble", f"Only {free // 2**20} MB are free, so backups on the Pi have stopped. {fix}")


def clock(clock: Clock, zone: tzinfo = UTC) -> Health:
    def shown(wall: float) -> str:
        return f"{datetime.fromtimestamp(wall, zone):%a %d %b %Y, %H:%M %Z}"

    wall, claimed = clock.wall(), clock.doubted()
    if claimed is not None:
        own = "does not know the date" if wall is None else f"has {shown(wall)}"
        detail = (
            f"The table {own}, and a ref's phone says {shown(claimed)}. Settle it under Checks, backups and settings."
        )
        return Health("Clock", "trouble", detail)
    if wall is None:
        return Health("Clock", "absent", "The date is unknown. It is set when a ref opens their page.")
    return Health("Clock", "ok", f"It is {shown(wall)}.")


def power(root: Path = Path("/")) -> Health:
    flags, fix = _throttle_flags(root), "Use the Pi's own supply, and give the boxes a powered hub."
    if flags is None:
        return Health("Power", "absent", "This computer does not report its supply.")
    if flags & UNDERVOLTAGE_NOW:
        return Health("Power", "trouble", f"The voltage is too low. {fix}")
    if flags & UNDERVOLTAGE_SINCE_BOOT:
        return Health("Power", "trouble", f"The voltage has dipped since the Pi started. {fix}")
    return Health("Power", "ok", "The voltage has held since the Pi started.")


def temperature(root: Path = Path("/")) -> Health:
    try:
        degrees = int((root / TEMPERATURE).read_text()) / 1000
    except (OSError, ValueError):
        return Health("Heat", "absent", "This computer does not report its temperature.")
    if degrees >= THROTTLING_CELSIUS:
        return Health("Heat", "trouble", f"At {degrees:.0f} °C the Pi slows down. Give it air and shade, or a fan.")
    return Health("Heat", "ok", f"{degrees:.0f} °C.")


def hotspot(root: Path = Path("/")) -> Health:
    iw = partial(_output, root / "usr/sbin/iw", "dev", "wlan0")
    if b"type AP" not in iw("info"):
        return Health("Hotspot", "absent", "This computer is not a Wi-Fi hotspot.")
    clients = sum(line.startswith(b"Station ") for line in iw("station", "dump").splitlines())
    detail = f"{clients} of about {HOTSPOT_CLIENTS} places on the refs' Wi-Fi are taken."
    if clients >= HOTSPOT_CLIENTS - 1:
        return Health("Hotspot", "trouble", f"{detail} More may halt it. Take off any device that need not be on it.")
    return Health("Hotspot", "ok", detail)


def _throttle_flags(root: Path) -> int | None:
    with suppress(OSError, ValueError):
        return int((root / THROTTLED).read_text(), 16)
    with suppress(ValueError):
        return int(_output(root / "usr/bin/vcgencmd", "get_throttled").partition(b"=")[2], 16)
    return None


def _output(program: Path, *arguments: str) -> bytes:
    """Empty if the program is missing or fails."""
    try:
        return subprocess.run([program, *arguments], capture_output=True, timeout=2, check=True).stdout
    except (OSError, subprocess.SubprocessError):
        return b""


class RecentLog(logging.Handler):
    """Keeps the latest warnings and errors for the diagnostic bundle."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.lines: deque[str] = deque(maxlen=LINES_KEPT)
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        self.addFilter(lambda record: record.name not in SECRET_SOURCES)

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append(self.format(record)[-4000:])


def bundle(checks: Sequence[Health], settings: Values, log: Iterable[str], secrets: Iterable[str]) -> bytes:
    report = {
        "system": [platform.platform(), f"Python {platform.python_version()}"],
        "packages": sorted(f"{each.name} {each.version}" for each in metadata.distributions()),
        "checks": [check for check in checks if check.name not in SECRET_SOURCES],
        "settings": {
            name: {key: settings[name][key] for key in BUNDLED_SETTINGS[name]}
            for name in BUNDLED_SETTINGS
            if name in settings
        },
    }
    texts = {"report.json": msgspec.json.format(msgspec.json.encode(report)).decode(), "log.txt": "\n".join(log)}
    hidden = sorted(filter(None, secrets), key=len, reverse=True)
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in texts.items():
            for secret in hidden:
                text = text.replace(secret, "[hidden]")
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
