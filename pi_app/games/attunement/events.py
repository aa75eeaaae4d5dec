"""All that can happen in the game. The journal stores these, so tags and fields are for good."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from pi_app.games.attunement.board import Board, Link, Route, Wonder
from pi_app.games.attunement.cards import Card
from pi_app.games.attunement.house_rules import HouseRules
from pi_app.games.attunement.state import Boost, Character, Move, Stake, State, WonderEffect
from pi_app.games.interface import Event

# More than a tent can make in the ten minutes over which overuse is counted.
MOVES_REMEMBERED = 200
# Scripts never dismiss their cards. Older ones can still be read in the history.
CARDS_KEPT_OPEN = 30

K = TypeVar("K")
V = TypeVar("V")


def _changed(mapping: Mapping[K, V], changes: Mapping[K, V | None]) -> dict[K, V]:
    """A copy with `changes` made. None removes a key."""
    return {key: value for key, value in {**mapping, **changes}.items() if value is not None}


def _with_board(state: State, **changes: object) -> State:
    return replace(state, board=replace(state.board, **changes))


class MapEvent(Event, frozen=True):
    @abstractmethod
    def apply(self, state: State) -> State: ...


class BoardAdopted(MapEvent, frozen=True, tag="board_adopted"):
    """With `same_map`, only the lists were revised, and the map on the table is the one that was there."""

    board: Board
    same_map: bool = False

    def apply(self, state: State) -> State:
        return replace(state, printed=state.printed if self.same_map else self.board, board=self.board)


class CitiesSet(MapEvent, frozen=True, tag="cities_set"):
    cities: dict[str, str | None]

    def apply(self, state: State) -> State:
        return replace(state, attunements=_changed(state.attunements, self.cities))


class CountersSet(MapEvent, frozen=True, tag="counters_set"):
    times_paid: dict[str, int]

    def apply(self, state: State) -> State:
        return replace(state, times_paid=state.times_paid | self.times_paid)


class StreakSet(MapEvent, frozen=True, tag="streak_set"):
    streak: int

    def apply(self, state: State) -> State:
        return replace(state, streak=self.streak)


class MoveMade(MapEvent, frozen=True, tag="move_made"):
    move: Move

    def apply(self, state: State) -> State:
        chains = state.chains | {frozenset(self.move.cities)} if self.move.kind == "oscillate" else state.chains
        return replace(state, chains=chains, recent_moves=(*state.recent_moves, self.move)[-MOVES_REMEMBERED:])


class RouteChanged(MapEvent, frozen=True, tag="route_changed"):
    route: Route
    exists: bool

    def apply(self, state: State) -> State:
        routes = set(state.board.routes) - {self.route} | ({self.route} if self.exists else set())
        return _with_board(state, routes=tuple(sorted(routes)))


class ConceptsAllowed(MapEvent, frozen=True, tag="concepts_allowed"):
    magisterium: str
    concepts: tuple[str, ...]

    def apply(self, state: State) -> State:
        changed = replace(state.board.magisteria[self.magisterium], allows=self.concepts)
        return _with_board(state, magisteria=state.board.magisteria | {self.magisterium: changed})


class CityAnnexed(MapEvent, frozen=True, tag="city_annexed"):
    city: str
    magisterium: str | None

    def apply(self, state: State) -> State:
        changed = replace(state.board.cities[self.city], magisterium=self.magisterium)
        return _with_board(state, cities=state.board.cities | {self.city: changed})


class AvailabilitySet(MapEvent, frozen=True, tag="availability_set"):
    concept: str
    available: bool

    def apply(self, state: State) -> State:
        changed = replace(state.board.concepts[self.concept], available=self.available)
        return _with_board(state, concepts=state.board.concepts | {self.concept: changed})


class BoostSet(MapEvent, frozen=True, tag="boost_set"):
    boost: Boost

    def apply(self, state: State) -> State:
        scope = (self.boost.city, self.boost.character)
        others = tuple(boost for boost in state.boosts if (boost.city, boost.character) != scope)
        return replace(state, boosts=(*others, self.boost) if self.boost.level else others)


class HouseRulesSet(MapEvent, frozen=True, tag="house_rules_set"):
    house_rules: HouseRules

    def apply(self, state: State) -> State:
        return replace(state, house_rules=self.house_rules)


class CharacterSet(MapEvent, frozen=True, tag="character_set"):
    name: str
    character: Character

    def apply(self, state: State) -> State:
        return replace(state, characters=state.characters | {self.name: self.character})


class CityClaimed(MapEvent, frozen=True, tag="city_claimed"):
    city: str
    by: str

    def apply(self, state: State) -> State:
        return replace(state, claims=state.claims | {self.city: self.by})


class WonderSet(MapEvent, frozen=True, tag="wonder_set"):
    name: str
    wonder: Wonder

    def apply(self, state: State) -> State:
        return _with_board(state, wonders=state.board.wonders | {self.name: self.wonder})


class LinkChanged(MapEvent, frozen=True, tag="link_changed"):
    link: Link
    exists: bool

    def apply(self, state: State) -> State:
        links = set(state.board.links) - {self.link} | ({self.link} if self.exists else set())
        return _with_board(state, links=tuple(sorted(links)))


class WonderEffectStarted(MapEvent, frozen=True, tag="marvel_seen"):
    marvel: WonderEffect

    def apply(self, state: State) -> State:
        return replace(state, marvel=self.marvel)


class WheelStarted(MapEvent, frozen=True, tag="wheel_started"):
    def apply(self, state: State) -> State:
        return replace(state, wheel_started=True)


class CharacterSeated(MapEvent, frozen=True, tag="character_seated"):
    seat: int
    character: str | None

    def apply(self, state: State) -> State:
        return replace(state, seated=_changed(state.seated, {self.seat: self.character}))


class StakeSet(MapEvent, frozen=True, tag="stake_set"):
    seat: int
    stake: Stake | None

    def apply(self, state: State) -> State:
        return replace(state, stakes=_changed(state.stakes, {self.seat: self.stake}))


class CardRaised(MapEvent, frozen=True, tag="card_raised"):
    card: Card

    def apply(self, state: State) -> State:
        return replace(state, cards=(*state.cards, self.card)[-CARDS_KEPT_OPEN:])


class CardsDismissed(MapEvent, frozen=True, tag="cards_dismissed"):
    cards: tuple[int, ...]

    def apply(self, state: State) -> State:
        return replace(state, cards=tuple(card for card in state.cards if card.seq not in self.cards))
