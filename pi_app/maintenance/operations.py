"""A ref's maintenance operations. None needs a game, so they also work on a table that cannot start."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from pi_app.base.errors import Problem
from pi_app.base.health import HealthChecks
from pi_app.maintenance import backups, restore
from pi_app.maintenance.backups import BackupFolder
from pi_app.maintenance.diagnostics import RecentLog, bundle
from pi_app.maintenance.scheduler import BackupSettings, stick_folders
from pi_app.maintenance.settings_file import SettingsFile, Values
from pi_app.table import event
from pi_app.table.data_folder import JOURNAL
from pi_app.table.journal import Journal


@dataclass(frozen=True)
class Supervision:
    """What the supervisor keeps across restarts. `restart(staged)` restarts the table, on the staged game if any."""

    restart: Callable[[Path | None], None]
    log: RecentLog = field(default_factory=RecentLog)


@dataclass(frozen=True)
class Maintenance:
    """The operations behind the maintenance page.

    `begin_event` writes a new event into an empty journal and its folder. `hidden` are secrets to keep out of the
    diagnostics. `problem` is why the table is not running, if it is not. `run` is an id that changes at each restart.
    """

    data: Path
    settings: SettingsFile
    checks: HealthChecks
    supervision: Supervision
    hidden: Sequence[str]
    begin_event: Callable[[Journal, Path], None] = lambda journal, folder: None
    problem: str | None = None
    run: str = field(default_factory=lambda: secrets.token_hex(4))

    def diagnostics(self) -> bytes:
        values = self._readable_settings()
        password = values.get("broker", {}).get("password", "")
        return bundle(self.checks.all(), values, list(self.supervision.log.lines), [*self.hidden, password])

    def backup_folders(self) -> list[BackupFolder]:
        sticks = stick_folders(BackupSettings(**self._readable_settings().get("backups", {})))
        return [backups.on_card(self.data), *sticks, backups.past_events(self.data)]

    def find_backup(self, backup_id: str) -> Path | None:
        listed = ((folder, path) for folder in self.backup_folders() for path in folder.backups())
        return next((path for folder, path in listed if folder.id_of(path) == backup_id), None)

    def stage_backup(self, backup: Path | IO[bytes]) -> Path:
        return restore.stage_backup(self.data, backup)

    def stage_new_event(self) -> Path:
        with restore.staging(self.data) as folder, closing(Journal.open(folder / JOURNAL)) as journal:
            self.begin_event(journal, folder)
            event.leave_unnamed(folder, self.data)
        return folder

    def _readable_settings(self) -> Values:
        with suppress(Problem):
            return self.settings.values()
        return {}
