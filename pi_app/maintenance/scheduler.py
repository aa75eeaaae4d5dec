"""Automatic backups, to each USB stick and to the Pi's own card."""

from __future__ import annotations

import threading
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from pi_app.base.errors import Problem
from pi_app.base.files import write_durably
from pi_app.base.health import Health
from pi_app.maintenance import backups, diagnostics
from pi_app.maintenance.backups import BackupFolder, write_backup
from pi_app.table.table import Table

NAME = "Backups"
POLL_SECONDS = 5
KEPT_ON_A_STICK = 50
KEPT_ON_THE_CARD = 3
NO_STICK = Health(NAME, "absent", "Plug in a USB stick, and the game is copied to it every few minutes.")


class BackupSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[backups]` section. Each mount directly under `sticks` is a stick."""

    sticks: str = "/media/wondertable"
    minutes: Annotated[float, Meta(ge=0.1, le=1440)] = 5


def stick_folders(settings: BackupSettings) -> list[BackupFolder]:
    mounts = sorted(path for path in Path(settings.sticks).glob("*") if path.is_mount())
    return [BackupFolder(f"usb.{mount.name}", "USB stick", mount / "wondertable-backups") for mount in mounts]


class BackupScheduler:
    """Backs up to each folder whenever the game has changed and the set interval has passed."""

    # Copying a long game to a slow stick takes a while.
    HUNG_SECONDS = 120.0

    def __init__(self, table: Table, data: Path, settings: BackupSettings) -> None:
        self._table = table
        self._data = data
        self._settings = settings
        self._card = backups.on_card(data)
        self._latest: dict[BackupFolder, tuple[float, int]] = {self._card: (table.clock.now(), -1)}
        self._reports: dict[BackupFolder, Health] = {}

    def health(self) -> Health:
        """The worst of the folders' reports, so that one that works cannot hide one that has failed."""
        return max(self._reports.values(), key=lambda report: report.status == "trouble", default=NO_STICK)

    def run(self, stopping: threading.Event) -> None:
        while not stopping.wait(POLL_SECONDS):
            self.step()

    def step(self) -> None:
        present = [*stick_folders(self._settings), self._card]
        self._latest = {folder: made for folder, made in self._latest.items() if folder in present}
        reports = {folder: report for folder, report in self._reports.items() if folder in present}
        for folder in filter(self._due, present):
            reports.pop(folder, None)
            if report := self._back_up_to_card() if folder == self._card else self._back_up_to_stick(folder):
                reports[folder] = report
        self._reports = reports

    def _back_up_to_stick(self, stick: BackupFolder) -> Health:
        try:
            commands = self._back_up(stick, KEPT_ON_A_STICK)
            self._copy_past_events(stick)
        except (Problem, OSError) as error:
            return Health(NAME, "trouble", f"The USB stick failed: {error} Make room on it, or try another.")
        return Health(NAME, "ok", f"The USB stick has the game up to command {commands}.")

    def _back_up_to_card(self) -> Health | None:
        """Only a failure is reported, so that the check still asks for a stick when this succeeds."""
        try:
            if diagnostics.disk(self._data).status == "ok":
                self._back_up(self._card, KEPT_ON_THE_CARD)
        except (Problem, OSError) as error:
            return Health(NAME, "trouble", f"The backup on the Pi failed: {error} Its card may be worn: use a stick.")
        return None

    def _due(self, folder: BackupFolder) -> bool:
        at, seq = self._latest.get(folder, (float("-inf"), -1))
        return seq != self._table.snapshot.seq and self._table.clock.now() - at >= self._settings.minutes * 60

    def _back_up(self, folder: BackupFolder, kept: int) -> int:
        """Write a backup, keep only the newest `kept`, and return the count of commands in it."""
        # Recorded first, so that a failure is retried after the usual interval and not at once.
        self._latest[folder] = now, _ = self._table.clock.now(), -1
        folder.remove_partial_backups()
        commands = write_backup(self._data, folder.next_path()).commands
        self._latest[folder] = now, commands
        folder.keep_only(kept)
        return commands

    def _copy_past_events(self, stick: BackupFolder) -> None:
        """Copy past events to the stick, as rotation would otherwise delete the last event's backups from it."""
        for backup in backups.past_events(self._data).backups():
            copy = stick.folder / f"event-{backup.stem}-{backup.stat().st_size}.zip"
            if not copy.exists():
                write_durably(copy, backup.read_bytes())
