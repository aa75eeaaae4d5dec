"""All that is true of a game of Attunement at one moment."""

from __future__ import annotations

from collections.abc import Container
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from pi_app.games.attunement.board import Board
from pi_app.games.attunement.cards import Card, Payout, Transfer
from pi_app.games.attunement.commands import PlainCommand
from pi_app.games.attunement.house_rules import HouseRules
from pi_app.games.attunement.laws import Fault
from pi_app.games.attunement.passes import PassRegister
from pi_app.games.interface import SEATS, Position, Result
from pi_app.games.names import Names

OSCILLATE = "oscillate"
ROAD = "road"
MASTER_BUILDER_SKILLS = (OSCILLATE, ROAD)
DRACHMA = "drachma"
ANY_ELEMENT = "Any"

HowLost = Literal["idle", "passed_over"]


class Character(Struct, frozen=True):
    """`channelled` is what Open the Channels gave, once it has been cast on them."""

    skills: tuple[str, ...] = ()
    channelled: tuple[str, ...] | None = None
    credit: int = 0
    rests_until: float = 0
    built_road: bool = False


class Boost(Struct, frozen=True):
    """On a city, on a character or, with neither, on the whole table."""

    level: int
    city: str | None = None
    character: str | None = None
    until: float | None = None

    def in_force(self, now: float) -> bool:
        return self.until is None or now < self.until


class Stake(Struct, frozen=True):
    seq: int
    character: str
    concept: str
    city: str | None = None


class Move(Struct, frozen=True, omit_defaults=True):
    """A player's paid move. `cities` is the target, the chain or a road's ends.

    `faults` and `why`, which explains the payouts, are for refs.
    """

    seq: int
    at: float
    kind: Literal["attune", "oscillate", "road"]
    result: Result
    cost: int
    cities: tuple[str, ...]
    concepts: tuple[str, ...] = ()
    by: str | None = None
    payouts: tuple[Payout, ...] = ()
    quiet: bool = False
    faults: tuple[Fault, ...] = ()
    why: tuple[str, ...] = ()


class WonderEffect(Struct, frozen=True):
    """Something that happened among the Wonders, for the lights to mark."""

    at: float
    kind: Literal["link", "links_shown", "wheel"]
    wonders: tuple[str, ...] = ()


class Note(Struct, frozen=True):
    """A ref's word to the other refs, on a city, on a character or, with neither, on the table."""

    seq: int
    text: str
    ref: str | None
    city: str | None
    character: str | None


class Holding(Struct, frozen=True):
    """One thing in the cash box or the stock: how much was `counted`, at what table time, and how much is `left`."""

    counted: int
    at: float
    left: int


class Amendment(Struct, frozen=True):
    """Entry `seq` changed the command at `position` from `was` to `now`. None is no command."""

    seq: int
    position: Position
    was: PlainCommand | None
    now: PlainCommand | None
    verdicts_kept: bool


@lru_cache(maxsize=4)
def _character_names(names: tuple[str, ...], aliases: tuple[tuple[str, str], ...]) -> Names:
    return Names("character", names, aliases)


class State(Struct, frozen=True):
    """`printed` is the board as it was adopted, and `board` is that board as play has changed it.

    `box` has whatever refs have counted, by element or as "drachma". `redone` are the undone entries given again.
    `self_seated` are the seats that were taken by pass, and `turnovers` counts the times that each has changed hands.
    `places_lost` says how a character lost their seat or turn, until they next sit or queue.
    `neutral_signs` has the sign that a Wonder had when it stopped being neutral.
    """

    printed: Board = Board()
    board: Board = Board()
    house_rules: HouseRules = HouseRules()
    attunements: dict[str, str] = {}
    times_paid: dict[str, int] = {}
    streak: int = 0
    characters: dict[str, Character] = {}
    boosts: tuple[Boost, ...] = ()
    chains: frozenset[frozenset[str]] = frozenset()
    claims: dict[str, str] = {}
    wheel_started: bool = False
    seated: dict[int, str] = {}
    self_seated: frozenset[int] = frozenset()
    turnovers: dict[int, int] = {}
    queue: tuple[str, ...] = ()
    places_lost: dict[str, HowLost] = {}
    passes: PassRegister = PassRegister()
    stakes: dict[int, Stake] = {}
    recent_moves: tuple[Move, ...] = ()
    marvel: WonderEffect | None = None
    cards: tuple[Card, ...] = ()
    paused: bool = False
    notes: tuple[Note, ...] = ()
    box: dict[str, Holding] = {}
    debts: tuple[Transfer, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    redone: frozenset[int] = frozenset()
    neutral_signs: dict[str, str] = {}

    @property
    def character_names(self) -> Names:
        """Everyone with skills, and everyone on the roster."""
        return _character_names((*self.board.roster, *self.characters), self.board.roster_aliases)

    def character(self, name: str) -> Character:
        return self.characters.get(name, Character())

    def everyone(self) -> list[str]:
        return list({**self.board.roster, **self.characters})

    def knows(self, name: str) -> bool:
        """An undo can take away a character who is still in a seat or in the queue."""
        return name in self.characters or name in self.board.roster

    def sitters(self) -> dict[int, str]:
        return {seat: name for seat, name in self.seated.items() if self.knows(name)}

    def seat_of(self, name: str) -> int | None:
        return next((seat for seat, sitter in self.seated.items() if sitter == name), None)

    def waiting(self) -> tuple[str, ...]:
        """The queue. As many as there are free seats have been called, and may take any of those."""
        return () if self.wheel_started else tuple(filter(self.knows, self.queue))

    def free_seats(self, other_games_seats: Container[int]) -> tuple[int, ...]:
        in_use, sitters = SEATS[: 0 if self.wheel_started else self.house_rules.seats_in_use], self.sitters()
        return tuple(seat for seat in in_use if seat not in sitters and seat not in other_games_seats)

    def debt(self, name: str | None) -> Transfer:
        """What is owed to a character or, where it is negative, by them."""
        return next((debt for debt in self.debts if debt.character == name), Transfer(name))

    def concepts_of(self, name: str) -> tuple[str, ...]:
        return tuple(skill for skill in self.character(name).skills if skill in self.board.concepts)

    def price_of(self, city: str) -> int:
        """What it costs to attune this city now."""
        return self.house_rules.price_to_attune(attuned=city in self.attunements)

    def boost_level(self, city: str, by: str | None, now: float) -> int:
        return sum(
            boost.level
            for boost in self.boosts
            if boost.in_force(now) and boost.city in (None, city) and boost.character in (None, by)
        )

    def live_stakes(self) -> dict[int, Stake]:
        """The stakes that can still be played. An undo may have taken away a stake's skill or city."""
        return {
            seat: stake
            for seat, stake in self.stakes.items()
            if stake.concept in self.concepts_of(stake.character)
            and (stake.city is None or stake.city in self.board.cities)
        }
