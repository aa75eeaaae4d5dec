"""Reading a board folder. docs/reference/board-folder.md describes the files."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from pi_app.boards.artwork import file_in, read_artwork, read_settings, read_toml
from pi_app.boards.rules_file import RULES, read_rules
from pi_app.boards.sheet import BadCell, ErrorCollector, FileError, InvalidFiles, Row
from pi_app.games.attunement.board import (
    ELEMENT_NAMES,
    SIGN_NAMES,
    Board,
    City,
    Concept,
    Link,
    Magisterium,
    RosterEntry,
    Route,
    RouteKind,
    Status,
    Texts,
    Wonder,
    link_between,
)
from pi_app.games.attunement.house_rules import HouseRules
from pi_app.games.attunement.laws import Fault
from pi_app.games.names import Names, name_key, tidy_name

SHIPPED = Path(__file__).with_name("middle_sea")
MOST_CITIES, MOST_ROUTES = 1000, 6000
ROUTE_KINDS = Names("kind", ["land", "sea"])
STATUSES = Names("status", Status)


@dataclass(frozen=True)
class BoardFolder:
    """A board, the files that its artwork names by digest, and the rules that a new game on it starts with."""

    board: Board
    files: Mapping[str, bytes]
    rules: HouseRules = field(default_factory=HouseRules)


def read_board(folder: Path = SHIPPED) -> BoardFolder:
    """Read and check a board folder. Raises `InvalidFiles`, with the file, line and cause of each error."""
    if not folder.is_dir():
        raise InvalidFiles(
            [FileError(str(folder), None, "There is no such folder. A board is a folder with a board.toml.")]
        )
    settings, collector = read_settings(folder), ErrorCollector()
    own = partial(file_in, folder)

    def own_or_shipped(name: str) -> Path:
        return own(name) if own(name).exists() else SHIPPED / name

    # Each stage names things from the one before, so one error is not reported again as many.
    board = Board(settings.name, concepts=_concepts(collector, own_or_shipped("concepts.csv")))
    collector.raise_if_any()
    board = replace(
        board,
        magisteria=_magisteria(collector, own_or_shipped("magisteria.csv"), board),
        roster=_roster(collector, own_or_shipped("roster.csv"), board),
        texts=_texts(collector, own_or_shipped("texts.toml"), board),
    )
    collector.raise_if_any()
    rows = collector.rows(
        own("cities.csv"), ["name", "magisterium", "quintessence", "x", "y"], ["aliases", "claimable"]
    )
    collector.raise_if_any()
    board = replace(board, cities=_cities(collector, rows, board))
    artwork, files = read_artwork(folder, settings, board.cities)
    board = replace(board, artwork=artwork)
    _check_positions(collector, rows, board)

    # Cities with an error of their own still count as known, so that their routes raise no more.
    names = Names("city", [*(row["name"] for row in rows if row["name"]), *board.cities], _aliases(board.cities))
    board = replace(
        board,
        routes=_routes(collector, own("routes.csv"), names),
        wonders=_wonders(collector, own("wonders.csv"), names),
    )
    collector.raise_if_any()
    if own("links.csv").exists():
        board = replace(board, links=_links(collector, own("links.csv"), board))
    collector.raise_if_any()
    return BoardFolder(board, files, read_rules(own(RULES)) if own(RULES).exists() else HouseRules())


class _UniqueNames:
    """The names that a file has used so far. It refuses a repeated one."""

    def __init__(self) -> None:
        self._rows: dict[str, Row] = {}

    def add(self, row: Row, name: str) -> str:
        first = self._rows.setdefault(name_key(name), row)
        if first is not row:
            raise BadCell(f'"{name}" is already named on line {first.line}. Rename or remove one.')
        return tidy_name(name)


def _colour(row: Row) -> str:
    if not re.fullmatch("#[0-9a-f]{6}", colour := row.text("colour").lower()):
        raise BadCell(f'The colour is "{row["colour"]}". Write it like #ff8800.')
    return colour


def _concept_list(row: Row, column: str, board: Board) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(board.concept_names.find, row.items(column))))


def _concepts(collector: ErrorCollector, path: Path) -> dict[str, Concept]:
    concepts, used = {}, _UniqueNames()
    for row in collector.rows(path, ["name", "element", "available", "sticker", "colour"], ["glyph"]):
        with collector.at_row(row):
            name = used.add(row, row.text("name"))
            element = ELEMENT_NAMES.find(row.text("element"))
            glyph = row["glyph"] or name[:2]
            concepts[name] = Concept(element, row.flag("available"), row.text("sticker"), _colour(row), glyph)
    return concepts


def _magisteria(collector: ErrorCollector, path: Path, board: Board) -> dict[str, Magisterium]:
    magisteria, used = {}, _UniqueNames()
    for row in collector.rows(path, ["name", "colour", "allows"]):
        with collector.at_row(row):
            name = used.add(row, row.text("name"))
            magisteria[name] = Magisterium(_colour(row), _concept_list(row, "allows", board))
    return magisteria


def _roster(collector: ErrorCollector, path: Path, board: Board) -> dict[str, RosterEntry]:
    roster, used = {}, _UniqueNames()
    for row in collector.rows(path, ["name", "concepts"], ["nation", "group"]):
        with collector.at_row(row):
            name = used.add(row, row.text("name"))
            row.text("concepts")
            roster[name] = RosterEntry(_concept_list(row, "concepts", board), row["nation"], row["group"])
    return roster


class _TextsFile(Texts, frozen=True, forbid_unknown_fields=True):
    """texts.toml. Unknown tables are refused, or a misspelt heading would silently restore the shipped texts."""


def _texts(collector: ErrorCollector, path: Path, board: Board) -> Texts:
    """A text that a board leaves out is the shipped one."""
    shipped, own = read_toml(SHIPPED / "texts.toml", Texts), read_toml(path, _TextsFile)

    def merged(names: Names, defaults: dict[str, str], given: dict[str, str]) -> dict[str, str]:
        texts = {name: text for typed, text in defaults.items() if (name := names.get(typed))}
        for typed, text in given.items() if path.parent != SHIPPED else ():
            with collector.at_row(Row(path.name, 0, {})):
                texts[names.find(typed)] = text
        return texts

    faults = Names("fault", map(str, Fault))
    return Texts(
        merged(board.concept_names, shipped.concepts, own.concepts),
        merged(faults, shipped.faults, own.faults),
    )


def _cities(collector: ErrorCollector, rows: list[Row], board: Board) -> dict[str, City]:
    if not 0 < len(rows) <= MOST_CITIES:
        raise InvalidFiles(
            [FileError("cities.csv", None, f"A board has 1 to {MOST_CITIES} cities, and this has {len(rows)}.")]
        )
    cities, used = {}, _UniqueNames()
    for row in rows:
        with collector.at_row(row):
            name = used.add(row, row.text("name"))
            cities[name] = City(
                magisterium=board.magisterium_names.find(row["magisterium"]) if row["magisterium"] else None,
                element=ELEMENT_NAMES.find(row.text("quintessence")),
                x=row.number("x"),
                y=row.number("y"),
                aliases=tuple(used.add(row, alias) for alias in row.items("aliases")),
                claimable=row.flag("claimable"),
            )
    return cities


def _aliases(cities: Mapping[str, City]) -> Iterable[tuple[str, str]]:
    return ((alias, name) for name, city in cities.items() for alias in city.aliases)


def _check_positions(collector: ErrorCollector, rows: list[Row], board: Board) -> None:
    width, height = board.artwork.width, board.artwork.height
    for row in rows:
        city = board.cities.get(row["name"])
        if city and not (0 <= city.x <= width and 0 <= city.y <= height):
            cause = f"{row['name']} is at {city.x:g}, {city.y:g}, off the map of {width} by {height} pixels."
            collector.errors.append(FileError(row.file, row.line, cause))


def _ends(row: Row, names: Names) -> Link:
    one, other = names.find(row.text("from")), names.find(row.text("to"))
    if one == other:
        raise BadCell(f"Both ends are {one}. Change one.")
    return link_between(one, other)


def _routes(collector: ErrorCollector, path: Path, cities: Names) -> tuple[Route, ...]:
    """A route that is listed from both of its ends is one route."""
    routes = set()
    for row in collector.rows(path, ["from", "to", "kind"]):
        with collector.at_row(row):
            kind: RouteKind = "land" if ROUTE_KINDS.find(row.text("kind")) == "land" else "sea"
            routes.add(Route(*_ends(row, cities), kind))
    if len(routes) > MOST_ROUTES:
        collector.errors.append(
            FileError(path.name, None, f"A board may have {MOST_ROUTES} routes, and this has {len(routes)}.")
        )
    return tuple(sorted(routes))


def _wonders(collector: ErrorCollector, path: Path, cities: Names) -> dict[str, Wonder]:
    wonders, used = {}, _UniqueNames()
    for row in collector.rows(path, ["name", "city", "sign"], ["title", "status", "titan"]):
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


def _links(collector: ErrorCollector, path: Path, board: Board) -> tuple[Link, ...]:
    links = set()
    for row in collector.rows(path, ["from", "to"]):
        with collector.at_row(row):
            links.add(_ends(row, board.wonder_names))
    return tuple(sorted(links))
