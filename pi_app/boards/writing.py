"""Writing a board folder that `read_board` reads back as the same board."""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import msgspec
import tomlkit
from PIL import Image

from pi_app.base.errors import Problem
from pi_app.base.images import upright_size
from pi_app.base.text import Cell, csv_bytes
from pi_app.boards.artwork import FORMAT, SETTINGS, BoardSettings
from pi_app.boards.folder import TEXTS, BoardFolder
from pi_app.boards.rules_file import RULES, rules_toml
from pi_app.games.attunement.board import Board

SCENERY = "scenery.json"
EXTENSIONS = {"PNG": "png", "WEBP": "webp"}


def board_files(folder: BoardFolder) -> dict[str, bytes]:
    """Each file of the folder, by name."""
    board, art = folder.board, folder.board.artwork
    files: dict[str, bytes] = {}
    picture, shrunk = None, False
    if art.picture:
        with Image.open(io.BytesIO(folder.files[art.picture])) as image:
            picture = f"map.{EXTENSIONS.get(image.format or '', 'jpg')}"
        files[picture] = folder.files[art.picture]
        shrunk = upright_size(files[picture]) != (art.width, art.height)
    if art.scenery:
        files[SCENERY] = folder.files[art.scenery]
    settings = BoardSettings(
        name=board.name,
        picture=picture,
        sticker_diameter=art.sticker_diameter,
        scenery=SCENERY if art.scenery else None,
        width=None if picture else art.width,
        height=None if picture else art.height,
        picture_size=(art.width, art.height) if shrunk else None,
    )
    files[SETTINGS] = tomlkit.dumps({"format": FORMAT} | msgspec.to_builtins(settings)).encode()
    files[TEXTS] = tomlkit.dumps(msgspec.to_builtins(board.texts)).encode()
    files[RULES] = rules_toml(folder.rules)
    return files | _map_sheets(board) | _list_sheets(board)


def write_folder(path: Path, files: Mapping[str, bytes]) -> None:
    """Write the files into a new or empty folder. A folder with anything in it is refused."""
    try:
        path.mkdir(parents=True, exist_ok=True)
        if any(path.iterdir()):
            raise Problem(f"{path} is not empty. Name a new folder, so that nothing is overwritten.")
        for name, data in files.items():
            (path / name).write_bytes(data)
    except OSError as error:
        raise Problem(f"{path} cannot be written: {error.strerror}.") from error


def _map_sheets(board: Board) -> dict[str, bytes]:
    return {
        "cities.csv": _sheet(
            ["name", "magisterium", "quintessence", "x", "y", "aliases", "claimable", "note"],
            (
                (name, city.magisterium, city.element, city.x, city.y, city.aliases, city.claimable, city.note)
                for name, city in board.cities.items()
            ),
        ),
        "routes.csv": _sheet(["from", "to", "kind"], ((r.one, r.other, r.kind) for r in sorted(board.routes))),
        "wonders.csv": _sheet(
            ["name", "city", "sign", "title", "status", "titan"],
            ((name, w.city, w.sign, w.title, w.status, w.titan) for name, w in board.wonders.items()),
        ),
        "links.csv": _sheet(["from", "to"], sorted(board.links)),
    }


def _list_sheets(board: Board) -> dict[str, bytes]:
    return {
        "concepts.csv": _sheet(
            ["name", "element", "available", "sticker", "colour", "glyph"],
            ((name, c.element, c.available, c.sticker, c.colour, c.glyph) for name, c in board.concepts.items()),
        ),
        "magisteria.csv": _sheet(
            ["name", "colour", "allows"], ((name, m.colour, m.allows) for name, m in board.magisteria.items())
        ),
        "roster.csv": _sheet(
            ["name", "nation", "group", "concepts", "id", "blood", "elements", "master_builder"],
            (
                (name, e.nation, e.group, e.concepts, e.id, e.blood, e.elements, e.master_builder)
                for name, e in board.roster.items()
            ),
        ),
    }


def _sheet(headings: Sequence[str], rows: Iterable[Sequence[Cell | tuple[str, ...]]]) -> bytes:
    return csv_bytes(headings, ([_cell(value) for value in row] for row in rows))


def _cell(value: Cell | tuple[str, ...]) -> Cell:
    if isinstance(value, tuple):
        return "; ".join(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value
