"""Reading a board folder. docs/boards.md describes the files."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from pi_app.boards.artwork import file_in, read_artwork, read_settings, read_toml
from pi_app.boards.sheet import BadCell, Flaw, FlawedFiles, FlawList, Row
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
from pi_app.games.attunement.laws import Fault
from pi_app.games.names import Names, name_key, tidy_name

SHIPPED = Path(__file__).with_name("middle_sea")
MOST_CITIES, MOST_ROUTES = 1000, 6000
ROUTE_KINDS = Names("kind", ["land", "sea"])
STATUSES = Names("status", Status)


@dataclass(frozen=True)
class BoardFolder:
    """A board, and the files that its artwork names by digest."""

    board: Board
    files: Mapping[str, bytes]


def read_board(folder: Path = SHIPPED) -> BoardFolder:
    """Raises `FlawedFiles`, with the file, line and cause of each flaw."""
    if not folder.is_dir():
        raise FlawedFiles([Flaw(str(folder), None, "There is no such folder. A board is a folder with a board.toml.")])
    settings, report = read_settings(folder), FlawList()
    own = partial(file_in, folder)

    def own_or_shipped(name: str) -> Path:
        return own(name) if own(name).exists() else SHIPPED / name

    # Each stage names things from the one before, so one flaw is not reported again as many.
    board = Board(settings.name, concepts=_concepts(report, own_or_shipped("concepts.csv")))
    report.raise_if_flawed()
    board = replace(
        board,
        magisteria=_magisteria(report, own_or_shipped("magisteria.csv"), board),
        roster=_roster(report, own_or_shipped("roster.csv"), board),
        texts=_texts(report, own_or_shipped("texts.toml"), board),
    )
    report.raise_if_flawed()
    rows = report.rows(own("cities.csv"), ["name", "magisterium", "quintessence", "x", "y"], ["aliases", "claimable"])
    report.raise_if_flawed()
    board = replace(board, cities=_cities(report, rows, board))
    artwork, files = read_artwork(folder, settings, board.cities)
    board = replace(board, artwork=artwork)
    _check_positions(report, rows, board)

    # Cities with a flaw of their own still count as known, so that their routes raise no more.
    names = Names("city", [*(row["name"] for row in rows if row["name"]), *board.cities], _aliases(board.cities))
    board = replace(
        board,
        routes=_routes(report, own("routes.csv"), names),
        wonders=_wonders(report, own("wonders.csv"), names),
    )
    report.raise_if_flawed()
    if own("links.csv").exists():
        board = replace(board, links=_links(report, own("links.csv"), board))
    report.raise_if_flawed()
    return BoardFolder(board, files)


class _Taken:
    """The names that a file has used so far."""

    def __init__(self) -> None:
        self._rows: dict[str, Row] = {}

    def take(self, row: Row, name: str) -> str:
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


def _concepts(report: FlawList, path: Path) -> dict[str, Concept]:
    concepts, taken = {}, _Taken()
    for row in report.rows(path, ["name", "element", "available", "sticker", "colour"], ["glyph"]):
        with report.on(row):
            name = taken.take(row, row.text("name"))
            element = ELEMENT_NAMES.find(row.text("element"))
            glyph = row["glyph"] or name[:2]
            concepts[name] = Concept(element, row.flag("available"), row.text("sticker"), _colour(row), glyph)
    return concepts


def _magisteria(report: FlawList, path: Path, board: Board) -> dict[str, Magisterium]:
    magisteria, taken = {}, _Taken()
    for row in report.rows(path, ["name", "colour", "allows"]):
        with report.on(row):
            name = taken.take(row, row.text("name"))
            magisteria[name] = Magisterium(_colour(row), _concept_list(row, "allows", board))
    return magisteria


def _roster(report: FlawList, path: Path, board: Board) -> dict[str, RosterEntry]:
    roster, taken = {}, _Taken()
    for row in report.rows(path, ["name", "concepts"], ["nation", "group"]):
        with report.on(row):
            name = taken.take(row, row.text("name"))
            row.text("concepts")
            roster[name] = RosterEntry(_concept_list(row, "concepts", board), row["nation"], row["group"])
    return roster


class _TextsFile(Texts, frozen=True, forbid_unknown_fields=True):
    """A misspelt heading must not silently bring back the shipped texts."""


def _texts(report: FlawList, path: Path, board: Board) -> Texts:
    """A text that a board leaves out is the shipped one."""
    shipped, own = read_toml(SHIPPED / "texts.toml", Texts), read_toml(path, _TextsFile)

    def merged(names: Names, defaults: dict[str, str], given: dict[str, str]) -> dict[str, str]:
        texts = {name: text for typed, text in defaults.items() if (name := names.get(typed))}
        for typed, text in given.items() if path.parent != SHIPPED else ():
            with report.on(Row(path.name, 0, {})):
                texts[names.find(typed)] = text
        return texts

    faults = Names("fault", map(str, Fault))
    return Texts(
        merged(board.concept_names, shipped.concepts, own.concepts),
        merged(faults, shipped.faults, own.faults),
    )


def _cities(report: FlawList, rows: list[Row], board: Board) -> dict[str, City]:
    if not 0 < len(rows) <= MOST_CITIES:
        raise FlawedFiles(
            [Flaw("cities.csv", None, f"A board has 1 to {MOST_CITIES} cities, and this has {len(rows)}.")]
        )
    cities, taken = {}, _Taken()
    for row in rows:
        with report.on(row):
            name = taken.take(row, row.text("name"))
            cities[name] = City(
                magisterium=board.magisterium_names.find(row["magisterium"]) if row["magisterium"] else None,
                element=ELEMENT_NAMES.find(row.text("quintessence")),
                x=row.number("x"),
                y=row.number("y"),
                aliases=tuple(taken.take(row, alias) for alias in row.items("aliases")),
                claimable=row.flag("claimable"),
            )
    return cities


def _aliases(cities: Mapping[str, City]) -> Iterable[tuple[str, str]]:
    return ((alias, name) for name, city in cities.items() for alias in city.aliases)


def _check_positions(report: FlawList, rows: list[Row], board: Board) -> None:
    width, height = board.artwork.width, board.artwork.height
    for row in rows:
        city = board.cities.get(row["name"])
        if city and not (0 <= city.x <= width and 0 <= city.y <= height):
            cause = f"{row['name']} is at {city.x:g}, {city.y:g}, off the map of {width} by {height} pixels."
            report.flaws.append(Flaw(row.file, row.line, cause))


def _ends(row: Row, names: Names) -> Link:
    one, other = names.find(row.text("from")), names.find(row.text("to"))
    if one == other:
        raise BadCell(f"Both ends are {one}. Change one.")
    return link_between(one, other)


def _routes(report: FlawList, path: Path, cities: Names) -> tuple[Route, ...]:
    """A route that is listed from both of its ends is one route."""
    routes = set()
    for row in report.rows(path, ["from", "to", "kind"]):
        with report.on(row):
            kind: RouteKind = "land" if ROUTE_KINDS.find(row.text("kind")) == "land" else "sea"
            routes.add(Route(*_ends(row, cities), kind))
    if len(routes) > MOST_ROUTES:
        report.flaws.append(
            Flaw(path.name, None, f"A board may have {MOST_ROUTES} routes, and this has {len(routes)}.")
        )
    return tuple(sorted(routes))


def _wonders(report: FlawList, path: Path, cities: Names) -> dict[str, Wonder]:
    wonders, taken = {}, _Taken()
    for row in report.rows(path, ["name", "city", "sign"], ["title", "status", "titan"]):
        with report.on(row):
            name = taken.take(row, row.text("name"))
            wonders[name] = Wonder(
                city=cities.find(row["city"]) if row["city"] else None,
                title=row["title"],
                status=Status(STATUSES.find(row["status"] or Status.NEUTRAL)),
                sign=SIGN_NAMES.find(row["sign"]) if row["sign"] else None,
                titan=row["titan"] or None,
            )
            if flaw := wonders[name].flaw():
                raise BadCell(flaw)
    return wonders


def _links(report: FlawList, path: Path, board: Board) -> tuple[Link, ...]:
    links = set()
    for row in report.rows(path, ["from", "to"]):
        with report.on(row):
            links.add(_ends(row, board.wonder_names))
    return tuple(sorted(links))
