"""Reading a CSV file as spreadsheets save it, and naming each flaw by file and line."""

from __future__ import annotations

import codecs
import csv
import io
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pi_app.games.interface import Refusal
from pi_app.games.names import name_key
from pi_app.problem import Problem

LARGEST_FILE = 2 * 1024 * 1024
MOST_FLAWS = 50
DELIMITERS = ",;\t|"
YES, NO = {"yes", "y", "true", "1", "x"}, {"no", "n", "false", "0", ""}


@dataclass(frozen=True)
class Flaw:
    file: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}" if self.line else f"{self.file}: {self.cause}"


class Flawed(Problem):
    def __init__(self, flaws: Sequence[Flaw]) -> None:
        lines = [str(flaw) for flaw in flaws[:MOST_FLAWS]]
        super().__init__("\n".join(lines + [f"…and {len(flaws) - MOST_FLAWS} more."] * (len(flaws) > MOST_FLAWS)))
        self.flaws = flaws


class BadCell(ValueError):
    """Raised while a row is read; `Report.on` adds the file and line."""


@dataclass(frozen=True)
class Row:
    file: str
    line: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def text(self, column: str) -> str:
        if not self[column]:
            raise BadCell(f"The {column} cell is empty. Fill it in.")
        return self[column]

    def number(self, column: str) -> float:
        cell = self.text(column)
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell):
            raise BadCell(f'{column} is "{cell}", which could be a decimal or a thousand. Write it without the comma.')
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
class Report:
    """Gathers flaws, so that all of them can be mended at one sitting."""

    flaws: list[Flaw] = field(default_factory=list)

    @contextmanager
    def on(self, row: Row) -> Iterator[None]:
        try:
            yield
        except (BadCell, Refusal) as error:
            self.flaws.append(Flaw(row.file, row.line, str(error)))

    def rows(self, path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
        try:
            return read_rows(path, required, optional)
        except Flawed as flawed:
            self.flaws += flawed.flaws
            return []

    def raise_if_flawed(self) -> None:
        if self.flaws:
            raise Flawed(self.flaws)


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise Flawed([Flaw(path.name, None, f"The file is missing from {path.parent}.")]) from None
    except OSError as error:
        raise Flawed([Flaw(path.name, None, f"The file cannot be read: {error.strerror}.")]) from error
    if len(data) > limit:
        raise Flawed([Flaw(path.name, None, f"The file is larger than the limit of {limit // 2**20} MB.")])
    return data


def read_text(path: Path) -> str:
    """UTF-8, UTF-16 with its mark, or else Windows-1252: the three that spreadsheets write."""
    data = read_bytes(path)
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if utf16 else ["utf-8-sig", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise Flawed([Flaw(path.name, None, "This is not a text file. Save it as text in UTF-8.")])


def read_rows(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """The rows below the first line that has every required heading, whatever the delimiter."""
    text = read_text(path)
    failure = Flaw(path.name, 1, f"No line has the headings {', '.join(required)}. Put them above the rows.")
    wanted = {name_key(column) for column in required}
    for delimiter in DELIMITERS:
        records = _records(path.name, text, delimiter)
        try:
            line, headings = next(((n, cells) for n, cells in records if wanted <= set(map(name_key, cells))), (0, []))
        except Flawed as flawed:
            failure = flawed.flaws[0]
            continue
        if headings:
            columns = _columns(path.name, line, list(map(name_key, headings)), [*required, *optional])
            return [_row(path.name, n, cells, columns, len(headings)) for n, cells in records if any(cells)]
    raise Flawed([failure])


def _records(file: str, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, [" ".join(cell.split()) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise Flawed([Flaw(file, line, f"The line cannot be read ({error}). Look for a stray quote.")]) from error


def _columns(file: str, line: int, headings: list[str], wanted: list[str]) -> dict[str, int]:
    for column in wanted:
        if headings.count(name_key(column)) > 1:
            raise Flawed([Flaw(file, line, f"Two columns are headed {column}. Remove or rename one.")])
    return {column: headings.index(name_key(column)) for column in wanted if name_key(column) in headings}


def _row(file: str, line: int, cells: list[str], columns: dict[str, int], width: int) -> Row:
    if any(cells[width:]):
        raise Flawed([Flaw(file, line, "The row has more cells than there are headings. Quote any cell with a comma.")])
    return Row(file, line, {column: cells[index] for column, index in columns.items() if index < len(cells)})
