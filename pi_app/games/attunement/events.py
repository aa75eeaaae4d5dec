"""All that can happen in the game. The journal stores these, so tags and fields are for good."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from pi_app.games.attunement.board import Board, Link, RosterEntry, Route, Status, Wonder
from pi_app.games.attunement.cards import Card, Transfer, net
from pi_app.games.attunement.house_rules import HouseRules
from pi_app.games.attunement.state import (
    Amendment,
    Boost,
    Character,
    Holding,
    HowLost,
    Move,
    Note,
    Stake,
    State,
    WonderEffect,
)
from pi_app.games.interface import Event

# More than a tent can make in the ten minutes over which overuse is counted.
MOVES_REMEMBERED = 200
# Scripts never dismiss their cards. Older ones can still be read in the history, and those that owe stay open.
CARDS_KEPT_OPEN = 30

K = TypeVar("K")
V = TypeVar("V")


def _changed(mapping: Mapping[K, V], changes: Mapping[K, V | None]) -> dict[K, V]:
    """A copy with `changes` made. None removes a key."""
    changed = dict(mapping)
    for key, value in changes.items():
        if value is None:
            changed.pop(key, None)
        else:
            changed[key] = value
    return changed


def _with_board(state: State, **changes: object) -> State:
    return replace(state, board=replace(state.board, **changes))


def _out_of_the_queue(state: State, name: str) -> State:
    queue = tuple(other for other in state.queue if other != name)
    return replace(state, queue=queue, places_lost=_changed(state.places_lost, {name: None}))


class MapEvent(Event, frozen=True):
    """A `physical` event is about the tent, such as a card or a seat. It stands when its command is judged again."""

    physical: ClassVar[bool] = False

    @abstractmethod
    def apply(self, state: State) -> State: ...


class BoardAdopted(MapEvent, frozen=True, tag="board_adopted"):
    """With `same_map`, the map on the table is the one that was there.

    `printed` is the board without the changes of play. If it is absent, that is `board` or, on the same map, as it was.
    """

    board: Board
    same_map: bool = False
    printed: Board | None = None

    def apply(self, state: State) -> State:
        printed = self.printed or (state.printed if self.same_map else self.board)
        return replace(state, printed=printed, board=self.board)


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
        was = state.board.wonders.get(self.name)
        if was and was.status is Status.NEUTRAL:
            sign = None if self.wonder.status is Status.NEUTRAL else was.sign
            state = replace(state, neutral_signs=_changed(state.neutral_signs, {self.name: sign}))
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


class CharacterSeated(MapEvent, frozen=True, omit_defaults=True, tag="character_seated"):
    physical = True
    seat: int
    character: str | None
    by_pass: bool = False

    def apply(self, state: State) -> State:
        seat, name = self.seat, self.character
        turned_over = state.seated.get(seat) != name
        return replace(
            _out_of_the_queue(state, name) if name else state,
            seated=_changed(state.seated, {seat: name}),
            self_seated=state.self_seated | {seat} if self.by_pass else state.self_seated - {seat},
            turnovers=state.turnovers | {seat: state.turnovers.get(seat, 0) + turned_over},
        )


class QueueJoined(MapEvent, frozen=True, tag="queue_joined"):
    """They stand just `before` another character or, with none, at the back."""

    physical = True
    character: str
    before: str | None

    def apply(self, state: State) -> State:
        queue = (state := _out_of_the_queue(state, self.character)).queue
        at = queue.index(self.before) if self.before in queue else len(queue)
        return replace(state, queue=(*queue[:at], self.character, *queue[at:]))


class QueueLeft(MapEvent, frozen=True, tag="queue_left"):
    physical = True
    character: str

    def apply(self, state: State) -> State:
        return _out_of_the_queue(state, self.character)


class PlaceLost(MapEvent, frozen=True, tag="place_lost"):
    physical = True
    character: str
    how: HowLost

    def apply(self, state: State) -> State:
        return replace(state, places_lost=state.places_lost | {self.character: self.how})


class PassReplaced(MapEvent, frozen=True, tag="pass_replaced"):
    physical = True
    pass_id: str
    edition: int

    def apply(self, state: State) -> State:
        editions = state.passes.editions | {self.pass_id: self.edition}
        return replace(state, passes=replace(state.passes, editions=editions))


class RetirementSet(MapEvent, frozen=True, tag="retirement_set"):
    physical = True
    pass_id: str
    retired: bool

    def apply(self, state: State) -> State:
        retired = state.passes.retired - {self.pass_id} | ({self.pass_id} if self.retired else set())
        return replace(state, passes=replace(state.passes, retired=retired))


class StakeSet(MapEvent, frozen=True, tag="stake_set"):
    physical = True
    seat: int
    stake: Stake | None

    def apply(self, state: State) -> State:
        return replace(state, stakes=_changed(state.stakes, {self.seat: self.stake}))


class CardRaised(MapEvent, frozen=True, tag="card_raised"):
    physical = True
    card: Card

    def apply(self, state: State) -> State:
        cards = (*state.cards, self.card)
        # The only card that can fall off is the one that this pushes out of the newest.
        if len(cards) > CARDS_KEPT_OPEN and not cards[-CARDS_KEPT_OPEN - 1].owes:
            cards = cards[: -CARDS_KEPT_OPEN - 1] + cards[-CARDS_KEPT_OPEN:]
        return replace(state, cards=cards)


class CardsDismissed(MapEvent, frozen=True, tag="cards_dismissed"):
    physical = True
    cards: tuple[int, ...]

    def apply(self, state: State) -> State:
        return replace(state, cards=tuple(card for card in state.cards if card.seq not in self.cards))


class CardTaken(MapEvent, frozen=True, tag="card_taken"):
    physical = True
    card: int
    ref: str | None

    def apply(self, state: State) -> State:
        cards = tuple(replace(card, ref=self.ref) if card.seq == self.card else card for card in state.cards)
        return replace(state, cards=cards)


class PauseSet(MapEvent, frozen=True, tag="pause_set"):
    physical = True
    paused: bool

    def apply(self, state: State) -> State:
        return replace(state, paused=self.paused)


class NoteAdded(MapEvent, frozen=True, tag="note_added"):
    physical = True
    note: Note

    def apply(self, state: State) -> State:
        return replace(state, notes=(*state.notes, self.note))


class NoteRemoved(MapEvent, frozen=True, tag="note_removed"):
    physical = True
    note: int

    def apply(self, state: State) -> State:
        return replace(state, notes=tuple(note for note in state.notes if note.seq != self.note))


class CharacterRenamed(MapEvent, frozen=True, tag="character_renamed"):
    """All that `old` holds passes to `new`. Where there is room for only one, `new` keeps its own."""

    old: str
    new: str
    merged: bool = False

    def apply(self, state: State) -> State:
        named = self._named
        boosted = any(boost.character == self.new for boost in state.boosts)
        boosts = (boost for boost in state.boosts if not (boosted and boost.character == self.old))
        seated = {seat: named(name) for seat, name in state.seated.items()}
        queue = dict.fromkeys(map(named, state.queue))
        return replace(
            _with_board(state, roster=self._roster(state.board)) if self.old in state.board.roster else state,
            characters=self._rekeyed(state.characters),
            boosts=tuple(replace(boost, character=named(boost.character)) for boost in boosts),
            claims={city: named(by) for city, by in state.claims.items()},
            seated=seated,
            queue=tuple(name for name in queue if name not in seated.values()),
            places_lost=_changed(state.places_lost, {self.old: None}),
            passes=state.passes.renamed(self.old, self.new, merged=self.merged),
            stakes={seat: replace(stake, character=named(stake.character)) for seat, stake in state.stakes.items()},
            recent_moves=tuple(replace(move, by=named(move.by)) for move in state.recent_moves),
            notes=tuple(replace(note, character=named(note.character)) for note in state.notes),
            debts=net(replace(debt, character=named(debt.character)) for debt in state.debts),
        )

    def _roster(self, board: Board) -> dict[str, RosterEntry]:
        old, roster = board.roster[self.old], self._rekeyed(board.roster)
        formerly = dict.fromkeys((*roster[self.new].formerly, *old.formerly, old.with_id(self.old)))
        return roster | {self.new: replace(roster[self.new], formerly=tuple(formerly))}

    def _named(self, name: K) -> K | str:
        return self.new if name == self.old else name

    def _rekeyed(self, by_name: dict[str, V]) -> dict[str, V]:
        return {self._named(name): by_name.get(self._named(name), value) for name, value in by_name.items()}


class Adjusted(MapEvent, frozen=True, tag="adjusted"):
    """It is only for the ledger."""

    transfer: Transfer
    reason: str

    def apply(self, state: State) -> State:
        return state


class BoxCounted(MapEvent, frozen=True, tag="box_counted"):
    physical = True
    holdings: dict[str, Holding | None]

    def apply(self, state: State) -> State:
        return replace(state, box=_changed(state.box, self.holdings))


class BoxChanged(MapEvent, frozen=True, tag="box_changed"):
    """A positive number went into the box."""

    physical = True
    amounts: dict[str, int]

    def apply(self, state: State) -> State:
        box = {what: replace(each, left=each.left + self.amounts.get(what, 0)) for what, each in state.box.items()}
        return replace(state, box=box)


class DebtChanged(MapEvent, frozen=True, tag="debt_changed"):
    physical = True
    by: Transfer

    def apply(self, state: State) -> State:
        return replace(state, debts=net([*state.debts, self.by]))


class Amended(MapEvent, frozen=True, tag="amended"):
    physical = True
    amendment: Amendment

    def apply(self, state: State) -> State:
        return replace(state, amendments=(*state.amendments, self.amendment))


class Redone(MapEvent, frozen=True, tag="redone"):
    physical = True
    seq: int

    def apply(self, state: State) -> State:
        return replace(state, redone=state.redone | {self.seq})
