"""A ruling in the making: rules add events to it, and it works out the verdict and the card."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from pi_app.games.attunement import laws
from pi_app.games.attunement.board import Board
from pi_app.games.attunement.cards import Card, Effect, Listener, Notice, NoticeKind, Payout, Transfer, Verdict
from pi_app.games.attunement.events import CardRaised, CharacterSet, CitiesSet, MapEvent, StakeSet
from pi_app.games.attunement.house_rules import MASS_CLEARING, Consequence, HouseRules
from pi_app.games.attunement.laws import Fault
from pi_app.games.attunement.state import State
from pi_app.games.interface import Decision, Occasion, Refusal, Result


class Ruling:
    """`state` is the game as it stands after the events so far, and `before` is how it began.

    A command that is judged again keeps what it has `drawn`, which is a concept by element, and the characters
    that it `named`, even if another name now looks like theirs.
    """

    def __init__(
        self,
        state: State,
        occasion: Occasion,
        *,
        quiet: bool = False,
        drawn: Mapping[str, str] | None = None,
        named: Container[str] = (),
    ) -> None:
        self.before = self.state = state
        self.occasion = occasion
        self.quiet = quiet
        self.drawn = drawn or {}
        self.named = named
        self.events: list[MapEvent] = []
        self.summary = ""
        self.result = Result.DONE
        self.by: str | None = None
        self.cost = 0
        self.take = 0
        self.refund = 0
        self.faults: tuple[Fault, ...] = ()
        self.consequences: tuple[Consequence, ...] = ()
        self.failed_targets: set[str] = set()
        # Cities that may have been given a sticker, though the game never had them attuned.
        self.stickered: set[str] = set()
        self.payouts: list[Payout] = []
        self.effects: list[Effect] = []
        self.reminders: list[str] = []
        self.notices: list[Notice] = []
        self.why: list[str] = []
        # `hand_out` and `settle` are for the ref to do now. `exchanged` has already changed hands, and `owed` cannot.
        self.hand_out: list[Payout] = []
        self.settle: tuple[Transfer, ...] = ()
        self.exchanged: list[Transfer] = []
        self.owed: list[Transfer] = []
        # The fields of the verdict that only some commands have.
        self.details: dict[str, Any] = {}

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def house_rules(self) -> HouseRules:
        return self.state.house_rules

    @property
    def now(self) -> float:
        return self.occasion.now

    def emit(self, event: MapEvent) -> None:
        self.events.append(event)
        self.state = event.apply(self.state)

    def require_open_map(self) -> None:
        if self.state.wheel_started:
            raise Refusal("wheel_started", "The Wheel of Fire has started, so the map is closed.")

    def change_character(self, name: str, **changes: object) -> None:
        self.emit(CharacterSet(name, replace(self.state.character(name), **changes)))

    def withdraw_stakes(self, seats: Iterable[int]) -> None:
        for seat in [seat for seat in seats if seat in self.state.stakes]:
            self.emit(StakeSet(seat, None))

    def feel(self, listener: Listener, sensations: Iterable[str]) -> None:
        self.effects += [Effect(listener, str(sensation)) for sensation in sensations]

    def pay(self, payout: Payout) -> None:
        self.payouts.append(payout)
        self.hand_out.append(payout)

    def tell_gameops(self, kind: NoticeKind, text: str) -> None:
        self.notices.append(Notice(kind, text))

    def make_bare(self, cities: Iterable[str]) -> None:
        if attuned := sorted(city for city in cities if city in self.state.attunements):
            self.emit(CitiesSet(dict.fromkeys(attuned)))

    def repair(self) -> tuple[Fault, ...]:
        """End any bad state, and return the faults that were found."""
        fall = self.house_rules.stranded_cities_fall
        repair = laws.repair(self.board, self.state.attunements, stranded_cities_fall=fall)
        self.make_bare(repair.cleared)
        return repair.faults

    def repair_before_the_tent(self) -> None:
        """A repair that is nobody's failure is felt by everyone."""
        self.feel("tent", self.repair())

    def decision(self, *, undoable: bool = True) -> Decision:
        cleared = stickers_to_peel(self.before, self.state, self.failed_targets)
        if len(cleared) > MASS_CLEARING and not self.quiet:
            self.tell_gameops(NoticeKind.MASS_CLEARING, f"{len(cleared)} cities were cleared at once.")
        verdict = Verdict(
            result=self.result,
            summary=self.summary,
            streak=self.state.streak,
            cost=self.cost,
            faults=self.faults,
            cleared=cleared,
            payouts=tuple(sorted(self.payouts, key=lambda payout: payout.city or "")),
            consequences=self.consequences,
            notices=tuple(self.notices),
            **self.details,
        )
        card = self._card(verdict)
        if card is None:
            return Decision(self.events, verdict, undoable)
        return Decision([*self.events, CardRaised(card)], replace(verdict, card=card), undoable)

    def _card(self, verdict: Verdict) -> Card | None:
        """A card, unless the ref has nothing to do."""
        blank = Card(self.occasion.seq, self.result, self.summary, self.by, ref=self.occasion.actor.name)
        card = replace(
            blank,
            take=self.take,
            refund=self.refund,
            hand_out=tuple(self.hand_out),
            read=tuple(self.effects),
            place=stickers_to_place(self.before, self.state),
            peel=tuple(sorted({*verdict.cleared, *(self.stickered - self.state.attunements.keys())})),
            faults=verdict.faults,
            consequences=verdict.consequences,
            reminders=tuple(self.reminders),
            notices=verdict.notices,
            settle=self.settle,
            owed=tuple(self.owed),
            why=tuple(self.why),
        )
        return None if card == blank else card


def stickers_to_place(was: State, now: State) -> dict[str, str]:
    return dict(sorted(now.attunements.items() - _stickers(was, now.board).items()))


def stickers_to_peel(was: State, now: State, failed_targets: Iterable[str] = ()) -> tuple[str, ...]:
    return tuple(sorted({*_stickers(was, now.board), *failed_targets} - now.attunements.keys()))


def _stickers(was: State, board: Board) -> dict[str, str]:
    """Earlier attunements as `board` spells them, since a new board may spell a city another way."""
    if board.cities is was.board.cities:
        return was.attunements
    return {board.city_names.get(city) or city: concept for city, concept in was.attunements.items()}
