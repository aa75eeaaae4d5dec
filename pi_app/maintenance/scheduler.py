"""Automatic backups, to each USB stick and to the Pi's own card. Each fails alone, even by hanging."""

from __future__ import annotations

import threading
from concurrent.futures import Future, wait
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from pi_app.base.errors import Problem
from pi_app.base.files import write_durably
from pi_app.base.health import Health
from pi_app.base.threads import in_background
from pi_app.maintenance import backups, diagnostics
from pi_app.maintenance.backups import BackupFolder, write_backup
from pi_app.table.table import Table

NAME = "Backups"
POLL_SECONDS = 5
# Long enough to copy a weekend's game to a slow stick. A backup that takes longer is overdue.
PATIENCE_SECONDS = 20
KEPT_ON_A_STICK = 50
KEPT_ON_THE_CARD = 3
NO_STICK = Health(NAME, "absent", "Plug in a USB stick, and the game is copied to it every few minutes.")


class BackupSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[backups]` section. Each mount directly under `sticks` is a stick."""

    sticks: str = "/media/wondertable"
    minutes: Annotated[float, Meta(ge=0.1, le=1440)] = 5


def stick_folders(settings: BackupSettings) -> list[BackupFolder]:
    """Where sticks may be. Only their names are read, since any call on a failing one may hang."""
    try:
        names = sorted(path.name for path in Path(settings.sticks).iterdir())
    except OSError:
        return []
    return [
        BackupFolder(f"usb.{name}", "USB stick", Path(settings.sticks, name, "wondertable-backups")) for name in names
    ]


def is_plugged_in(stick: BackupFolder) -> bool:
    """It may hang, and raises `OSError` for a stick that is mounted but failing."""
    mount = stick.folder.parent
    mount.stat()
    return mount.is_mount()


@dataclass
class _Target:
    """When a folder was last tried, the seq that it has, how that went, and any attempt that is under way."""

    tried_at: float = float("-inf")
    seq: int = -1
    report: Health | None = None
    attempt: Future[Health | None] | None = None


class BackupScheduler:
    """Backs up to each folder whenever the game has changed and the set interval has passed.

    The game in `data` is `idle` while `table` plays another, as in practice. It then needs one backup and no more.
    """

    def __init__(
        self, table: Table, data: Path, settings: BackupSettings, *, to_sticks: bool = True, idle: bool = False
    ) -> None:
        self._to_sticks = to_sticks
        self._idle = idle
        self._table = table
        self._data = data
        self._settings = settings
        self._card = backups.on_card(data)
        self._targets = {self._card: _Target(table.clock.now())}

    def health(self) -> Health:
        """The worst of the folders' reports, so that one that works cannot hide one that has failed."""
        reports = [target.report for target in self._targets.values() if target.report]
        return max(reports, key=lambda report: report.status == "trouble", default=NO_STICK)

    def run(self, stopping: threading.Event) -> None:
        while not stopping.wait(POLL_SECONDS):
            self.step(stopping)

    def step(self, stopping: threading.Event | None = None) -> None:
        present = [self._card, *(stick_folders(self._settings) if self._to_sticks else ())]
        self._targets = {folder: self._targets.get(folder) or _Target() for folder in present}
        begun = []
        for folder, target in self._targets.items():
            if target.attempt is None:
                job = self._back_up_to_card if folder == self._card else partial(self._back_up_to_stick, folder)
                target.attempt = in_background(f"backup to {folder.key}", partial(job, target))
                begun.append(target.attempt)
        # A second at a time, so that a stick that hangs does not hold up a restart.
        for _ in range(PATIENCE_SECONDS):
            if not wait(begun, timeout=1).not_done or (stopping and stopping.is_set()):
                break
        for folder, target in self._targets.items():
            if (attempt := target.attempt) and attempt.done():
                target.attempt = None
                target.report = attempt.result()
            elif folder == self._card:
                target.report = _trouble("The backup on the Pi is overdue. Its card may be worn: use a stick.")
            else:
                target.report = _trouble("The USB stick is not answering, so its backup is overdue. Try another.")

    def _back_up_to_stick(self, stick: BackupFolder, target: _Target) -> Health | None:
        try:
            if not is_plugged_in(stick):
                target.tried_at, target.seq = float("-inf"), -1
                return None
            if not self._due(target):
                return target.report
            self._back_up(stick, target, KEPT_ON_A_STICK)
            self._copy_past_events(stick)
        except (Problem, OSError) as error:
            return _trouble(f"The backup to the USB stick failed: {error} Make room on it, or try another.")
        return Health(NAME, "ok", f"The USB stick has the game up to command {target.seq}.")

    def _back_up_to_card(self, target: _Target) -> Health | None:
        """Only a failure is reported, so that the check still asks for a stick when this succeeds."""
        if not self._due(target):
            return target.report
        try:
            if diagnostics.disk(self._data).status != "ok":
                return _trouble("The backup on the Pi is overdue, as its disk is nearly full.")
            self._back_up(self._card, target, KEPT_ON_THE_CARD)
        except (Problem, OSError) as error:
            return _trouble(f"The backup on the Pi failed: {error} Its card may be worn: use a stick.")
        return None

    def _due(self, target: _Target) -> bool:
        # A clock that a ref has set back makes it due at once.
        waited = abs(self._table.clock.now() - target.tried_at)
        behind = target.seq < 0 if self._idle else target.seq != self._table.snapshot.seq
        return behind and waited >= self._settings.minutes * 60

    def _back_up(self, folder: BackupFolder, target: _Target, kept: int) -> None:
        # Recorded first, so that a failure is retried after the usual interval and not at once.
        target.tried_at, target.seq = self._table.clock.now(), -1
        folder.remove_partial_backups()
        target.seq = write_backup(self._data, folder.next_path()).commands
        folder.keep_only(kept)

    def _copy_past_events(self, stick: BackupFolder) -> None:
        """Copy past events to the stick, as rotation would otherwise delete the last event's backups from it."""
        for backup in backups.past_events(self._data).backups():
            copy = stick.folder / f"event-{backup.stem}-{backup.stat().st_size}.zip"
            if not copy.exists():
                write_durably(copy, backup.read_bytes())


def _trouble(detail: str) -> Health:
    return Health(NAME, "trouble", detail)
