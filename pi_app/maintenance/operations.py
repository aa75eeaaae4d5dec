"""A ref's maintenance operations. None needs a game, so they also work on a table that cannot start."""

from __future__ import annotations

import io
import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pi_app.base.errors import Problem
from pi_app.base.health import HealthChecks
from pi_app.base.threads import in_background
from pi_app.maintenance import backups, damage, restore
from pi_app.maintenance.backups import BackupFolder, BackupListing, Manifest
from pi_app.maintenance.damage import Loss
from pi_app.maintenance.diagnostics import RecentLog, bundle
from pi_app.maintenance.scheduler import PATIENCE_SECONDS, BackupSettings, is_plugged_in, stick_folders
from pi_app.maintenance.settings_file import SettingsFile, Values
from pi_app.table import event
from pi_app.table.data_folder import JOURNAL
from pi_app.table.journal import Journal

LISTING_SECONDS = 2


@dataclass(frozen=True)
class Supervision:
    """What the supervisor keeps across restarts. `restart(staged)` restarts the table, on the staged game if any."""

    restart: Callable[[Path | None], None]
    log: RecentLog = field(default_factory=RecentLog)


@dataclass(frozen=True)
class Maintenance:
    """The operations behind the maintenance page.

    `begin_event` writes a new event into an empty journal and its folder, where `event_files` start empty.
    `hidden` gives the secrets to keep out of the diagnostics. `problem` is why the table is not running, if it is
    not, and `loss` what a damaged journal has lost. `run` is an id that changes at each restart.
    """

    data: Path
    settings: SettingsFile
    checks: HealthChecks
    supervision: Supervision
    hidden: Callable[[], Sequence[str]]
    begin_event: Callable[[Journal, Path], None] = lambda journal, folder: None
    event_files: Sequence[str] = ()
    problem: str | None = None
    loss: Loss | None = None
    run: str = field(default_factory=lambda: secrets.token_hex(4))
    _listing: dict[BackupFolder, Future[list[BackupListing]]] = field(default_factory=dict, init=False)

    def diagnostics(self) -> bytes:
        values = self._readable_settings()
        password = values.get("broker", {}).get("password", "")
        return bundle(self.checks.all(), values, list(self.supervision.log.lines), [*self.hidden(), password])

    def back_up_now(self) -> tuple[Manifest, bytes]:
        """A table that is not running gives as much of its game as is whole."""
        if self.problem is None:
            return backups.make_backup(self.data)
        journal = damage.salvaged(self.data)
        if journal is None:
            raise Problem("There is no game here that can be read. Download one of the earlier backups.")
        with closing(journal):
            return backups.pack(self.data, journal)

    def list_backups(self) -> list[BackupListing]:
        """A stick that fails or hangs is left out, and is not asked again until it has answered."""
        sticks = self._sticks()
        asked = [stick for stick in sticks if stick not in self._listing or self._listing[stick].done()]
        self._listing.update({stick: in_background("list a stick", partial(_listed, stick)) for stick in asked})
        wait([self._listing[stick] for stick in asked], LISTING_SECONDS)
        answers = [self._listing[stick].result() for stick in sticks if self._listing[stick].done()]
        on_sticks = [listing for answer in answers for listing in answer]
        return [*backups.on_card(self.data).listed(), *on_sticks, *backups.past_events(self.data).listed()]

    def best_backup(self) -> BackupListing | None:
        if self.loss is None:
            return None
        past_event = backups.past_events(self.data).place
        return self.loss.best_backup(each for each in self.list_backups() if each.game or each.place != past_event)

    def read_backup(self, backup_id: str) -> bytes | None:
        key, _, number = backup_id.rpartition("-")
        for folder in (backups.on_card(self.data), backups.past_events(self.data), *self._sticks()):
            if folder.key == key and backups.NUMBERED.fullmatch(name := f"{number}.zip"):
                try:
                    return in_background("read a backup", (folder.folder / name).read_bytes).result(PATIENCE_SECONDS)
                except FileNotFoundError:
                    return None
                except OSError as error:
                    cause = error.strerror or "it is not answering"
                    raise Problem(f"That backup cannot be read: {cause}. Choose another.") from error
        return None

    def stage_backup(self, backup: bytes) -> Path:
        return restore.stage_backup(self.data, io.BytesIO(backup))

    def stage_salvage(self) -> Path:
        if self.loss is None:
            raise Problem("The journal is not damaged, so there is nothing to salvage.")
        return damage.stage_salvage(self.data)

    def stage_new_event(self) -> Path:
        with restore.staging(self.data) as folder, closing(Journal.open(folder / JOURNAL)) as journal:
            self.begin_event(journal, folder)
            event.leave_unnamed(folder, self.data)
            for name in self.event_files:
                (folder / name).write_text("{}")
        return folder

    def _readable_settings(self) -> Values:
        with suppress(Problem):
            return self.settings.values()
        return {}

    def _sticks(self) -> list[BackupFolder]:
        return stick_folders(BackupSettings(**self._readable_settings().get("backups", {})))


def _listed(stick: BackupFolder) -> list[BackupListing]:
    try:
        return stick.listed() if is_plugged_in(stick) else []
    except OSError:
        return []
