"""What every reader of a board's files shares: rows and their cells, and errors by file and line."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pi_app.base.errors import Problem
from pi_app.base.text import LEGACY_ENCODING, encoding_of
from pi_app.games.interface import Refusal
from pi_app.games.names import Names, exact_key, tidy_name

LARGEST_FILE = 2 * 1024 * 1024
MOST_ERRORS = 50
MOST_REPEATS = 3
YES, NO = {"yes", "y", "true", "1", "x", "✓", "✔"}, {"no", "n", "false", "0", "", "-", "n/a"}
# What people write in a list that has nothing in it.
PLACEHOLDERS = {"-", "–", "—", "?", "n/a", "none", "tbc", "tbd"}
# Western words never have four accented letters running. Cyrillic, Greek and Asian ones read as Western do.
NOT_WESTERN = re.compile(r"[\xa1-\xff]{4}")
SAVE_AS_UTF8 = "Send the workbook itself, or save the file as UTF-8."


@dataclass(frozen=True)
class FileError:
    """One error in a file, with its line if that is known."""

    file: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}" if self.line else f"{self.file}: {self.cause}"


class InvalidFiles(Problem):
    """Raised with every error that was found in a set of files."""

    def __init__(self, errors: Sequence[FileError]) -> None:
        lines = list(_described(errors))
        more = [f"…and {len(lines) - MOST_ERRORS} more."] if len(lines) > MOST_ERRORS else []
        super().__init__("\n".join(lines[:MOST_ERRORS] + more))
        self.errors = errors


def _described(errors: Sequence[FileError]) -> Iterator[str]:
    """A mistake that runs down a whole column is said once, so that it does not crowd out the other files'."""
    alike: dict[tuple[str, str], list[FileError]] = {}
    for error in errors:
        alike.setdefault((error.file, error.cause), []).append(error)
    for error in errors:
        same = alike[error.file, error.cause]
        if len(same) <= MOST_REPEATS:
            yield str(error)
        elif error is same[0]:
            yield f"{error} The same goes for {len(same) - 1} more rows, down to line {same[-1].line}."


class BadCell(ValueError):
    """Raised while a row is read. `ErrorCollector.at_row` adds the file and line."""


@dataclass(frozen=True)
class Row:
    """One row of a sheet, with its cells by column."""

    file: str
    line: int
    cells: dict[str, str]
    delimiter: str = ","

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def text(self, column: str) -> str:
        if not self[column]:
            raise BadCell(f"The {column} cell is empty. Fill it in.")
        return self[column]

    def number(self, column: str) -> float:
        cell = unicodedata.normalize("NFKC", self.text(column))
        # Spreadsheets that write decimal commas avoid the comma as a delimiter, and group thousands with points.
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}" + r"|[1-9]\.\d{3}" * (self.delimiter != ","), cell):
            raise BadCell(f'{column} is "{cell}", which could be a decimal or a thousand. Write a whole number.')
        plain = re.sub(r"[ ']", "", cell)
        if "," in plain and "." in plain:
            plain = plain.replace(min(",.", key=plain.rindex), "")
        try:
            value = float(plain.replace(",", "."))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise BadCell(f'{column} is "{cell}", which is not a number.')
        return value

    def flag(self, column: str) -> bool:
        word = self[column].casefold()
        if word not in YES | NO:
            raise BadCell(f'{column} is "{self[column]}". Write yes or no.')
        return word in YES

    def items(self, column: str) -> list[str]:
        return [item.strip() for item in re.split("[;,|]", self[column]) if item.strip()]

    def names(self, column: str, known: Names) -> tuple[str, ...]:
        """A list of known names, which may also be joined by "and", slashes, spaces or line breaks."""
        found: list[str] = []
        for item in () if self[column].casefold() in PLACEHOLDERS else self.items(column):
            words = [word for word in re.split(r"[\s/&+]+", item) if word.casefold() not in ("", "and")]
            several = not known.get(item) and all(map(known.get, words))
            found += map(known.find, words if several else [item])
        return tuple(dict.fromkeys(found))


class UniqueNames:
    """The names that a file has used so far. It refuses a repeated one, with the `fix`."""

    def __init__(self, fix: str = "Rename or remove one.") -> None:
        self._rows: dict[str, Row] = {}
        self._fix = fix

    def add(self, row: Row, name: str) -> str:
        first = self._rows.setdefault(exact_key(name), row)
        if first is not row:
            raise BadCell(f'"{name}" is already named on line {first.line}. {self._fix}')
        return tidy_name(name)


@dataclass
class ErrorCollector:
    """Collects errors instead of stopping at the first, so that the user can fix them all at once.

    `warnings` are what the user should know of files that were read all the same.
    """

    errors: list[FileError] = field(default_factory=list)
    warnings: list[FileError] = field(default_factory=list)

    @contextmanager
    def at_row(self, row: Row) -> Iterator[None]:
        try:
            yield
        except (BadCell, Refusal) as error:
            self.errors.append(FileError(row.file, row.line, str(error)))

    @contextmanager
    def in_file(self) -> Iterator[None]:
        """Carry on after a file that cannot be read at all."""
        try:
            yield
        except InvalidFiles as unreadable:
            self.errors += unreadable.errors

    def warn(self, file: str, line: int | None, cause: str) -> None:
        self.warnings.append(FileError(file, line, cause))

    def raise_if_any(self) -> None:
        if self.errors:
            raise InvalidFiles(self.errors)


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise invalid(path.name, "The file is missing from the folder.") from None
    except OSError as error:
        raise invalid(path.name, f"The file cannot be read: {error.strerror}.") from error
    if len(data) > limit:
        raise invalid(path.name, f"The file is larger than the limit of {limit // 2**20} MB.")
    return data


def read_text(path: Path) -> str:
    return decode_text(path.name, read_bytes(path), ErrorCollector())


def decode_text(file: str, data: bytes, collector: ErrorCollector) -> str:
    """A file that does not say how it is encoded is read as Western European, and never in silence."""
    if (encoding := encoding_of(data)) is None or "\0" in (text := data.decode(encoding)):
        raise invalid(file, f"This is not text in an encoding that can be read. {SAVE_AS_UTF8}")
    if encoding == LEGACY_ENCODING:
        words = [word for word in re.split(r'[\s,;|"]+', text) if not word.isascii()]
        if garbled := next(filter(NOT_WESTERN.search, words), None):
            raise invalid(file, f'It is in an old encoding, and would be garbled: "{garbled[:40]}". {SAVE_AS_UTF8}')
        read = short_list({word[:40] for word in words})
        collector.warn(file, None, f"It is in an old encoding, and reads as {read}. Is that wrong? {SAVE_AS_UTF8}")
    return text


def invalid(file: str, cause: str, line: int | None = None) -> InvalidFiles:
    return InvalidFiles([FileError(file, line, cause)])


def short_list(things: Iterable[str], most: int = 5) -> str:
    """The first few names in order, and how many more there are."""
    names = sorted(things)
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
