"""Which of a board's sheets a file is, and which column is which, going by its headings."""

from __future__ import annotations

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from pi_app.boards.sheet import ErrorCollector, InvalidFiles, Row, invalid, read_bytes, short_list
from pi_app.boards.tabs import Record, Tab, read_tabs
from pi_app.games.names import name_key

# The headings may be under this many lines of titles and instructions.
MOST_TITLE_LINES = 100
MOST_COLUMNS = 200
ROWS_SHOWN = 3
# How alike, by difflib's ratio, a heading must be to a column's name to be taken for a misspelling of it.
MISSPELT = 0.7


@dataclass(frozen=True)
class Sheet:
    """One of a board's sheets. `usual` has the headings that a column may go by, the likeliest first."""

    name: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    usual: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def heading_keys(self) -> dict[str, list[str]]:
        usual = {column: f"{self.usual.get(column, '')}, {column}" for column in (*self.required, *self.optional)}
        return {column: [key for key in map(name_key, names.split(",")) if key] for column, names in usual.items()}

    def columns_in(self, headings: Sequence[str]) -> dict[str, int]:
        """The index of each column that one of these headings names."""
        keys = [name_key(heading[:80]) for heading in headings[:MOST_COLUMNS]]
        found = {column: [key for key in known if key in keys] for column, known in self.heading_keys.items()}
        return {column: keys.index(matching[0]) for column, matching in found.items() if matching}

    def is_whole(self, columns: Mapping[str, int]) -> bool:
        return columns.keys() >= set(self.required)


ENDS = {"from": "from, from city, start", "to": "to, to city, end"}
ROSTER = Sheet(
    "roster",
    ("name",),
    ("id", "concepts", "elements", "blood", "master_builder", "nation", "group"),
    {
        # A booking sheet's "Name" is the player's, if it has another column for the character.
        "name": "character name, character, character's name, name of character, char name, PC name, IC name, PC",
        "id": "id, character id, CID, character number, player id, PID, player number, player no, booking id, "
        "booking ref, booking reference, booking number",
        "concepts": "concepts, concept, can attune to, attunes to, attunements, attunement, attunement skills",
        "elements": "elements, element, apply quint, apply quintessence, apply quint skills, apply quint skill, "
        "can apply, applies",
        "blood": "blood, bloodline, blood type",
        "master_builder": "master builder, is master builder, builder, MB",
        "nation": "nation, character nation, faction",
        "group": "group, group name, character group, band",
    },
)
CITIES = Sheet(
    "cities",
    ("name", "magisterium", "quintessence", "x", "y"),
    ("aliases", "claimable", "note"),
    {
        "name": "name, city, city name",
        "quintessence": "quintessence, element",
        "aliases": "aliases, alias, other names",
        "note": "note, note for refs, ref note, claim note",
    },
)
ROUTES = Sheet("routes", ("from", "to", "kind"), (), ENDS | {"kind": "kind, type, route type"})
WONDERS = Sheet("wonders", ("name", "city", "sign"), ("title", "status", "titan"), {"name": "name, wonder"})
LINKS = Sheet("links", ("from", "to"), (), ENDS)
CONCEPTS = Sheet(
    "concepts",
    ("name", "element", "available", "sticker", "colour"),
    ("glyph",),
    {"name": "name, concept", "colour": "colour, color"},
)
MAGISTERIA = Sheet(
    "magisteria",
    ("name", "colour", "allows"),
    (),
    {"name": "name, magisterium", "colour": "colour, color", "allows": "allows, allowed, allowed concepts"},
)
SHEETS = {sheet.name: sheet for sheet in (ROSTER, CITIES, LINKS, ROUTES, WONDERS, CONCEPTS, MAGISTERIA)}


class SheetChoice(Struct, frozen=True, forbid_unknown_fields=True):
    """Where to read a sheet from, if not where it would be looked for. A column that is None is not read."""

    file: str | None = None
    tab: str | None = None
    columns: dict[str, int | None] = {}


class SheetMatch(Struct, frozen=True):
    """How a file was read, for a ref to check. `columns` index the `headings` and each of the first `rows`."""

    sheet: str
    file: str
    tab: str
    tabs: list[str]
    headings: list[str]
    columns: dict[str, int | None]
    rows: list[list[str]]
    count: int


@dataclass(frozen=True)
class HeadedTab:
    """A tab, split at the line that holds a sheet's headings."""

    sheet: Sheet
    tab: Tab
    line: int
    headings: list[str]
    columns: dict[str, int]
    records: list[Record]

    @classmethod
    def find(cls, sheet: Sheet, tabs: Sequence[Tab], choice: SheetChoice) -> HeadedTab:
        """The line that names most columns, on the tab that was chosen or is named for the sheet, or else on any."""
        named = [tab for tab in tabs if tab.name == choice.tab] or [
            tab for tab in tabs if name_key(tab.name) == sheet.name
        ]
        lines = [(tab, at) for tab in named or tabs for at in range(min(len(tab.records), MOST_TITLE_LINES))]
        if not lines:
            return cls(sheet, tabs[0] if tabs else Tab("", []), 1, [], {}, [])

        def likelihood(line: tuple[Tab, int]) -> tuple[bool, int, int]:
            cells = line[0].records[line[1]][1]
            columns = sheet.columns_in(cells)
            # Where little or nothing is recognised, the headings are the first line that is as full as any.
            filled = sum(map(bool, cells)) if len(columns) < 2 else 0
            return sheet.is_whole(columns) and len(columns) > 1, len(columns), filled

        tab, at = max(lines, key=likelihood)
        line, headings = tab.records[at]
        chosen = {column: index for column, index in choice.columns.items() if column in sheet.heading_keys}
        columns = {
            column: index
            for column, index in {**sheet.columns_in(headings), **chosen}.items()
            if index is not None and 0 <= index < len(headings)
        }
        return cls(sheet, tab, line, headings, columns, tab.records[at + 1 :])

    def match(self, file: str, tabs: Sequence[Tab]) -> SheetMatch:
        headings = [heading[:80] for heading in self.headings[:MOST_COLUMNS]]
        return SheetMatch(
            self.sheet.name,
            file,
            self.tab.name,
            [tab.name for tab in tabs if tab.name],
            headings,
            {column: self.columns.get(column) for column in self.sheet.heading_keys},
            [[cell[:80] for cell in cells[: len(headings)]] for _, cells in self.records[:ROWS_SHOWN]],
            len(self.records),
        )

    def rows(self, file: str, collector: ErrorCollector) -> list[Row]:
        """Raises `InvalidFiles` if the rows cannot be told apart, or a required column is missing."""
        if self.tab.failure:
            raise InvalidFiles([self.tab.failure])
        self._check_headings(file, collector)
        for line, cells in self.records:
            if not self.tab.name and any(cells[len(self.headings) :]):
                raise invalid(
                    file, "The row has more cells than there are headings. Quote any cell with a comma.", line
                )
        return [
            Row(
                file,
                line,
                {name: cells[at] for name, at in self.columns.items() if at < len(cells)},
                self.tab.delimiter,
            )
            for line, cells in self.records
            # Long lists repeat their headings on each page.
            if cells != self.headings
        ]

    def _check_headings(self, file: str, collector: ErrorCollector) -> None:
        keys = [name_key(heading[:80]) for heading in self.headings]
        unread = [
            heading[:80] for at, heading in enumerate(self.headings) if heading and at not in self.columns.values()
        ]
        absent = {name_key(column): column for column in self.sheet.heading_keys if column not in self.columns}
        misspelt = "".join(
            f' Should "{heading}" be {absent[key]}?'
            for heading in unread[:MOST_COLUMNS]
            for key in difflib.get_close_matches(name_key(heading), absent, n=1, cutoff=MISSPELT)
            if key != name_key(heading)
        )
        if not self.sheet.is_whole(self.columns):
            cause, fix = f"No line has the headings {', '.join(self.sheet.required)}.", " Put them above the rows."
            if self.sheet is ROSTER:
                cause, fix = "No column is headed name.", " Choose or rename the one with the characters' names."
            raise invalid(file, cause + (misspelt or fix), self.line if self.columns else 1)
        for at in self.columns.values():
            if keys[at] and keys.count(keys[at]) > 1:
                raise invalid(file, f"Two columns are headed {self.headings[at]}. Remove or rename one.", self.line)
        if unread:
            collector.warn(file, self.line, f"Columns that were not read: {short_list(unread, 12)}.{misspelt}")


def read_rows(path: Path, sheet: Sheet, collector: ErrorCollector) -> list[Row]:
    """Raises `InvalidFiles`."""
    tabs = read_tabs(path.name, read_bytes(path), collector)
    return HeadedTab.find(sheet, tabs, SheetChoice()).rows(path.name, collector)


def sheets_in(tabs: Sequence[Tab], *, lone: bool) -> dict[str, str]:
    """The sheets that a file of any name holds, each with its tab's name. It may be a whole board's workbook."""
    found: dict[str, tuple[int, str]] = {}
    for name in dict.fromkeys(tab.name for tab in tabs):
        own = [tab for tab in tabs if tab.name == name]
        fits = [HeadedTab.find(sheet, own, SheetChoice()) for sheet in SHEETS.values()]
        if score := _score(best := max(fits, key=_score)):
            found[best.sheet.name] = max(found.get(best.sheet.name, (0, "")), (score, name), key=lambda each: each[0])
    # A list of names alone is a roster only if nothing else was sent.
    return {sheet: tab for sheet, (score, tab) in found.items() if score > 1 or (lone and len(found) == 1)}


def _score(fit: HeadedTab) -> int:
    """How surely a tab is a sheet, or 0. One that lacks a column is still recognised, so that the lack is reported."""
    count = len(fit.columns)
    if count and name_key(fit.tab.name) == fit.sheet.name:
        return 4 * MOST_COLUMNS
    if fit.sheet.is_whole(fit.columns):
        return 2 * count - 1
    # Any list of people may have a name, a city and a title.
    return count - 1 if count > 3 else 0
