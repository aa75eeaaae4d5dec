"""The map as anyone in the tent can see it, drawn again only when the board changes."""

from __future__ import annotations

import threading
from dataclasses import dataclass

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pi_app.base.files import digest_of
from pi_app.boards import drawing
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.player_view import Look, looks, seen_looks
from pi_app.games.attunement.state import State
from pi_app.table.table import Table


class CityPosition(Struct, frozen=True):
    x: float
    y: float
    aliases: tuple[str, ...]


class MapLayout(Struct, frozen=True):
    """Where things are on /public/map.svg. `version` changes only when something that can be seen does."""

    name: str
    box: tuple[float, float, float, float]
    sticker_diameter: float
    cities: dict[str, CityPosition]
    looks: dict[str, Look]
    version: str = ""


@dataclass(frozen=True, eq=False)
class DrawnMap:
    """`layout` is for anyone. `staff_layout` also has the concepts that players do not yet know of."""

    layout: MapLayout
    staff_layout: MapLayout
    svg: bytes


class MapCache:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._lock = threading.Lock()
        self._latest: tuple[State, DrawnMap] | None = None

    def current(self) -> DrawnMap:
        state = self._table.snapshot.state(GAME)
        with self._lock:
            if self._latest is None or not _look_alike(self._latest[0], state):
                self._latest = state, self._draw(state)
            return self._latest[1]

    def version(self) -> str:
        return self.current().layout.version

    def _draw(self, state: State) -> DrawnMap:
        board = drawing.drawable(state.board)
        files = self._table.journal.files(*board.artwork.digests)
        # A script may adopt a board without its files. The ref's page, and its Undo, must still come up.
        if not files.keys() >= set(filter(None, board.artwork.digests)):
            board = replace(board, artwork=replace(board.artwork, picture=None, scenery=None))
        svg = drawing.map_svg(replace(state.printed, artwork=board.artwork), board, files, state.claims).encode()
        spots = {name: CityPosition(city.x, city.y, city.aliases) for name, city in board.cities.items()}
        layout = MapLayout(board.name, drawing.view_box(board), board.artwork.sticker_diameter, spots, looks(board))
        seen = seen_looks(state)
        layout = replace(layout, version=digest_of(svg + msgspec.json.encode([layout, list(seen)]))[:16])
        return DrawnMap(replace(layout, looks=seen), layout, svg)


def _look_alike(one: State, other: State) -> bool:
    # Tuples compare by identity first, so this is quick while the board is untouched.
    same_board = (one.board, one.printed, one.claims) == (other.board, other.printed, other.claims)
    return same_board and (one is other or seen_looks(one) == seen_looks(other))
