"""Reads xlsx, xls and ods workbooks, in a process of its own.

A small workbook can name a cell so far away that the reader asks for gigabytes, and is aborted. That must not take
the table with it. The process runs this file as a script, so it imports nothing from the package.
"""

from __future__ import annotations

import io
import json
import resource
import subprocess
import sys
from contextlib import suppress
from functools import lru_cache

ZIP_SIGNATURE, XLS_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MOST_MEMORY = 256 * 1024 * 1024
MOST_SECONDS = 30
MOST_LETTERS = 4_000_000

Workbook = dict[str, list[tuple[int, list[str]]]]
"""Each visible tab's rows that are not blank, with their numbers."""


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_SIGNATURE, XLS_SIGNATURE))


# One upload is read several times: to recognise it, to review it and to adopt it.
@lru_cache(maxsize=4)
def read_workbook(data: bytes) -> Workbook:
    """Raises `ValueError` if it is damaged, locked or too large."""
    command = [sys.executable, "-P", __file__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=MOST_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        raise ValueError("The workbook could not be read") from error
    return {tab: [(number, cells) for number, cells in rows] for tab, rows in json.loads(done.stdout).items()}


def _convert(data: bytes) -> Workbook:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book, tabs = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}
    for tab in book.sheets_metadata:
        if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible:
            rows = book.get_sheet_by_name(tab.name).to_python(skip_empty_area=False)
            texts = ((number, [_as_typed(cell) for cell in cells]) for number, cells in enumerate(rows, 1))
            tabs[tab.name] = [(number, cells) for number, cells in texts if any(cells)]
    return tabs


def _as_typed(cell: object) -> str:
    """A workbook keeps every number as a float, but nobody's id is 1042.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


if __name__ == "__main__":
    # macOS has no such limit to set.
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    converted = json.dumps(_convert(sys.stdin.buffer.read()), ensure_ascii=False)
    if len(converted) > MOST_LETTERS:
        sys.exit("Too large")
    sys.stdout.buffer.write(converted.encode())
