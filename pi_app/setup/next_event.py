"""What a new event keeps of the last: all that the writers set up, and nothing that happened in play.

The board in play is a blend of the two, since an upload revises a board that roads and Wonders have already changed.
So the set-up is worked out from the history, by taking from each upload only what it changed.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from pi_app.games.attunement.board import Board, Wonder
from pi_app.games.attunement.events import BoardAdopted, CharacterRenamed, HouseRulesSet, MapEvent
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import State
from pi_app.games.interface import Event
from pi_app.table.history import START
from pi_app.table.table import Snapshot, Table
from pi_app.table.timeline import Replayer

# The fields of a board that are sets, though they are stored as sorted tuples.
SETS = ("routes", "links")


def opening_of_next_event(table: Table) -> list[MapEvent]:
    """The map stays as it was printed, since the camera expects that picture."""
    snapshot = table.snapshot
    state = snapshot.state(GAME)
    return [
        BoardAdopted(state.printed),
        BoardAdopted(_board_as_set_up(table, snapshot), same_map=True),
        HouseRulesSet(state.house_rules),
    ]


def _board_as_set_up(table: Table, snapshot: Snapshot) -> Board:
    state: State = Replayer(GAME, table.journal).opening().state
    set_up = state.board
    for event in _events_in_force(table, snapshot):
        before, state = state, GAME.apply(state, event)
        if isinstance(event, BoardAdopted) and not event.same_map:
            set_up = state.printed
        if isinstance(event, BoardAdopted | CharacterRenamed) and getattr(event, "same_map", True):
            set_up = _revised(set_up, before.board, state.board)
    # An upload may have removed something that only play had stopped using.
    return state.board if set_up.flaw() else set_up


def _events_in_force(table: Table, snapshot: Snapshot) -> Iterator[Event]:
    for _, entry in snapshot.history.after(START, GAME.name):
        if entry.seq <= snapshot.seq and entry.seq not in snapshot.undone:
            yield from table.events_of(entry)


def _revised(board: Board, old: Board, new: Board) -> Board:
    """`board`, with the changes that turned `old` into `new`."""
    sets = {}
    for name in SETS:
        own, was, now = (set(getattr(each, name)) for each in (board, old, new))
        sets[name] = tuple(sorted(own - (was - now) | (now - was)))
    return replace(cast(Board, _merged(board, old, new)), **sets)


def _merged(own: Any, old: Any, new: Any) -> Any:
    """A three-way merge, key by key and field by field, in which `new` wins any conflict."""
    if old == new:
        return own
    if isinstance(new, dict):
        kept = {key: _merged(own[key], old[key], new[key]) for key in new.keys() & old.keys() & own.keys()}
        return {key: kept.get(key, value) for key, value in new.items()}
    # A Wonder's status, sign and Titan are valid only together.
    if isinstance(new, Struct) and not (isinstance(new, Wonder) and _stance(old) != _stance(new)):
        return replace(new, **_merged(asdict(own), asdict(old), asdict(new)))
    return new


def _stance(wonder: Wonder) -> tuple[object, ...]:
    return wonder.status, wonder.sign, wonder.titan
