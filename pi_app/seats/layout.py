"""Laying out a menu of any size for the 20×4 display, as one screenful for each position of the dial.

The text comes first, three rows at a time, above the default choice. Its last page then stays as the heading while the
dial moves through the choices.
"""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from anyascii import anyascii

from pi_app.seats.protocol import COLUMNS, ROWS

# In the order of firmware/core/glyphs.c. The common ROM has other shapes in place of the last two.
GLYPHS = "▶▼▲…·×\\~"

_CODES = {ord(glyph): code for code, glyph in enumerate(GLYPHS)}
_SHAPES = dict(enumerate(GLYPHS))


CURSOR, BELOW, ABOVE, CUT = "▶", "▼", "▲", "…"
PAGE = ROWS - 1
# The last column of a choice's row is kept for an arrow.
CHOICE_COLUMNS = COLUMNS - 1


def displayable(text: str) -> str:
    """Accents are dropped and other letters spelled in Latin ones, so "Zoë Ørsted" reads "Zoe Orsted"."""
    return " ".join("".join(map(_transliterate, text)).split())


def to_cells(rows: Iterable[str]) -> bytes:
    return "".join(rows).translate(_CODES).encode("ascii")


def from_cells(cells: bytes) -> str:
    return cells.decode("ascii", "replace").translate(_SHAPES)


def _transliterate(character: str) -> str:
    if character in GLYPHS:
        return character
    return anyascii(character) if character.isprintable() else " " * character.isspace()


class DialStop(NamedTuple):
    """The screen at one dial position. `choice` is the index that a press picks. A `whole` one shows all the text."""

    rows: tuple[str, ...]
    choice: int | None
    whole: bool = False


def lay_out(lines: Sequence[str], labels: Sequence[str]) -> list[DialStop]:
    text = _text_rows([displayable(line) for line in lines], PAGE if labels else ROWS)
    if not labels and len(text) <= ROWS:
        return [DialStop(_filled(text), None, whole=True)]
    pages = [text[start : start + PAGE] for start in range(0, len(text), PAGE)] or [[]]
    choices = [choice_rows(label) for label in labels]
    heading_is_seen = bool(choices) and len(pages[-1]) + len(choices[0]) <= ROWS
    stops = [_text_stop(pages, number, choices) for number in range(len(pages) - heading_is_seen) if text]
    for index in range(len(choices)):
        stops += _choice_stops(pages[-1], choices, index, only_page=len(pages) == 1)
    return stops


def choice_rows(label: str) -> list[str]:
    """A choice as it looks under the cursor."""
    rows = textwrap.wrap(displayable(label), CHOICE_COLUMNS, initial_indent=CURSOR, subsequent_indent="  ")
    return rows or [CURSOR]


def _text_rows(lines: list[str], room: int) -> list[str]:
    """Wrap the lines. The first two matter most, so they are joined if that is the only way that they fit a page."""
    rows = [textwrap.wrap(line, COLUMNS) for line in lines]
    if sum(map(len, rows[:2])) > room and len(together := textwrap.wrap(" · ".join(lines[:2]), COLUMNS)) <= room:
        rows[:2] = [together]
    return [row for line in rows for row in line]


def _text_stop(pages: list[list[str]], number: int, choices: list[list[str]]) -> DialStop:
    goes_on = bool(choices) or number + 1 < len(pages)
    place = (f" {number + 1}/{len(pages)}" if len(pages) > 1 else "") + (BELOW if goes_on else ABOVE)
    room = COLUMNS - len(place)
    foot = _one_row(choices[0], room) if choices else ""
    rows = (*_filled(pages[number])[:PAGE], foot.ljust(room) + place)
    return DialStop(rows, 0 if choices else None, whole=len(pages) == 1)


def _choice_stops(heading: list[str], choices: list[list[str]], index: int, *, only_page: bool) -> Iterator[DialStop]:
    chosen, last = choices[index], len(choices) - 1
    if len(chosen) > ROWS:
        for start in range(0, len(chosen), ROWS):
            part = chosen[start : start + ROWS]
            yield DialStop(_filled(_with_arrows(part, True, start + ROWS < len(chosen) or index < last)), index)
        return
    kept = heading[: ROWS - len(chosen)]
    spare = ROWS - len(kept) - len(chosen)
    first = max(0, min(index - spare // 2, last - spare))
    listed = range(first, min(first + spare, last) + 1)
    rows: list[str] = []
    for other in listed:
        rows += chosen if other == index else [" " + _one_row(choices[other], CHOICE_COLUMNS)[1:]]
    rows = _with_arrows(rows, first > 0 or not only_page, listed[-1] < last)
    yield DialStop(_filled(kept + rows), index, whole=only_page and kept == heading)


def _one_row(choice: list[str], room: int) -> str:
    whole = " ".join(row.strip() for row in choice)
    return whole if len(whole) <= room else whole[: room - 1] + CUT


def _with_arrows(rows: list[str], above: bool, below: bool) -> list[str]:
    arrows = [" "] * len(rows)
    if above:
        arrows[0] = ABOVE
    if below:
        arrows[-1] = BELOW
    return [row.ljust(CHOICE_COLUMNS) + arrow for row, arrow in zip(rows, arrows, strict=True)]


def _filled(rows: list[str]) -> tuple[str, ...]:
    return tuple(row.ljust(COLUMNS) for row in rows + [""] * (ROWS - len(rows)))
