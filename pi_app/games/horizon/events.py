"""The events of an expedition. The journal stores them, so their tags and fields must never change."""

from __future__ import annotations

from typing import Any, TypeVar

from msgspec.structs import replace

from pi_app.games.horizon import dice
from pi_app.games.horizon.dice import Pool, RolledDie
from pi_app.games.horizon.roles import CharacterRole, Tag
from pi_app.games.horizon.state import (
    Character,
    Competency,
    Deed,
    Discovery,
    Expedition,
    Narration,
    RollOff,
    Statement,
    StatementStatus,
    Step,
    Turn,
    TurnKind,
)
from pi_app.games.interface import Event
from pi_app.games.story.state import PlayEvent, Tale, TaleEvent

T = TypeVar("T")


def _with_last(items: tuple[T, ...], last: T) -> tuple[T, ...]:
    return (*items[:-1], last)


def _with_character(expedition: Expedition, seat: int, **changes: object) -> Expedition:
    character = replace(expedition.characters[seat], **changes)
    return replace(expedition, characters=expedition.characters | {seat: character})


def _with_turn(expedition: Expedition, **changes: object) -> Expedition:
    return replace(expedition, turns=_with_last(expedition.turns, replace(expedition.turn, **changes)))


def _with_part(expedition: Expedition, seat: int, **changes: object) -> Expedition:
    parts = tuple(replace(part, **changes) if part.seat == seat else part for part in expedition.turn.parts)
    return _with_turn(expedition, parts=parts)


def _new_discovery(turn: Turn) -> Discovery:
    cites = tuple(dict.fromkeys(cited for part in turn.standing for cited in part.cites))
    return Discovery(turn.subject, turn.narration.seat, turn.venture is TurnKind.WAY_HOME, cites)


class HorizonEvent(PlayEvent[Expedition], frozen=True):
    pass


class PartyChanged(HorizonEvent, frozen=True, tag="party_changed"):
    seats: tuple[int, ...]

    def apply(self, expedition: Expedition) -> Expedition:
        return replace(expedition, party=self.seats)


class StepAwaited(HorizonEvent, frozen=True, tag="called"):
    """The game now waits for this seat to take this step."""

    step: Step
    seat: int

    def apply(self, expedition: Expedition) -> Expedition:
        return replace(expedition, step=self.step, up=self.seat)


class StatementWritten(HorizonEvent, frozen=True, tag="statement_written"):
    statement: Statement

    def apply(self, expedition: Expedition) -> Expedition:
        return replace(expedition, statements=(*expedition.statements, self.statement))


class StatementSettled(HorizonEvent, frozen=True, tag="statement_settled"):
    label: str
    standing: StatementStatus

    def apply(self, expedition: Expedition) -> Expedition:
        statements = tuple(
            replace(each, standing=self.standing) if each.label == self.label else each
            for each in expedition.statements
        )
        return replace(expedition, statements=statements)


class RolePicked(HorizonEvent, frozen=True, tag="role_picked"):
    seat: int
    role: CharacterRole
    name: str

    def apply(self, expedition: Expedition) -> Expedition:
        return replace(expedition, characters=expedition.characters | {self.seat: Character(self.role, self.name)})


class CompetencySuggested(HorizonEvent, frozen=True, tag="competency_suggested"):
    competency: Competency

    def apply(self, expedition: Expedition) -> Expedition:
        return replace(expedition, competencies=(*expedition.competencies, self.competency))


class CompetencyTaken(HorizonEvent, frozen=True, tag="competency_taken"):
    seat: int

    def apply(self, expedition: Expedition) -> Expedition:
        taken = replace(expedition.competencies[-1], holder=self.seat)
        return replace(expedition, competencies=_with_last(expedition.competencies, taken))


class Introduced(HorizonEvent, frozen=True, tag="introduced"):
    seat: int
    description: str

    def apply(self, expedition: Expedition) -> Expedition:
        return _with_character(expedition, self.seat, description=self.description)


class Stocked(HorizonEvent, frozen=True, tag="stocked"):
    supplies: Pool

    def apply(self, expedition: Expedition) -> Expedition:
        return replace(expedition, stocked=self.supplies, supplies=self.supplies)


class NarratorChosen(HorizonEvent, frozen=True, tag="narrator_chosen"):
    seat: int

    def apply(self, expedition: Expedition) -> Expedition:
        return replace(expedition, next_narrator=self.seat)


class TurnBegun(HorizonEvent, frozen=True, tag="turn_begun"):
    venture: TurnKind
    subject: str
    narration: Narration

    def apply(self, expedition: Expedition) -> Expedition:
        turn = Turn(len(expedition.turns) + 1, self.venture, self.subject, (self.narration,))
        return replace(expedition, turns=(*expedition.turns, turn))


class TurnDropped(HorizonEvent, frozen=True, tag="turn_dropped"):
    """The turn is removed, because its narrator was skipped before rolling."""

    def apply(self, expedition: Expedition) -> Expedition:
        return replace(expedition, turns=expedition.turns[:-1])


class Qualified(HorizonEvent, frozen=True, tag="qualified"):
    narration: Narration

    def apply(self, expedition: Expedition) -> Expedition:
        return _with_turn(expedition, parts=(*expedition.turn.parts, self.narration))


class Passed(HorizonEvent, frozen=True, tag="passed"):
    """A player passes. Any Qualification that they began and never rolled is dropped."""

    seat: int

    def apply(self, expedition: Expedition) -> Expedition:
        turn = expedition.turn
        parts = tuple(part for part in turn.parts if part.seat != self.seat)
        return _with_turn(expedition, parts=parts, passed=(*turn.passed, self.seat))


class RollEvent(PlayEvent[Expedition], frozen=True):
    seat: int
    roll: tuple[RolledDie, ...]

    def after_roll(self, expedition: Expedition) -> Expedition:
        _, lying = dice.match_undone(expedition.lying.get(self.seat, ()), (rolled.die for rolled in self.roll))
        expedition = replace(expedition, lying=expedition.lying | {self.seat: lying})
        return _with_character(expedition, self.seat, rolls_real_dice=all(rolled.entered for rolled in self.roll))


class Rolled(RollEvent, frozen=True, tag="rolled"):
    def apply(self, expedition: Expedition) -> Expedition:
        supplies = dice.without(expedition.supplies, dice.drawn(rolled.die for rolled in self.roll))
        roll = (*expedition.turn.part_of(self.seat).roll, *self.roll)
        return _with_part(replace(self.after_roll(expedition), supplies=supplies), self.seat, roll=roll)


class Judged(HorizonEvent, frozen=True, tag="judged"):
    seat: int
    accepted: bool

    def apply(self, expedition: Expedition) -> Expedition:
        return _with_part(expedition, self.seat, accepted=self.accepted)


class TurnResolved(HorizonEvent, frozen=True, tag="resolved"):
    """Each Supply die drawn this turn is `kept` by a player or `returned`."""

    succeeded: bool
    kept: dict[int, Pool]
    returned: Pool
    at: float

    def apply(self, expedition: Expedition) -> Expedition:
        for seat, kept in self.kept.items():
            expedition = _with_character(expedition, seat, pile=dice.pool(expedition.characters[seat].pile + kept))
        expedition = replace(expedition, supplies=dice.pool(expedition.supplies + self.returned))
        return _with_turn(expedition, succeeded=self.succeeded, resolved_at=self.at)


class DiscoveryRecorded(HorizonEvent, frozen=True, tag="recorded"):
    """A Discovery goes on these players' sheets, and now has these tags."""

    discovery: str
    tags: tuple[Tag, ...]
    seats: tuple[int, ...]
    underlined: bool

    def apply(self, expedition: Expedition) -> Expedition:
        for seat in self.seats:
            sheet = expedition.characters[seat].sheet | {self.discovery: self.underlined}
            expedition = _with_character(expedition, seat, sheet=sheet)
        found = expedition.chart.get(self.discovery) or _new_discovery(expedition.turn)
        details = (
            *found.details,
            *(part.label for part in expedition.turn.standing if part.label != found.label),
        )
        found = replace(found, tags=self.tags, details=details, exploited=self.underlined)
        return replace(expedition, chart=expedition.chart | {self.discovery: found})


class DeedDone(HorizonEvent, frozen=True, tag="deed_done"):
    deed: Deed

    def apply(self, expedition: Expedition) -> Expedition:
        return replace(expedition, deeds=(*expedition.deeds, self.deed))


class CameHome(HorizonEvent, frozen=True, tag="came_home"):
    seats: tuple[int, ...]

    def apply(self, expedition: Expedition) -> Expedition:
        return replace(expedition, last_home=expedition.last_home | dict.fromkeys(self.seats, expedition.turn.number))


class Tied(HorizonEvent, frozen=True, tag="tied"):
    seats: tuple[int, ...]

    def apply(self, expedition: Expedition) -> Expedition:
        return _with_turn(expedition, roll_offs=(*expedition.turn.roll_offs, RollOff(self.seats)))


class RolledOff(RollEvent, frozen=True, tag="rolled_off"):
    def apply(self, expedition: Expedition) -> Expedition:
        roll_offs = expedition.turn.roll_offs
        latest = replace(roll_offs[-1], rolls=roll_offs[-1].rolls | {self.seat: self.roll})
        return _with_turn(self.after_roll(expedition), roll_offs=_with_last(roll_offs, latest))


class UndoneRollsKept(TaleEvent, frozen=True, tag="left_lying"):
    """Recorded by an undo, and never itself undone. So it lists every undone roll, not only the new ones."""

    lying: dict[int, tuple[RolledDie, ...]]

    def change(self, tale: Tale[Any]) -> Tale[Any]:
        return replace(tale, play=replace(tale.play, lying=self.lying))


EVENTS: tuple[type[Event], ...] = (*HorizonEvent.__subclasses__(), *RollEvent.__subclasses__(), UndoneRollsKept)
