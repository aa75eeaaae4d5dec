"""The folder where a table keeps everything. One table at a time may use it."""

from __future__ import annotations

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from pi_app.base.errors import Problem
from pi_app.table.journal import Journal

JOURNAL = "journal.sqlite"
LOCK = "lock"
BEGUN = "begun"


@dataclass(frozen=True)
class Lock:
    _file: BinaryIO

    def note_port(self, port: int) -> None:
        """So that the command line can find the table. A full disk must not stop it from starting."""
        with suppress(OSError):
            self._file.write(b"%d" % port)


@contextmanager
def locked(folder: Path) -> Iterator[Lock]:
    """Make the folder if need be, and hold its lock. The system frees it if the process dies."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = (folder / LOCK).open("ab", buffering=0)
    except OSError as error:
        raise Problem(f"{folder} cannot be used for data: {error.strerror}. Choose another --data.") from error
    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Problem(f"Another table is using {folder}. Stop it, or choose another --data.") from None
        file.truncate(0)
        yield Lock(file)


def port_in_use(folder: Path) -> int | None:
    """The port of the table that is running on a folder, if one is."""
    with suppress(OSError, ValueError), (folder / LOCK).open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return int(file.read())
    return None


def has_begun(folder: Path) -> bool:
    return (folder / JOURNAL).exists() or (folder / BEGUN).exists()


def open_journal(folder: Path) -> Journal:
    """A folder that once had a journal is never given a new one in silence."""
    if has_begun(folder) and not (folder / JOURNAL).exists():
        raise Problem(f"{folder / JOURNAL} has gone. Restore a backup, or delete {folder / BEGUN} to start afresh.")
    journal = Journal.open(folder / JOURNAL)
    with suppress(OSError):
        (folder / BEGUN).touch()
    return journal
