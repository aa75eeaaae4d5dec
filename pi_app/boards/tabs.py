"""The cells of a CSV file or a workbook, as spreadsheets save them."""

from __future__ import annotations

import csv
import io
from dataclasses import dataclass

from pi_app.base.text import without_formula_guards
from pi_app.boards.sheet import ErrorCollector, FileError, decode_text, invalid
from pi_app.boards.workbook import is_workbook, read_workbook

INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
DELIMITERS = ",;\t|"

Record = tuple[int, list[str]]
"""A line's number, and its cells."""


@dataclass(frozen=True)
class Tab:
    """A tab of a workbook, or a CSV file as one `delimiter` would split it. `failure` is why it stops short."""

    name: str
    records: list[Record]
    delimiter: str = ","
    failure: FileError | None = None


def read_tabs(file: str, data: bytes, collector: ErrorCollector) -> list[Tab]:
    """Every way of reading the file. Its headings decide which is right. Raises `InvalidFiles`."""
    if not is_workbook(data):
        text = decode_text(file, data, collector)
        return [_split(file, text, delimiter) for delimiter in [each for each in DELIMITERS if each in text] or ","]
    try:
        workbook = read_workbook(data)
    except ValueError as error:
        cause = "This workbook is damaged, locked or too large. Copy its rows into a new xlsx, ods or CSV file."
        raise invalid(file, cause) from error
    return [Tab(name, [(line, list(map(_tidy, cells))) for line, cells in rows]) for name, rows in workbook.items()]


def _split(file: str, text: str, delimiter: str) -> Tab:
    reader = csv.reader(io.StringIO(text + "\n", newline=""), delimiter=delimiter, skipinitialspace=True)
    line, records = 1, list[Record]()
    try:
        for cells in reader:
            if any(_has_unclosed_quote(cell, delimiter) for cell in cells):
                raise csv.Error("a cell runs on over the rows below")
            if any(tidy := [without_formula_guards(_tidy(cell)) for cell in cells]):
                records.append((line, tidy))
            line = reader.line_num + 1
    except csv.Error as error:
        failure = FileError(file, line, f"The line cannot be read ({error}). Look for a stray quote.")
        return Tab("", records, delimiter, failure)
    return Tab("", records, delimiter)


def _has_unclosed_quote(cell: str, delimiter: str) -> bool:
    """Whether an unclosed quote has pulled the following rows into this cell."""
    below = cell.splitlines()[1:]
    return bool(below) and cell.endswith(("\n", "\r")) and all(delimiter in line or not line for line in below)


def _tidy(cell: str) -> str:
    return " ".join(cell.translate(INVISIBLE).split())
