"""Reading a board folder. docs/reference/board-folder.md describes the files."""

from __future__ import annotations

import math
import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from pi_app.boards.artwork import FORMAT, SETTINGS, BoardSettings, file_in, read_artwork, read_settings
from pi_app.boards.headings import (
    CITIES,
    CONCEPTS,
    LINKS,
    MAGISTERIA,
    ROSTER,
    ROUTES,
    SHEETS,
    WONDERS,
    HeadedTab,
    Sheet,
    SheetChoice,
    SheetMatch,
)
from pi_app.boards.roster import read_roster
from pi_app.boards.rules_file import RULES, read_rules
from pi_app.boards.sheet import BadCell, ErrorCollector, FileError, Row, UniqueNames, invalid, read_bytes, short_list
from pi_app.boards.tabs import read_tabs
from pi_app.boards.toml_file import TomlFile
from pi_app.games.attunement.board import (
    ELEMENT_NAMES,
    SIGN_NAMES,
    Artwork,
    Board,
    City,
    Concept,
    Link,
    Magisterium,
    Route,
    RouteKind,
    Status,
    Texts,
    Wonder,
    link_between,
)
from pi_app.games.attunement.house_rules import HouseRules
from pi_app.games.attunement.laws import Fault
from pi_app.games.interface import Refusal
from pi_app.games.names import Names, exact_key

SHIPPED = Path(__file__).with_name("middle_sea")
TEXTS = "texts.toml"
TOML_FILES = (SETTINGS, TEXTS, RULES)
# If a sheet is there in several kinds, the first is read.
SHEET_ENDINGS = (".csv", ".xlsx", ".ods", ".xls", ".tsv")
MOST_CITIES, MOST_ROUTES = 1000, 6000
# A route or a link may be listed from both of its ends.
MOST_ROWS = {
    "cities": MOST_CITIES,
    "routes": 2 * MOST_ROUTES,
    "wonders": 200,
    "links": 2 * MOST_ROUTES,
    "concepts": 100,
    "magisteria": 100,
    "roster": 5000,
}
# This many cities under one sticker is a mistake in their positions, and not a crowded coast.
HEAP = 5
LONGEST_NOTE = 2000
ROUTE_KINDS = Names("kind", ["land", "sea"])
STATUSES = Names("status", Status)
FAULT_NAMES = Names("fault", map(str, Fault))


@dataclass(frozen=True)
class BoardFolder:
    """A board, the files that its artwork names by digest, and the rules that a new game on it starts with.

    `warnings` are about the files that it was read from, such as a column that was passed over.
    """

    board: Board
    files: Mapping[str, bytes]
    rules: HouseRules = field(default_factory=HouseRules)
    warnings: Sequence[FileError] = field(default=(), compare=False)


def read_board(folder: Path = SHIPPED) -> BoardFolder:
    """Read and check a board folder. Raises `InvalidFiles`, with the file, line and cause of each error."""
    return FolderReader(folder).read()


def is_litter(name: str) -> bool:
    """Whether a file is one that a file manager or a spreadsheet leaves beside the real ones."""
    return name.startswith((".", "~$")) or name.lower() in ("thumbs.db", "ehthumbs.db", "desktop.ini")


class FolderReader:
    """Reads every file, whatever is wrong with the others. `matches` then says how each sheet's columns were taken.

    `choices` are by sheet. Pictures whose digests are `stored` are kept as they are, however large.
    """

    def __init__(
        self, folder: Path, choices: Mapping[str, SheetChoice] | None = None, stored: Container[str] = ()
    ) -> None:
        self.matches: list[SheetMatch] = []
        self._folder, self._choices, self._stored = folder, choices or {}, stored
        self._collector = ErrorCollector()
        self._read = {file_in(folder, name) for name in TOML_FILES}

    def read(self) -> BoardFolder:
        if not self._folder.is_dir():
            raise invalid(str(self._folder), "There is no such folder. A board is a folder with a board.toml.")
        collector, settings, rules = self._collector, None, HouseRules()
        with collector.in_file():
            settings = read_settings(self._folder, collector)
        # The other files of a newer format, or of a folder that is no board, would only give errors that mislead.
        if settings and settings.format > FORMAT:
            raise invalid(SETTINGS, f"Format {settings.format} needs a newer Wonder Table. Upgrade it.")
        if settings is None and not self._path_of(CITIES).exists():
            collector.raise_if_any()
        lists, magisteria = self._lists(Board(settings.name if settings else ""))
        board, files = self._map(lists, settings, magisteria)
        with collector.in_file():
            if (path := file_in(self._folder, RULES)).exists():
                rules = read_rules(path, collector)
        collector.raise_if_any()
        self._warn_of_unread_files()
        return BoardFolder(board, files, rules, collector.warnings)

    def _lists(self, board: Board) -> tuple[Board, Names]:
        """The board with all that is not on the map, and the Magisteria that its cities may name."""
        collector, rows = self._collector, self._rows(CONCEPTS, or_shipped=True)
        concepts, concept_names = _concepts(collector, rows or ()), _names_in("concept", rows)
        rows = self._rows(MAGISTERIA, or_shipped=True)
        board = replace(
            board,
            concepts=concepts,
            magisteria=_magisteria(collector, rows or (), concept_names),
            roster=read_roster(collector, self._rows(ROSTER, or_shipped=True) or (), concept_names),
        )
        with collector.in_file():
            board = replace(board, texts=_texts(collector, file_in(self._folder, TEXTS), concept_names))
        return board, _names_in("Magisterium", rows)

    def _map(self, board: Board, settings: BoardSettings | None, magisteria: Names) -> tuple[Board, dict[str, bytes]]:
        collector, rows, files = self._collector, self._rows(CITIES), dict[str, bytes]()
        if rows == []:
            collector.errors.append(FileError(self._path_of(CITIES).name, None, "There are no cities. List some."))
        board = replace(board, cities=_cities(collector, rows or (), magisteria))
        if settings and board.cities:
            with collector.in_file():
                artwork, files = read_artwork(self._folder, settings, board.cities, self._stored)
                board = replace(board, artwork=artwork)
                _check_positions(collector, rows or (), board)

        cities = _names_in("city", rows or None)
        routes = _routes(collector, self._rows(ROUTES) or (), cities)
        wonders = _wonders(collector, (rows := self._rows(WONDERS)) or (), cities)
        board = replace(board, routes=routes, wonders=wonders)
        if self._path_of(LINKS).exists():
            whole = rows is not None and len(rows) == len(wonders)
            names = board.wonder_names if whole else _AnyName("Wonder", ())
            board = replace(board, links=_links(collector, self._rows(LINKS) or (), names))
        return board, files

    def _path_of(self, sheet: Sheet) -> Path:
        chosen = self._choices.get(sheet.name, SheetChoice()).file
        names = [chosen] if chosen else [sheet.name + ending for ending in SHEET_ENDINGS]
        paths = [file_in(self._folder, name) for name in names]
        return next((path for path in paths if path.exists()), paths[0])

    def _rows(self, sheet: Sheet, *, or_shipped: bool = False) -> list[Row] | None:
        """None if the sheet cannot be read."""
        path = self._path_of(sheet)
        if or_shipped and not path.exists():
            path = SHIPPED / path.name
        self._read.add(path)
        with self._collector.in_file():
            tabs = read_tabs(path.name, read_bytes(path), self._collector)
            headed = HeadedTab.find(sheet, tabs, self._choices.get(sheet.name, SheetChoice()))
            self.matches.append(headed.match(path.name, tabs))
            if (count := len(headed.records)) > (most := MOST_ROWS[sheet.name]):
                raise invalid(path.name, f"It may have {most:,} rows, and has {count:,}.")
            place = f"{path.name} ({headed.tab.name})" if self.matches[-1].tabs[1:] else path.name
            return headed.rows(place, self._collector)
        return None

    def _warn_of_unread_files(self) -> None:
        names = f"{', '.join(TOML_FILES)}, and {', '.join(SHEETS)} as .csv, .xlsx or .ods"
        for path in sorted(set(self._folder.glob("*")) - self._read):
            if path.suffix.lower() in (*SHEET_ENDINGS, ".toml", ".txt", ".numbers") and not is_litter(path.name):
                twin = next((each.name for each in self._read if each.stem.lower() == path.stem.lower()), None)
                why = f"{twin} was read instead. Remove one" if twin else f"A board's files are named {names}"
                self._collector.warn(path.name, None, f"The file was not read. {why}.")


class _AnyName(Names):
    """Stands in for the names of a file that cannot be read, so that its one error is not reported again as many."""

    def find(self, typed: str) -> str:
        return typed


def _names_in(kind: str, rows: Sequence[Row] | None) -> Names:
    """A row with an error of its own still counts as known, for the same reason."""
    if rows is None:
        return _AnyName(kind, ())
    names = {exact_key(row["name"]): row["name"] for row in reversed(rows) if row["name"]}
    aliases = ((alias, row["name"]) for row in rows for alias in row.items("aliases"))
    return Names(kind, reversed(names.values()), aliases)


def _colour(row: Row) -> str:
    if not re.fullmatch("#[0-9a-f]{6}", colour := row.text("colour").lower()):
        raise BadCell(f'The colour is "{row["colour"]}". Write it like #ff8800.')
    return colour


def _concepts(collector: ErrorCollector, rows: Iterable[Row]) -> dict[str, Concept]:
    concepts, used = {}, UniqueNames()
    for row in rows:
        with collector.at_row(row):
            name = used.add(row, row.text("name"))
            element = ELEMENT_NAMES.find(row.text("element"))
            glyph = row["glyph"] or name[:2]
            concepts[name] = Concept(element, row.flag("available"), row.text("sticker"), _colour(row), glyph)
    return concepts


def _magisteria(collector: ErrorCollector, rows: Iterable[Row], concepts: Names) -> dict[str, Magisterium]:
    magisteria, used = {}, UniqueNames()
    for row in rows:
        with collector.at_row(row):
            name = used.add(row, row.text("name"))
            magisteria[name] = Magisterium(_colour(row), row.names("allows", concepts))
    return magisteria


def _texts(collector: ErrorCollector, path: Path, concepts: Names) -> Texts:
    """A text that a board leaves out is the shipped one."""
    shipped = TomlFile.read(SHIPPED / TEXTS, collector).convert(Texts)
    file = TomlFile.read(path, collector) if path.exists() else TomlFile(TEXTS, "", {})
    own = Texts()
    with collector.in_file():
        own = file.convert(Texts)

    def merged(table: str, names: Names) -> dict[str, str]:
        texts = {name: text for typed, text in getattr(shipped, table).items() if (name := names.get(typed))}
        for typed in given if isinstance(given := file.values.get(table), dict) else ():
            try:
                texts[names.find(typed)] = getattr(own, table).get(typed, "")
            except Refusal as refusal:
                collector.errors.append(file.error((table, typed), str(refusal)))
        return texts

    return Texts(merged("concepts", concepts), merged("faults", FAULT_NAMES))


def _cities(collector: ErrorCollector, rows: Iterable[Row], magisteria: Names) -> dict[str, City]:
    cities, used = {}, UniqueNames()
    for row in rows:
        with collector.at_row(row):
            name = used.add(row, row.text("name"))
            if len(row["note"]) > LONGEST_NOTE:
                raise BadCell(f"The note has over {LONGEST_NOTE:,} characters. Shorten it.")
            cities[name] = City(
                magisterium=magisteria.find(row["magisterium"]) if row["magisterium"] else None,
                element=ELEMENT_NAMES.find(row.text("quintessence")),
                x=row.number("x"),
                y=row.number("y"),
                aliases=tuple(used.add(row, alias) for alias in row.items("aliases")),
                claimable=row.flag("claimable"),
                note=row["note"],
            )
    return cities


def _check_positions(collector: ErrorCollector, rows: Iterable[Row], board: Board) -> None:
    art, heaped = board.artwork, heap(board.cities, board.artwork)
    for row in rows:
        city = board.cities.get(row["name"])
        if city and not (0 <= city.x <= art.width and 0 <= city.y <= art.height):
            cause = f"{row['name']} is at {city.x:g}, {city.y:g}, off the map of {art.width} by {art.height} pixels."
            collector.errors.append(FileError(row.file, row.line, cause))
        if row["name"] in heaped[:1]:
            cause = (
                f"One sticker would cover {short_list(heaped)}. "
                f"Give x and y in the map's pixels, and check sticker_diameter in {SETTINGS}."
            )
            collector.errors.append(FileError(row.file, row.line, cause))


def heap(cities: Mapping[str, City], art: Artwork) -> list[str]:
    """The first heap of cities that one sticker would cover, if there is one."""
    spots = {name: (city.x, city.y) for name, city in cities.items()}
    for centre in spots.values():
        covered = [name for name, spot in spots.items() if math.dist(centre, spot) < art.sticker_diameter / 2]
        if len(covered) >= HEAP:
            return covered
    return []


def _ends(row: Row, names: Names) -> Link:
    one, other = names.find(row.text("from")), names.find(row.text("to"))
    if one == other:
        raise BadCell(f"Both ends are {one}. Change one.")
    return link_between(one, other)


def _routes(collector: ErrorCollector, rows: Sequence[Row], cities: Names) -> tuple[Route, ...]:
    """A route that is listed from both of its ends is one route."""
    routes = set()
    for row in rows:
        with collector.at_row(row):
            kind: RouteKind = "land" if ROUTE_KINDS.find(row.text("kind")) == "land" else "sea"
            routes.add(Route(*_ends(row, cities), kind))
    if len(routes) > MOST_ROUTES:
        cause = f"A board may have {MOST_ROUTES} routes, and this has {len(routes)}."
        collector.errors.append(FileError(rows[0].file, None, cause))
    return tuple(sorted(routes))


def _wonders(collector: ErrorCollector, rows: Iterable[Row], cities: Names) -> dict[str, Wonder]:
    wonders, used = {}, UniqueNames()
    for row in rows:
        with collector.at_row(row):
            name = used.add(row, row.text("name"))
            wonders[name] = Wonder(
                city=cities.find(row["city"]) if row["city"] else None,
                title=row["title"],
                status=Status(STATUSES.find(row["status"] or Status.NEUTRAL)),
                sign=SIGN_NAMES.find(row["sign"]) if row["sign"] else None,
                titan=row["titan"] or None,
            )
            if error := wonders[name].flaw():
                raise BadCell(error)
    return wonders


def _links(collector: ErrorCollector, rows: Iterable[Row], wonders: Names) -> tuple[Link, ...]:
    links = set()
    for row in rows:
        with collector.at_row(row):
            links.add(_ends(row, wonders))
    return tuple(sorted(links))
