"""Reads CSV files as spreadsheets save them, and reports each error by file and line."""

from __future__ import annotations

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pi_app.base.errors import Problem
from pi_app.base.text import encoding_of, without_formula_guards
from pi_app.games.interface import Refusal
from pi_app.games.names import name_key

LARGEST_FILE = 2 * 1024 * 1024
MOST_ERRORS = 50
INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
DELIMITERS = ",;\t|"
YES, NO = {"yes", "y", "true", "1", "x"}, {"no", "n", "false", "0", ""}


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
        lines = [str(error) for error in errors[:MOST_ERRORS]]
        super().__init__("\n".join(lines + [f"…and {len(errors) - MOST_ERRORS} more."] * (len(errors) > MOST_ERRORS)))
        self.errors = errors


class BadCell(ValueError):
    """Raised while a row is read. `ErrorCollector.at_row` adds the file and line."""


@dataclass(frozen=True)
class Row:
    """One row of a CSV file, with its cells by column heading."""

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


@dataclass
class ErrorCollector:
    """Collects errors instead of stopping at the first, so that the user can fix them all at once."""

    errors: list[FileError] = field(default_factory=list)

    @contextmanager
    def at_row(self, row: Row) -> Iterator[None]:
        try:
            yield
        except (BadCell, Refusal) as error:
            self.errors.append(FileError(row.file, row.line, str(error)))

    def rows(self, path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
        try:
            return read_rows(path, required, optional)
        except InvalidFiles as invalid:
            self.errors += invalid.errors
            return []

    def raise_if_any(self) -> None:
        if self.errors:
            raise InvalidFiles(self.errors)


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InvalidFiles([FileError(path.name, None, "The file is missing from the folder.")]) from None
    except OSError as error:
        raise InvalidFiles([FileError(path.name, None, f"The file cannot be read: {error.strerror}.")]) from error
    if len(data) > limit:
        raise InvalidFiles([FileError(path.name, None, f"The file is larger than the limit of {limit // 2**20} MB.")])
    return data


def read_text(path: Path) -> str:
    data = read_bytes(path)
    if (encoding := encoding_of(data)) is None or "\0" in (text := data.decode(encoding)):
        raise InvalidFiles([FileError(path.name, None, "This is not a text file. Save it as text (CSV) in UTF-8.")])
    return text


def read_rows(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """The rows below the first line that has every required heading, whatever the delimiter."""
    text = read_text(path)
    failure = FileError(path.name, 1, f"No line has the headings {', '.join(required)}. Put them above the rows.")
    wanted = {name_key(column) for column in required}
    for delimiter in DELIMITERS:
        records = _records(path.name, text, delimiter)
        try:
            line, headings = next(((n, cells) for n, cells in records if wanted <= set(map(name_key, cells))), (0, []))
        except InvalidFiles as invalid:
            failure = invalid.errors[0]
            continue
        if headings:
            columns = _columns(path.name, line, list(map(name_key, headings)), [*required, *optional])
            return [
                Row(path.name, n, _by_column(path.name, n, cells, columns, len(headings)), delimiter)
                for n, cells in records
                if any(cells)
            ]
    raise InvalidFiles([failure])


def _records(file: str, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text + "\n", newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(_has_unclosed_quote(cell, delimiter) for cell in cells):
                raise csv.Error("a cell runs on over the rows below")
            yield line, [_clean_cell(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise InvalidFiles(
            [FileError(file, line, f"The line cannot be read ({error}). Look for a stray quote.")]
        ) from error


def _has_unclosed_quote(cell: str, delimiter: str) -> bool:
    """Whether an unclosed quote has pulled the following rows into this cell."""
    below = cell.splitlines()[1:]
    return bool(below) and cell.endswith(("\n", "\r")) and all(delimiter in line or not line for line in below)


def _clean_cell(cell: str) -> str:
    return without_formula_guards(" ".join(cell.translate(INVISIBLE).split()))


def _columns(file: str, line: int, headings: list[str], wanted: list[str]) -> dict[str, int]:
    for column in wanted:
        if headings.count(name_key(column)) > 1:
            raise InvalidFiles([FileError(file, line, f"Two columns are headed {column}. Remove or rename one.")])
    return {column: headings.index(name_key(column)) for column in wanted if name_key(column) in headings}


def _by_column(file: str, line: int, cells: list[str], columns: dict[str, int], width: int) -> dict[str, str]:
    if any(cells[width:]):
        raise InvalidFiles(
            [FileError(file, line, "The row has more cells than there are headings. Quote any cell with a comma.")]
        )
    return {column: cells[index] for column, index in columns.items() if index < len(cells)}
