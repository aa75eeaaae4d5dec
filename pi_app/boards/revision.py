"""Revising a board in mid-event: what writers changed in its files is joined to what play has changed.

It is a three-way merge, thing by thing. The board as it was printed is the base. Where the files have what was
printed, or what play has made of it, the writers changed nothing. Anything else is theirs, and goes on both boards.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from pi_app.games.attunement.board import Board

ABSENT = object()
# The parts of a board that play can change, as lists of things and as things by name.
LISTED, NAMED = ("routes", "links"), ("cities", "wonders", "concepts", "magisteria")


class RevisedBoard(NamedTuple):
    """The revised board without the changes of play, which a new event starts from, and with them."""

    printed: Board
    in_play: Board


def revise(printed: Board, in_play: Board, sent: Board, *, keep_play: bool = True) -> RevisedBoard:
    """Unless `keep_play`, a change of play that the `sent` files lack is taken back."""
    merged = _merge(_parts(printed), _parts(in_play), _parts(sent), keep_play)
    return RevisedBoard(*(_board(parts, sent) for parts in merged))


def _merge(printed: Any, in_play: Any, sent: Any, keep_play: bool) -> tuple[Any, Any]:
    if sent == in_play or (keep_play and sent == printed):
        return printed, in_play
    if not all(isinstance(each, dict) for each in (printed, in_play, sent)):
        return sent, sent
    merged = {
        key: _merge(printed.get(key, ABSENT), in_play.get(key, ABSENT), sent.get(key, ABSENT), keep_play)
        for key in sent | in_play | printed
    }
    return (
        {key: value for key, (value, _) in merged.items() if value is not ABSENT},
        {key: value for key, (_, value) in merged.items() if value is not ABSENT},
    )


def _parts(board: Board) -> dict[str, Any]:
    listed = {part: dict.fromkeys(getattr(board, part), True) for part in LISTED}
    return listed | {part: msgspec.to_builtins(getattr(board, part)) for part in NAMED}


def _board(parts: dict[str, Any], sent: Board) -> Board:
    """What play has made of things that the writers have removed goes with them."""
    named = msgspec.convert({part: parts[part] for part in NAMED}, Board)
    cities, concepts, magisteria = named.cities, named.concepts, named.magisteria
    board = replace(
        sent,
        concepts=concepts,
        magisteria={
            name: replace(each, allows=tuple(concept for concept in each.allows if concept in concepts))
            for name, each in magisteria.items()
        },
        cities={
            name: city if city.magisterium in (None, *magisteria) else sent.cities.get(name, city)
            for name, city in cities.items()
        },
        wonders={name: sent.wonders.get(name, each) if each.flaw() else each for name, each in named.wonders.items()},
        routes=tuple(sorted(route for route in parts["routes"] if route.one in cities and route.other in cities)),
        links=tuple(sorted(link for link in parts["links"] if set(link) <= named.wonders.keys())),
    )
    return sent if board.flaw() or board.cities.keys() != sent.cities.keys() else board
