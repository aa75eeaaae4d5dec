"""Replacing the game in a data folder. The old one is archived as a past event, never deleted."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from pi_app.base.errors import Problem
from pi_app.base.files import move_durably, sync, write_durably
from pi_app.games.catalogue import all_games
from pi_app.maintenance import backups, settings_file
from pi_app.maintenance.backups import make_backup, unpack
from pi_app.table import data_folder, event
from pi_app.table.data_folder import JOURNAL
from pi_app.table.journal import Journal
from pi_app.table.table import Table
from pi_app.web.keys import FILE as KEYS
from pi_app.web.keys import take_seat_keys


@contextmanager
def staging(data: Path) -> Iterator[Path]:
    """A temporary folder in which to prepare a game. It is removed if that fails, and by `swap_in` otherwise."""
    try:
        folder = Path(tempfile.mkdtemp(dir=data, prefix=data_folder.STAGED_PREFIX))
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
            journal.verify()
            Table(journal, all_games())
        if not (folder / event.FILE).exists():
            event.leave_unnamed(folder, data)
    return folder


def swap_in(data: Path, staged: Path) -> None:
    """Replace the current game with the staged one. Call it with the data folder locked and its journal closed."""
    try:
        data_folder.finish_replacing(data)
        _archive_current_game(data)
        _keep_local_files(data, staged)
        data_folder.replace_game(data, staged)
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


def _keep_local_files(data: Path, staged: Path) -> None:
    """A Pi keeps its own settings and staff keys. Seat cards are printed, so their keys come with the backup."""
    if (data / KEYS).exists():
        own = Path(tempfile.mkdtemp(dir=staged))
        shutil.copy(data / KEYS, own)
        take_seat_keys(own, staged)
        (own / KEYS).replace(staged / KEYS)
        own.rmdir()
    if (data / settings_file.FILE).exists():
        (staged / settings_file.FILE).unlink(missing_ok=True)


def _archive_current_game(data: Path) -> None:
    """A game that cannot be backed up is kept as the files that it is."""
    events, files = backups.past_events(data), sorted(data.glob(f"{JOURNAL}*"))
    with suppress(Problem):
        write_durably(events.next_path(), make_backup(data)[1])
        return
    if files:
        events.folder.mkdir(exist_ok=True)
        aside = Path(tempfile.mkdtemp(dir=events.folder, prefix="unreadable-"))
        for path in filter(Path.exists, files):
            (aside / path.name).hardlink_to(path)
        sync(aside)
