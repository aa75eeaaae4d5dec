"""Automatic backups, to each USB stick and to the Pi's own card."""

from __future__ import annotations

import threading
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from pi_app.files import write_durably
from pi_app.health import Health
from pi_app.keeping import checks, shelves
from pi_app.keeping.backup import write_backup
from pi_app.keeping.shelves import Shelf
from pi_app.problem import Problem
from pi_app.table.table import Table

NAME = "Backups"
LOOK_SECONDS = 5
KEPT_ON_A_STICK = 50
KEPT_ON_THE_CARD = 3
NO_STICK = Health(NAME, "absent", "Plug in a USB stick, and the game is copied to it every few minutes.")


class BackupSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[backups]` section. Each mount directly under `sticks` is a stick."""

    sticks: str = "/media/wondertable"
    minutes: Annotated[float, Meta(ge=0.1, le=1440)] = 5


def stick_shelves(settings: BackupSettings) -> list[Shelf]:
    mounts = sorted(path for path in Path(settings.sticks).glob("*") if path.is_mount())
    return [Shelf(f"usb.{mount.name}", "USB stick", mount / "wondertable-backups") for mount in mounts]


class Rota:
    def __init__(self, table: Table, data: Path, settings: BackupSettings) -> None:
        self._table = table
        self._data = data
        self._settings = settings
        self._card = shelves.on_card(data)
        self._latest: dict[Shelf, tuple[float, int]] = {self._card: (table.clock.now(), -1)}
        self._reports: dict[Shelf, Health] = {}

    def health(self) -> Health:
        """Each shelf answers for itself, so that one that works cannot hide one that has failed."""
        return max(self._reports.values(), key=lambda report: report.status == "trouble", default=NO_STICK)

    def run(self, stopping: threading.Event) -> None:
        while not stopping.wait(LOOK_SECONDS):
            self.step()

    def step(self) -> None:
        present = [*stick_shelves(self._settings), self._card]
        self._latest = {shelf: made for shelf, made in self._latest.items() if shelf in present}
        reports = {shelf: report for shelf, report in self._reports.items() if shelf in present}
        for shelf in filter(self._due, present):
            reports.pop(shelf, None)
            if report := self._serve_card() if shelf == self._card else self._serve_stick(shelf):
                reports[shelf] = report
        self._reports = reports

    def _serve_stick(self, stick: Shelf) -> Health:
        try:
            commands = self._back_up(stick, KEPT_ON_A_STICK)
            self._copy_past_events(stick)
        except (Problem, OSError) as error:
            return Health(NAME, "trouble", f"The USB stick failed: {error} Make room on it, or try another.")
        return Health(NAME, "ok", f"The USB stick has the game up to command {commands}.")

    def _serve_card(self) -> Health | None:
        """Only a failure is reported: a backup beside the game is no reason to go without a stick."""
        try:
            if checks.disk(self._data).status == "ok":
                self._back_up(self._card, KEPT_ON_THE_CARD)
        except (Problem, OSError) as error:
            return Health(NAME, "trouble", f"The backup on the Pi failed: {error} Its card may be worn: use a stick.")
        return None

    def _due(self, shelf: Shelf) -> bool:
        at, seq = self._latest.get(shelf, (float("-inf"), -1))
        return seq != self._table.snapshot.seq and self._table.clock.now() - at >= self._settings.minutes * 60

    def _back_up(self, shelf: Shelf, kept: int) -> int:
        """Gives the count of commands in it."""
        # Noted first, so that a failure is tried again at the usual pace and not at once.
        self._latest[shelf] = now, _ = self._table.clock.now(), -1
        shelf.sweep()
        commands = write_backup(self._data, shelf.next_path()).commands
        self._latest[shelf] = now, commands
        shelf.keep_only(kept)
        return commands

    def _copy_past_events(self, stick: Shelf) -> None:
        """Rotation would otherwise push the last event's backups off the stick."""
        for backup in shelves.past_events(self._data).backups():
            copy = stick.folder / f"event-{backup.stem}-{backup.stat().st_size}.zip"
            if not copy.exists():
                write_durably(copy, backup.read_bytes())
