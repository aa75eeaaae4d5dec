"""Notices which of the data folder's small files were damaged or lost while the table was off.

Each file's owner carries on without it as best it can, often from empty, which a ref could not tell from a new table.
"""

from __future__ import annotations

import threading
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from pi_app.base.errors import NotStored, Problem
from pi_app.base.health import Health
from pi_app.base.store import JsonStore, is_intact
from pi_app.maintenance.backups import small_files

FILE = ".inventory"
REFRESH_SECONDS = 2.0
ADVICE = "No move is lost. Enter again what is missing, or restore a backup. This notice ends at the next restart."


class Listing(Struct, frozen=True):
    files: list[str] = []


class FileInventory:
    """Make it before any owner opens its file. A file that goes while the table runs was removed on purpose."""

    def __init__(self, data: Path) -> None:
        self._data, self._store, self._listed = data, JsonStore(data / FILE, Listing), Listing()
        if is_intact(self._store.path):
            with suppress(Problem):
                self._listed = self._store.read() or Listing()
        present = small_files(data)
        self._findings = [f"{name} had gone." for name in self._listed.files if name not in present]
        self._findings += [
            f"{name} was damaged." for name in present if name.endswith(".json") and not is_intact(data / name)
        ]

    def health(self) -> list[Health]:
        return [Health("Stored files", "trouble", " ".join([*self._findings, ADVICE]))] if self._findings else []

    def run(self, stopping: threading.Event) -> None:
        self._refresh()
        while not stopping.is_set():
            stopping.wait(REFRESH_SECONDS)
            self._refresh()

    def _refresh(self) -> None:
        if (listing := Listing(small_files(self._data))) != self._listed:
            with suppress(NotStored):
                self._store.write(listing)
                self._listed = listing
