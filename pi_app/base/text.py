"""Text files as people save them, and CSV as spreadsheets open it."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

LEGACY_ENCODING = "cp1252"
ENCODINGS = ["utf_8", "utf_16", LEGACY_ENCODING]
# A spreadsheet runs a cell that starts with one of these signs or its full-width form, unless an apostrophe comes
# first. Where the separator is a semicolon, one in the text starts a new cell, quotes or no quotes.
FORMULA = r"""[\s"']*[=+\-@\uff1d\uff0b\uff0d\uff20]"""
BEFORE_A_FORMULA = re.compile(rf"(?:^|(?<=;))(?={FORMULA})")
FORMULA_GUARD = re.compile(rf"(?:^|(?<=;))'(?={FORMULA})")

Cell = str | float | bool | None


def encoding_of(data: bytes) -> str | None:
    """The codec that reads `data` and drops its BOM, or None if it is not text in UTF-8, UTF-16 or Windows-1252."""
    # Valid UTF-8 is not left to a guess, which takes short or unusual text for another encoding. A NUL means UTF-16.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            data.decode()
            return "utf_8_sig"
    # It takes a tenth of a second to load, and a table that is resuming a game may read no text file.
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=ENCODINGS).best()
    return None if match is None else match.encoding.replace("utf_8", "utf_8_sig")


def csv_bytes(headings: Iterable[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """No cell runs as a formula. Without the BOM, Excel would garble accents."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(headings)
    writer.writerows(map(_written, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def without_formula_guards(cell: str) -> str:
    """A cell's text as it was before `csv_bytes` wrote it."""
    return FORMULA_GUARD.sub("", cell)


def _written(cell: Cell) -> Cell:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return BEFORE_A_FORMULA.sub("'", cell) if isinstance(cell, str) else cell
