"""The secret laws of the map: faults, repair, and when a city is complete."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from pi_app.games.attunement.board import Board

Attunements = Mapping[str, str]


class Fault(StrEnum):
    CLASH = "clash"
    DISCONNECTED = "disconnected"
    FORBIDDEN = "forbidden"


def _walk(starts: Iterable[str], board: Board, within: Container[str]) -> Iterator[str]:
    """Nearest first, so that a search can stop early."""
    queue = [city for city in starts if city in within]
    reached = set(queue)
    for city in queue:
        yield city
        for neighbour in board.neighbours[city]:
            if neighbour in within and neighbour not in reached:
                reached.add(neighbour)
                queue.append(neighbour)


def joined_to(starts: Iterable[str], board: Board, *, within: Container[str]) -> set[str]:
    """The cities that routes join to any of `starts`, without leaving `within`."""
    return set(_walk(starts, board, within))


def anchored(board: Board, attunements: Attunements) -> set[str]:
    """The attuned cities with a path of attuned cities to an attuned Wonder city."""
    return joined_to(board.wonder_cities, board, within=attunements)


def is_complete(board: Board, attunements: Attunements, city: str) -> bool:
    """Attuned, with a route, and with no bare neighbour."""
    neighbours = board.neighbours[city]
    return city in attunements and bool(neighbours) and attunements.keys() >= neighbours


def clashing(board: Board, attunements: Attunements, city: str) -> set[str]:
    return {other for other in board.neighbours[city] if attunements.get(other) == attunements[city]}


def faults(board: Board, attunements: Attunements, city: str) -> tuple[Fault, ...]:
    """All that is wrong with an attuned city."""
    found = {
        Fault.CLASH: bool(clashing(board, attunements, city)),
        Fault.DISCONNECTED: board.wonder_cities.isdisjoint(_walk([city], board, attunements)),
        Fault.FORBIDDEN: attunements[city] not in board.allowed(city),
    }
    return tuple(fault for fault in Fault if found[fault])


class Repair(NamedTuple):
    cleared: frozenset[str]
    faults: tuple[Fault, ...]


def repair(board: Board, attunements: Attunements, *, stranded_cities_fall: bool) -> Repair:
    """The cities that must become bare to end a bad state, and why."""
    clashes = {city for city in attunements if clashing(board, attunements, city)}
    forbidden = {city for city, concept in attunements.items() if concept not in board.allowed(city)}
    broken = clashes | forbidden
    left = {city: concept for city, concept in attunements.items() if city not in broken}
    stranded = left.keys() - anchored(board, left) if stranded_cities_fall else set()
    found = {Fault.CLASH: clashes, Fault.DISCONNECTED: stranded, Fault.FORBIDDEN: forbidden}
    return Repair(frozenset(broken | stranded), tuple(fault for fault in Fault if found[fault]))
