"""The secret laws of the map: faults, repair, the streak and payouts."""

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


class Consequence(StrEnum):
    TENT_EFFECT = "tent_effect"
    MASS_STRIKEDOWN = "mass_strikedown"
    BEAD_PULL = "bead_pull"
    HEALING_BEAD_PULL = "healing_bead_pull"
    CALL_GAMEOPS = "call_gameops"


LADDER = {
    Consequence.TENT_EFFECT: 3,
    Consequence.MASS_STRIKEDOWN: 4,
    Consequence.BEAD_PULL: 5,
    Consequence.HEALING_BEAD_PULL: 6,
    Consequence.CALL_GAMEOPS: 7,
}


def consequences(streak: int) -> tuple[Consequence, ...]:
    return tuple(consequence for consequence, rung in LADDER.items() if streak >= rung)


def attune_cost(attunements: Attunements, city: str) -> int:
    return 2 if city in attunements else 1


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
    return city in attunements and bool(neighbours) and all(other in attunements for other in neighbours)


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


def fibonacci(n: int) -> int:
    """1, 1, 2, 3, 5… for n = 1, 2, 3, 4, 5…, and 0 before that."""
    current, following = 0, 1
    for _ in range(n):
        current, following = following, current + following
    return current


def payout(board: Board, city: str, *, times_paid: int, boost: int) -> int:
    """The number of routes times 2, 1, 1, then 0. Each level of boost starts one step higher."""
    return len(board.destinations[city]) * fibonacci(3 + boost - times_paid)


def oscillation_cost(length: int) -> int:
    return 10 + (length - 3)


def oscillation_reward(length: int) -> int:
    return fibonacci(length - 2)
