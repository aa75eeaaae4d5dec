"""A diagnostic bundle that can be shown to anyone: it has no keys, passwords, rules or moves."""

from __future__ import annotations

import io
import logging
import platform
import zipfile
from collections import deque
from collections.abc import Iterable, Sequence
from importlib import metadata

import msgspec

from pi_app.health import Health
from pi_app.keeping.settings_file import Values

LINES_KEPT = 300
# An allow-list, so that a secret added to the settings later cannot slip in.
SHOWN = {
    "table": ("host", "port", "camera", "seats", "lights", "staff_networks"),
    "camera": ("width", "height", "frames_a_second", "rpicam_options"),
    "lights": ("supply_amps", "channel_milliamps", "order", "gamma"),
    "panel": ("enabled", "buzzer"),
    "backups": ("sticks", "minutes"),
}
# Their words are about the game, not the machine.
ABOUT_THE_GAME = ("pi_app.service.opening", "GameOps")


class RecentLog(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.lines: deque[str] = deque(maxlen=LINES_KEPT)
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        self.addFilter(lambda record: record.name not in ABOUT_THE_GAME)

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append(self.format(record)[-4000:])


def bundle(checks: Sequence[Health], settings: Values, log: Iterable[str], secrets: Iterable[str]) -> bytes:
    report = {
        "system": [platform.platform(), f"Python {platform.python_version()}"],
        "packages": sorted(f"{each.name} {each.version}" for each in metadata.distributions()),
        "checks": [check for check in checks if check.name not in ABOUT_THE_GAME],
        "settings": {name: {key: settings[name][key] for key in SHOWN[name]} for name in SHOWN if name in settings},
    }
    texts = {"report.json": msgspec.json.format(msgspec.json.encode(report)).decode(), "log.txt": "\n".join(log)}
    hidden = sorted(filter(None, secrets), key=len, reverse=True)
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in texts.items():
            for secret in hidden:
                text = text.replace(secret, "[hidden]")
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
