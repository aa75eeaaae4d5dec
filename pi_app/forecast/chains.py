"""Searching for the longest chain that two concepts can lay from a Wonder on a bare map.

It is a longest path, which no known method finds quickly, so this is a beam search and a longer chain may exist.
Sets of cities are the bits of integers.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from pi_app.games.attunement.board import Board

# The partial chains that are kept at each length, times the square of the board's cities. That keeps the search to a
# few seconds on any board. The sample map's beam is 105 wide.
EFFORT = 2_000_000
WIDEST_BEAM = 200
MOST_PAIRS = 6


class Chain(NamedTuple):
    cities: tuple[str, ...]
    concepts: tuple[str, str]


class _Partial(NamedTuple):
    """A chain so far. `free` has the cities that could still take the next concept, and those for the one after."""

    path: tuple[int, ...]
    free: tuple[int, int]


def longest_chain(board: Board) -> Chain | None:
    """It uses only concepts that a player can come by."""
    names = sorted(board.cities)
    bit = {city: 1 << index for index, city in enumerate(names)}
    neighbours = [sum(bit[other] for other in board.neighbours[city]) for city in names]
    wonders = sum(bit[city] for city in board.wonder_cities)
    listed = {concept for entry in board.roster.values() for concept in entry.concepts}
    allowing = {
        concept: sum(bit[city] for city in names if concept in board.allowed(city))
        for concept, each in board.concepts.items()
        if each.available or concept in listed
    }
    width = max(1, min(WIDEST_BEAM, EFFORT // len(names) ** 2))
    chains = (
        Chain(tuple(names[index] for index in _search(neighbours, wonders, free, width)), pair)
        for pair, free in _best_pairs(allowing)
    )
    return max(chains, key=lambda chain: len(chain.cities), default=None)


def _best_pairs(allowing: dict[str, int]) -> list[tuple[tuple[str, str], tuple[int, int]]]:
    """The most widely allowed pairs, leaving out any whose cities are all open to a better pair."""
    kept: list[tuple[tuple[str, str], tuple[int, int]]] = []
    pairs = sorted(permutations(allowing, 2), key=lambda pair: -sum(allowing[each].bit_count() for each in pair))
    for pair in pairs:
        first, second = allowing[pair[0]], allowing[pair[1]]
        if not any(first | one == one and second | other == other for _, (one, other) in kept):
            kept.append((pair, (first, second)))
    return kept[:MOST_PAIRS]


def _search(neighbours: list[int], wonders: int, free: tuple[int, int], width: int) -> tuple[int, ...]:
    """Each round adds a city to every chain, and keeps the chains that leave the most room to go on."""
    beam = [_Partial((), free)]
    while True:
        longer = {
            (city, each.free): _with_city(each, city, neighbours)
            for each in beam
            for city in _members(each.free[0] & (neighbours[each.path[-1]] if each.path else wonders))
        }
        if not longer:
            return beam[0].path
        beam = sorted(longer.values(), key=lambda each: -_room(each, neighbours))[:width]


def _with_city(partial: _Partial, city: int, neighbours: list[int]) -> _Partial:
    """No neighbour may take the concept that this city has taken."""
    own, other = partial.free
    return _Partial((*partial.path, city), (other & ~(1 << city), own & ~(1 << city | neighbours[city])))


def _room(partial: _Partial, neighbours: list[int]) -> int:
    """How many placings can be reached from the chain's end, by steps that alternate the two concepts."""
    (upcoming, later), frontier, room = partial.free, 1 << partial.path[-1], 0
    while frontier:
        beside = 0
        for city in _members(frontier):
            beside |= neighbours[city]
        frontier = beside & upcoming
        upcoming, later = later, upcoming & ~frontier
        room += frontier.bit_count()
    return room


def _members(cities: int) -> Iterator[int]:
    while cities:
        lowest = cities & -cities
        yield lowest.bit_length() - 1
        cities ^= lowest
