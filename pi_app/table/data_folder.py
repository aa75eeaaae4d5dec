"""The folder where a table keeps everything. One table at a time may use it."""

from __future__ import annotations

import errno
import fcntl
import logging
import os
import shutil
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pi_app.base.errors import Problem
from pi_app.base.files import move_durably, sync
from pi_app.table.journal import DamagedJournal, Entry, Journal, latest_seq

JOURNAL = "journal.sqlite"
LOCK = "lock"
BEGUN = "begun"
STAGED_PREFIX = ".staged-"
INCOMING = ".incoming"
SYNC_SECONDS = 2.0
CARD_FAILING = "A card that turns read-only is failing: download a backup, and restore it on another."

log = logging.getLogger(__name__)


class FolderInUse(Problem):
    """Another table holds the folder's lock."""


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
        fix = CARD_FAILING if error.errno == errno.EROFS else "Choose another --data."
        raise Problem(f"{folder} cannot be used for data: {error.strerror}. {fix}") from error
    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise FolderInUse(f"Another table is using {folder}. Stop it, or choose another --data.") from None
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


class Mark(NamedTuple):
    """How far a game had got. `game` tells one game's backups from another's."""

    seq: int
    game: int


def game_of(journal: Journal) -> int:
    return zlib.crc32(journal.extent()[1])


class HighWaterMark:
    """The latest seq, kept outside the database, because SQLite takes a log that has lost its end for a shorter one.

    It is written after each entry and synced a moment later, so it can lag after a power cut but is never ahead.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / BEGUN
        self._game = 0

    def read(self) -> Mark | None:
        """Release 0.1.0 left the file empty."""
        with suppress(OSError, ValueError, TypeError):
            text = self._path.read_bytes()
            if text == _written(mark := Mark(*map(int, text.split()[:2]))):
                return mark
        return None

    def follow(self, journal: Journal) -> None:
        seq, self._game = journal.extent()[0], game_of(journal)
        self._write(seq)
        journal.on_append = self._appended

    def keep_synced(self, stopping: threading.Event) -> None:
        synced = None
        while not stopping.wait(SYNC_SECONDS):
            if synced != (synced := self.read()):
                with suppress(OSError):
                    sync(self._path)

    def _appended(self, entry: Entry) -> None:
        self._game = self._game or zlib.crc32(entry.id.encode())
        self._write(entry.seq)

    def _write(self, seq: int) -> None:
        """In place and at one length, so that it needs no new room on the disk."""
        try:
            descriptor = os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o600)
            try:
                os.ftruncate(descriptor, os.pwrite(descriptor, _written(Mark(seq, self._game)), 0))
            finally:
                os.close(descriptor)
        except OSError as error:
            log.warning("%s could not be written: %s.", self._path, error.strerror)


def _written(mark: Mark) -> bytes:
    numbers = b"%012d %010d" % mark
    return b"%s %08x\n" % (numbers, zlib.crc32(numbers))


def has_begun(folder: Path) -> bool:
    return any((folder / name).exists() for name in (JOURNAL, BEGUN, INCOMING))


def require_every_entry(folder: Path) -> None:
    """A journal that has gone, or has lost its end, is never played on in silence."""
    path, mark = folder / JOURNAL, HighWaterMark(folder).read()
    if not path.exists():
        if has_begun(folder):
            raise DamagedJournal(f"{path} has gone.")
    elif mark and (found := latest_seq(path)) < mark.seq:
        raise DamagedJournal(f"{path} has lost {commands_between(found, mark.seq)}.")


def commands_between(kept: int, latest: int) -> str:
    return f"command {latest}" if latest == kept + 1 else f"commands {kept + 1} to {latest}"


def open_journal(folder: Path) -> Journal:
    """Call it with the folder locked."""
    finish_replacing(folder)
    for leftover in folder.glob(f"{STAGED_PREFIX}*"):
        shutil.rmtree(leftover, ignore_errors=True)
    require_every_entry(folder)
    journal = Journal.open(folder / JOURNAL)
    HighWaterMark(folder).follow(journal)
    return journal


def replace_game(folder: Path, staged: Path) -> None:
    """Put the staged files in the place of the folder's own. One rename commits it, so a kill leaves all or none."""
    for path in (*staged.rglob("*"), staged):
        sync(path)
    move_durably(staged, folder / INCOMING)
    finish_replacing(folder)


def finish_replacing(folder: Path) -> None:
    """Each step can be done twice. The journal moves last, so while it waits there is more to do."""
    incoming = folder / INCOMING
    try:
        if (incoming / JOURNAL).exists():
            for path in sorted(incoming.rglob("*")):
                if path.is_file() and path != incoming / JOURNAL:
                    (destination := folder / path.relative_to(incoming)).parent.mkdir(exist_ok=True)
                    move_durably(path, destination)
            for name in (JOURNAL, f"{JOURNAL}-wal", f"{JOURNAL}-shm"):
                (folder / name).unlink(missing_ok=True)
            (folder / BEGUN).write_bytes(b"")
            sync(folder / BEGUN)
            sync(folder)
            move_durably(incoming / JOURNAL, folder / JOURNAL)
        shutil.rmtree(incoming, ignore_errors=True)
    except OSError as error:
        raise Problem(
            f"The game in {folder} could not be replaced: {error.strerror}. Mend that and restart."
        ) from error
