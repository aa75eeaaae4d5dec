"""Replacing the game in a data folder. The old one is archived as a past event, never deleted."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from pi_app.base.errors import Problem
from pi_app.base.files import move_durably, sync
from pi_app.games.catalogue import all_games
from pi_app.maintenance import backups, settings_file
from pi_app.maintenance.backups import unpack, write_backup
from pi_app.table import event
from pi_app.table.data_folder import JOURNAL
from pi_app.table.journal import Journal
from pi_app.table.table import Table
from pi_app.web.keys import FILE as KEYS
from pi_app.web.keys import take_seat_keys

# These belong to this Pi, so a backup's are used only where there are none.
LOCAL_FILES = (KEYS, settings_file.FILE)


@contextmanager
def staging(data: Path) -> Iterator[Path]:
    """A temporary folder in which to prepare a game. It is removed if that fails, and by `swap_in` otherwise."""
    try:
        folder = Path(tempfile.mkdtemp(dir=data, prefix=".staged-"))
    except OSError as error:
        raise Problem(f"{data} cannot be written: {error.strerror}.") from error
    try:
        yield folder
    except BaseException:
        shutil.rmtree(folder)
        raise


def stage_backup(data: Path, backup: Path | IO[bytes]) -> Path:
    """Unpack a backup and check that its whole game opens, without touching the current one."""
    with staging(data) as folder:
        unpack(backup, folder)
        with closing(Journal.open(folder / JOURNAL)) as journal:
            Table(journal, all_games())
        if not (folder / event.FILE).exists():
            event.leave_unnamed(folder, data)
    return folder


def swap_in(data: Path, staged: Path) -> None:
    """Replace the current game with the staged one. Call it with the data folder locked and its journal closed."""
    try:
        _archive_current_game(data)
        # Seat cards are printed, so on a replacement Pi they keep the keys that they had.
        take_seat_keys(data, staged)
        for path in sorted(path for path in staged.rglob("*") if path.is_file()):
            destination = data / path.relative_to(staged)
            if not (path.name in LOCAL_FILES and destination.exists()):
                destination.parent.mkdir(exist_ok=True)
                sync(path)
                move_durably(path, destination)
    except OSError as error:
        raise Problem(f"The game in {data} could not be replaced: {error.strerror}.") from error
    finally:
        shutil.rmtree(staged, ignore_errors=True)


def recover_keys(data: Path) -> None:
    """Replace a damaged keys file with the one in the latest backup on the card, if there is one."""
    for backup in backups.on_card(data).backups()[:1]:
        with staging(data) as folder:
            unpack(backup, folder)
            if (folder / KEYS).exists():
                move_durably(folder / KEYS, data / KEYS)
        shutil.rmtree(folder)


def _archive_current_game(data: Path) -> None:
    events, files = backups.past_events(data), sorted(data.glob(f"{JOURNAL}*"), reverse=True)
    if _opens(data / JOURNAL):
        write_backup(data, events.next_path())
        # The journal goes first and its log after it, so that no journal is ever left with another's log or none.
        for suffix in ("", "-wal", "-shm"):
            (data / f"{JOURNAL}{suffix}").unlink(missing_ok=True)
    elif files:
        events.folder.mkdir(exist_ok=True)
        aside = Path(tempfile.mkdtemp(dir=events.folder, prefix="unreadable-"))
        for path in filter(Path.exists, files):
            move_durably(path, aside / path.name)


def _opens(journal: Path) -> bool:
    if not journal.exists():
        return False
    try:
        Journal.open(journal).close()
    except Problem:
        return False
    return True
