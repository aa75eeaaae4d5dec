"""The journal: one SQLite row for each command, synced before anyone is told."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from pi_app.base.errors import NotStored, Problem
from pi_app.base.files import digest_of, move_durably
from pi_app.table.clock import Dated

FORMAT = 2
PAGE = 500
# The system caches the file anyway. SQLite's own 2 MB a connection would only fill up, all weekend long.
CACHE_KB = 256

SCHEMA = f"""
CREATE TABLE entries (
    seq      INTEGER PRIMARY KEY,
    game     TEXT NOT NULL,
    id       TEXT NOT NULL UNIQUE,
    actor    TEXT NOT NULL,
    time     REAL NOT NULL,
    wall     REAL,
    command  TEXT NOT NULL,
    events   TEXT NOT NULL,
    outcome  TEXT NOT NULL,
    undoable INTEGER NOT NULL,
    undoes   INTEGER REFERENCES entries (seq),
    format   INTEGER NOT NULL,
    revisions TEXT
) STRICT;
CREATE TABLE openings (game TEXT PRIMARY KEY, events TEXT NOT NULL) STRICT;
CREATE TABLE files (digest TEXT PRIMARY KEY, data BLOB NOT NULL) STRICT;
PRAGMA user_version = {FORMAT};
"""
# What takes a journal of each older format to the next. Entries are never rewritten.
UPGRADES = {1: "ALTER TABLE entries ADD COLUMN revisions TEXT;"}


class Entry(Struct, frozen=True):
    """A row. `actor`, `command`, `events` and `outcome` are JSON; `undoes` is an undo's target.

    An amendment's `revisions` are JSON too: the earlier entries that it changes, as they now stand.
    """

    seq: int
    game: str
    id: str
    actor: str
    time: float
    wall: float | None
    command: str
    events: str
    outcome: str
    undoable: int
    undoes: int | None
    format: int = FORMAT
    revisions: str | None = None


class Journal:
    """Readers have their own connection, so a search of the history never holds up a move."""

    def __init__(self, writer: sqlite3.Connection, reader: sqlite3.Connection) -> None:
        self._writer = writer
        self._reader = reader
        self._reading = threading.Lock()

    @classmethod
    def open(cls, path: Path) -> Journal:
        try:
            if not path.exists():
                _create(path)
            version = _inspect(path)
            writer = _connect(path)
            writer.execute("PRAGMA journal_mode = WAL")
            writer.execute("PRAGMA synchronous = FULL")
            for older in range(version, FORMAT):
                writer.executescript(f"BEGIN; {UPGRADES[older]} PRAGMA user_version = {older + 1}; COMMIT;")
            return cls(writer, _connect(path))
        except (sqlite3.OperationalError, OSError) as error:
            raise Problem(f"{path} cannot be opened: {error}. Check its permissions and the free space.") from error
        except sqlite3.DatabaseError as error:
            raise _damaged(path, str(error)) from error

    @classmethod
    def in_memory(cls) -> Journal:
        connection = _connect(":memory:")
        connection.executescript(SCHEMA)
        return cls(connection, connection)

    def close(self) -> None:
        with self._reading:
            self._reader.close()
        self._writer.close()

    def append(self, entry: Entry) -> None:
        self._write("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", astuple(entry))

    def open_game(self, game: str, events: str) -> None:
        """Store the events that a game begins with, unless it has already begun."""
        if self.opening(game) is None:
            self._write("INSERT INTO openings VALUES (?, ?)", (game, events))

    def keep(self, data: bytes) -> None:
        """Store a file, such as a board's picture, under its digest."""
        digest = digest_of(data)
        if not self._read("SELECT 1 FROM files WHERE digest = ?", (digest,)):
            self._write("INSERT INTO files VALUES (?, ?)", (digest, data))

    def files(self, *digests: str | None) -> dict[str, bytes]:
        """Those of these files that are stored."""
        query = "SELECT digest, data FROM files WHERE digest = ?"
        return dict(row for digest in digests for row in self._read(query, (digest,)))

    def opening(self, game: str) -> str | None:
        rows = self._read("SELECT events FROM openings WHERE game = ?", (game,))
        return rows[0][0] if rows else None

    def entry(self, seq: int) -> Entry:
        return self._entries("seq = ?", (seq,))[0]

    def with_id(self, command_id: str) -> Entry | None:
        return next(iter(self._entries("id = ?", (command_id,))), None)

    def last(self) -> Entry | None:
        return next(iter(self._entries("TRUE ORDER BY seq DESC LIMIT 1")), None)

    def last_dated(self) -> Dated | None:
        rows = self._read("SELECT time, wall FROM entries WHERE wall NOT NULL ORDER BY seq DESC LIMIT 1")
        return Dated(*rows[0]) if rows else None

    def after(self, seq: int, game: str | None = None) -> Iterator[Entry]:
        """Every later entry in order, read a page at a time."""
        query = "seq > ? AND game = coalesce(?, game) ORDER BY seq LIMIT ?"
        while page := self._entries(query, (seq, game, PAGE)):
            yield from page
            seq = page[-1].seq

    def between(self, after: int, until: int) -> list[Entry]:
        return self._entries("seq > ? AND seq <= ? ORDER BY seq", (after, until))

    def before(self, seq: int, game: str) -> Iterator[Entry]:
        """Every earlier entry of a game, newest first."""
        while page := self._entries("seq < ? AND game = ? ORDER BY seq DESC LIMIT ?", (seq, game, PAGE)):
            yield from page
            seq = page[-1].seq

    def actors(self, game: str) -> list[str]:
        return [actor for (actor,) in self._read("SELECT DISTINCT actor FROM entries WHERE game = ?", (game,))]

    def undone(self) -> set[int]:
        return {seq for (seq,) in self._read("SELECT undoes FROM entries WHERE undoes NOT NULL")}

    def revisions(self) -> dict[int, str]:
        """By the seq of the amendment that made them, oldest first."""
        return dict(self._read("SELECT seq, revisions FROM entries WHERE revisions NOT NULL ORDER BY seq"))

    def _entries(self, where: str, values: Sequence[object] = ()) -> list[Entry]:
        return [Entry(*row) for row in self._read(f"SELECT * FROM entries WHERE {where}", values)]

    def _read(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        with self._reading:
            return self._reader.execute(query, values).fetchall()

    def _write(self, statement: str, values: Sequence[object]) -> None:
        try:
            self._writer.execute(statement, values)
        except sqlite3.Error as error:
            raise NotStored(
                f"The table could not save ({error}), so nothing changed. "
                "Free some space on its disk and try again; until then, use paper."
            ) from error


def copy_journal(source: Path, destination: Path) -> None:
    """Copy a journal as of one moment, without holding up its writer."""
    try:
        with closing(_connect_to_read(source)) as original, closing(_connect(destination)) as copy:
            original.backup(copy)
    except sqlite3.Error as error:
        raise Problem(f"{source} could not be copied: {error}.") from error


def _connect_to_read(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    connection.execute(f"PRAGMA cache_size = -{CACHE_KB}")
    return connection


def _create(path: Path) -> None:
    """Build it under another name, so that a journal that exists is never a half-made one."""
    draft = path.with_name(f"{path.name}.new")
    if path.with_name(f"{path.name}-wal").exists():
        raise _damaged(path, "it is missing, but its -wal file is there")
    for leftover in path.parent.glob(f"{draft.name}*"):
        leftover.unlink()
    with closing(_connect(draft)) as connection:
        connection.executescript(f"BEGIN; {SCHEMA} COMMIT;")
    move_durably(draft, path)


def _inspect(path: Path) -> int:
    """The journal's format, if it is whole and can be read."""
    with closing(_connect_to_read(path)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise Problem(
                f"{path} has format {version}, and this Wonder Table reads up to format {FORMAT}. "
                "It was left untouched: upgrade Wonder Table to open it."
            )
        if version < 1:
            raise _damaged(path, "it is empty or is not a journal")
        (finding,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if finding != "ok":
            raise _damaged(path, finding)
        return int(version)


def _damaged(path: Path, cause: str) -> Problem:
    return Problem(
        f"{path} is damaged ({cause}). It was left untouched: restore a backup, "
        "or move the data folder aside to start a new game."
    )
