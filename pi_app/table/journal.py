"""The journal: one SQLite row for each command, synced before anyone is told."""

from __future__ import annotations

import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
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
NOT_DAMAGE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)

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
    revisions TEXT,
    checksum INTEGER
) STRICT;
CREATE TABLE openings (game TEXT PRIMARY KEY, events TEXT NOT NULL, checksum INTEGER) STRICT;
CREATE TABLE files (digest TEXT PRIMARY KEY, data BLOB NOT NULL) STRICT;
PRAGMA user_version = {FORMAT};
"""
COLUMNS = "seq, game, id, actor, time, wall, command, events, outcome, undoable, undoes, format, revisions"
# Without it, SQLite reads nothing of a file that has been cut short.
READ_WHAT_IS_LEFT = "PRAGMA writable_schema = ON;"
# What takes a journal of each older format to the next. A row that is already damaged is given no checksum.
UPGRADES = {
    1: """
    ALTER TABLE entries ADD COLUMN revisions TEXT;
    ALTER TABLE entries ADD COLUMN checksum INTEGER;
    ALTER TABLE openings ADD COLUMN checksum INTEGER;
    UPDATE entries SET checksum = checksum(seq, CAST(game AS BLOB), CAST(id AS BLOB), CAST(actor AS BLOB), time, wall,
        CAST(command AS BLOB), CAST(events AS BLOB), CAST(outcome AS BLOB), undoable, undoes, format, revisions)
        WHERE json_valid(actor) AND json_valid(command) AND json_valid(events) AND json_valid(outcome);
    UPDATE openings SET checksum = checksum(CAST(game AS BLOB), CAST(events AS BLOB)) WHERE json_valid(events);
    """
}


class DamagedJournal(Problem):
    """Some of what was stored is missing or has changed."""

    def __init__(self, what: str) -> None:
        fix = "restore a backup, or keep what is whole with `wondertable salvage`."
        super().__init__(f"{what} It was left untouched: {fix}")
        self.what = what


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
        self.on_append: Callable[[Entry], None] = lambda entry: None

    @classmethod
    def open(cls, path: Path) -> Journal:
        with _opening(path):
            if not path.exists():
                _create(path)
            with closing(_connect_to_read(path)) as connection:
                version = _inspect(connection, path)
            writer = _connect(path)
            writer.execute("PRAGMA journal_mode = WAL")
            writer.execute("PRAGMA synchronous = FULL")
            _upgrade(writer, version)
            return cls(writer, _connect(path))

    @classmethod
    def in_memory(cls) -> Journal:
        connection = _connect(":memory:")
        connection.executescript(SCHEMA)
        return cls(connection, connection)

    @classmethod
    def copy_of(cls, path: Path) -> Journal:
        """A journal as of one moment, in memory. It needs no room on the disk, and does not hold up the writer."""
        with _opening(path), closing(_connect_to_read(path)) as original:
            version = _inspect(original, path)
            original.backup(copy := _connect(":memory:"))
            _upgrade(copy, version)
            return cls(copy, copy)

    def serialize(self) -> bytes:
        with self._reading:
            return self._reader.serialize()

    def close(self) -> None:
        with self._reading:
            self._reader.close()
        self._writer.close()

    def verify(self) -> None:
        """Raise `DamagedJournal` unless every entry is there, and all is as it was written."""
        with self._reading, _opening(Path("The journal")), _as_bytes(self._reader):
            for _ in _whole_rows(self._reader):
                pass

    def append(self, entry: Entry) -> None:
        values = astuple(entry)
        self._write(f"INSERT INTO entries VALUES ({'?, ' * len(values)}?)", (*values, _checksum(*values)))
        self.on_append(entry)

    def open_game(self, game: str, events: str) -> None:
        """Store the events that a game begins with, unless it has already begun."""
        if self.opening(game) is None:
            self._write("INSERT INTO openings VALUES (?, ?, ?)", (game, events, _checksum(game, events)))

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

    def extent(self) -> tuple[int, bytes]:
        """The last entry's seq and the first one's id, which can be read even from rows that are damaged."""
        first = "SELECT CAST(id AS BLOB) FROM entries WHERE seq = 1"
        return tuple(self._read(f"SELECT coalesce(max(seq), 0), coalesce(({first}), x'') FROM entries")[0])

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
        return [Entry(*row) for row in self._read(f"SELECT {COLUMNS} FROM entries WHERE {where}", values)]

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


def latest_seq(path: Path) -> int:
    """The seq of a journal's last entry, read without changing any of its files."""
    with _opening(path), closing(_connect_to_read(path)) as connection:
        _format(connection, path)
        return int(connection.execute("SELECT coalesce(max(seq), 0) FROM entries").fetchone()[0])


def salvage(path: Path, is_readable: Callable[[Entry], bool]) -> Journal:
    """All that comes before the first damage, in memory. No table may be running on the file."""
    whole = Journal.in_memory()
    with suppress(sqlite3.Error, OSError, UnicodeError, Problem), closing(_connect_to_salvage(path)) as connection:
        connection.text_factory = bytes
        for table, row in _whole_rows(connection):
            if table == "files":
                whole.keep(row[1])
                continue
            values: list[Any] = [value.decode() if isinstance(value, bytes) else value for value in row]
            if table == "openings":
                whole.open_game(*values)
            elif is_readable(entry := Entry(*values)):
                whole.append(entry)
            else:
                break
    return whole


def _whole_rows(connection: sqlite3.Connection) -> Iterator[tuple[str, Sequence[Any]]]:
    """Each table's rows, with text as bytes, up to the first damage, which is raised. Format 1 has no checksums."""
    summed = any(column[1] == b"checksum" for column in connection.execute("PRAGMA table_info(entries)"))
    checksum, columns = ("checksum", COLUMNS) if summed else ("NULL", COLUMNS.replace("revisions", "NULL"))
    for digest, data in connection.execute("SELECT digest, CAST(data AS BLOB) FROM files NOT INDEXED"):
        if digest != digest_of(data or b"").encode():
            raise DamagedJournal("A board's picture in the journal is damaged.")
        yield "files", (digest, data)
    for *row, stored in connection.execute(f"SELECT game, events, {checksum} FROM openings"):
        if summed and stored != _checksum(*row):
            raise DamagedJournal("The board that the journal begins with is damaged.")
        yield "openings", row
    for seq, (*row, stored) in enumerate(connection.execute(f"SELECT {columns}, {checksum} FROM entries"), start=1):
        if row[0] != seq:
            raise DamagedJournal(f"Entry {seq} is missing from the journal.")
        if summed and stored != _checksum(*row):
            raise DamagedJournal(f"Entry {seq} of the journal is not as it was written.")
        yield "entries", row


def _checksum(*values: object) -> int:
    """The same for a row as it is written and as SQLite gives it back, which may be bytes for text and 5.0 for 5."""
    crc = 0
    for value in values:
        if isinstance(value, str):
            value = value.encode()
        elif not isinstance(value, bytes):
            value = b"null" if value is None else b"%r" % (float(value) + 0.0)  # type: ignore[arg-type]
        crc = zlib.crc32(b"\0", zlib.crc32(value, crc))
    return crc


@contextmanager
def _as_bytes(connection: sqlite3.Connection) -> Iterator[None]:
    connection.text_factory = bytes
    try:
        yield
    finally:
        connection.text_factory = str


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeError, OSError) as error:
        if isinstance(error, OSError) or getattr(error, "sqlite_errorcode", 0) & 0xFF in NOT_DAMAGE:
            raise Problem(f"{path} cannot be opened: {error}. Check its permissions and the free space.") from error
        raise _damaged(path, str(error)) from error


def _connect_to_read(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _connect_to_salvage(path: Path) -> sqlite3.Connection:
    """A full or read-only disk has no room for the log's index, which is then kept in memory, with no lock.

    That is the second choice because SQLite, closing such a connection, deletes a log in which it found nothing.
    """
    connection = _connect_to_read(path)
    try:
        connection.executescript(f"{READ_WHAT_IS_LEFT} PRAGMA user_version;")
    except sqlite3.OperationalError:
        connection.close()
        options = "vfs=unix-none" if path.with_name(f"{path.name}-wal").exists() else "immutable=1"
        connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro&{options}", uri=True)
        connection.executescript(f"{READ_WHAT_IS_LEFT} PRAGMA locking_mode = EXCLUSIVE;")
    return connection


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    connection.execute(f"PRAGMA cache_size = -{CACHE_KB}")
    return connection


def _upgrade(connection: sqlite3.Connection, version: int) -> None:
    connection.create_function("checksum", -1, _checksum, deterministic=True)
    for older in range(version, FORMAT):
        connection.executescript(f"BEGIN; {UPGRADES[older]} PRAGMA user_version = {older + 1}; COMMIT;")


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


def _format(connection: sqlite3.Connection, path: Path) -> int:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise Problem(
            f"{path} has format {version}, and this Wonder Table reads up to format {FORMAT}. "
            "It was left untouched: upgrade Wonder Table to open it."
        )
    if version < 1:
        raise _damaged(path, "it is empty or is not a journal")
    return int(version)


def _inspect(connection: sqlite3.Connection, path: Path) -> int:
    """The journal's format, if SQLite finds it whole. The quick check would miss an index that has lost an id."""
    version = _format(connection, path)
    (finding,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if finding != "ok":
        raise _damaged(path, finding)
    return version


def _damaged(path: Path, cause: str) -> DamagedJournal:
    return DamagedJournal(f"{path} is damaged ({' '.join(cause.split())}).")
