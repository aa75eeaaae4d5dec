"""The map as anyone in the tent can see it, drawn again only when the board changes."""

from __future__ import annotations

import hashlib
import threading
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pi_app.boards import drawing
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.player_view import Look, looks
from pi_app.games.attunement.state import State
from pi_app.table.table import Table


class Spot(Struct, frozen=True):
    x: float
    y: float
    aliases: tuple[str, ...]


class Chart(Struct, frozen=True):
    """Where things are on /public/map.svg. `version` changes only when something that can be seen does."""

    name: str
    box: tuple[float, float, float, float]
    sticker_diameter: float
    cities: dict[str, Spot]
    looks: dict[str, Look]
    version: str = ""


class Drawn(NamedTuple):
    chart: Chart
    svg: bytes


class Charts:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._lock = threading.Lock()
        self._latest: tuple[State, Drawn] | None = None

    def current(self) -> Drawn:
        state = self._table.snapshot.state(GAME)
        with self._lock:
            if self._latest is None or not _look_alike(self._latest[0], state):
                self._latest = state, self._draw(state)
            return self._latest[1]

    def _draw(self, state: State) -> Drawn:
        board = state.board
        files = self._table.journal.files(*board.artwork.digests)
        # A script may adopt a board without its files. The ref's page, and its Undo, must still come up.
        if not files.keys() >= set(filter(None, board.artwork.digests)):
            board = replace(board, artwork=replace(board.artwork, picture=None, scenery=None))
        svg = drawing.map_svg(replace(state.printed, artwork=board.artwork), board, files, state.claims).encode()
        spots = {name: Spot(city.x, city.y, city.aliases) for name, city in board.cities.items()}
        chart = Chart(board.name, drawing.view_box(board), board.artwork.sticker_diameter, spots, looks(board))
        version = hashlib.sha256(svg + msgspec.json.encode(chart)).hexdigest()[:16]
        return Drawn(replace(chart, version=version), svg)


def _look_alike(one: State, other: State) -> bool:
    # Tuples compare by identity first, so this is quick while the board is untouched.
    return (one.board, one.printed, one.claims) == (other.board, other.printed, other.claims)
