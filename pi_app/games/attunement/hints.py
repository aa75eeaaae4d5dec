"""What the ref's ghosts may hint at. It gives the secret laws away, so it is for refs and GameOps only."""

from __future__ import annotations

from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from pi_app.games.attunement import laws
from pi_app.games.attunement.board import SIGNS, Board
from pi_app.games.attunement.cards import Payout
from pi_app.games.attunement.payouts import earned
from pi_app.games.attunement.state import State
from pi_app.games.attunement.zodiac import golden_arcs, next_sign


class Opening(Struct, frozen=True):
    """A city that can be attuned to any of `concepts`. The cost and payouts are the same for each."""

    city: str
    concepts: tuple[str, ...]
    cost: int
    payouts: tuple[Payout, ...]

    @property
    def reward(self) -> int:
        return sum(payout.amount for payout in self.payouts)


class Gap(Struct, frozen=True):
    """An arc that is not golden. Any one of `links` would make it so; with none, a sign at its end has no Wonder."""

    sign: str
    next_sign: str
    links: tuple[tuple[str, str], ...]


class Closing(Struct, frozen=True):
    """`fewest_links` is None while any sign is `vacant`, for then no links could close the Wheel."""

    fewest_links: int | None
    gaps: tuple[Gap, ...]
    vacant: tuple[str, ...]


def openings(state: State, by: str | None, now: float) -> list[Opening]:
    """Every attunement that would succeed, best paid first. With `by`, only with that character's concepts."""
    if state.wheel_started:
        return []
    board, attunements = state.board, state.attunements
    usable = board.concepts if by is None else state.concepts_of(by)
    found = []
    for city in board.cities:
        taken = {attunements.get(neighbour) for neighbour in board.neighbours[city]}
        concepts = tuple(concept for concept in board.allowed(city) if concept in usable and concept not in taken)
        if not concepts:
            continue
        # Anchoring and completeness depend on which cities are attuned, never on to what.
        attempt = {**attunements, city: concepts[0]}
        if not laws.faults(board, attempt, city):
            after = replace(state, attunements=attempt)
            payouts = tuple(earned(state, after, {city, *board.neighbours[city]}, by, now).values())
            found.append(Opening(city, concepts, state.price_of(city), payouts))
    return sorted(found, key=lambda opening: (-opening.reward, opening.cost, opening.city))


def closing(board: Board) -> Closing:
    """A link gilds at most one arc, so the fewest links that close the Wheel are one for each gap."""
    standing = {sign: [name for name, wonder in board.wonders.items() if wonder.sign == sign] for sign in SIGNS}
    golden = golden_arcs(board)
    gaps = tuple(
        Gap(sign, next_sign(sign), tuple(product(standing[sign], standing[next_sign(sign)])))
        for sign in SIGNS
        if sign not in golden
    )
    vacant = tuple(sign for sign in SIGNS if not standing[sign])
    return Closing(None if vacant else len(gaps), gaps, vacant)
