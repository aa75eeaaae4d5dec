"""Playing the game again from an edited command on, to see what it would have been."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from msgspec.structs import replace

from pi_app.games.attunement.cards import Transfer, Verdict, by_element
from pi_app.games.attunement.commands import Attune, Batch, OpenChannels
from pi_app.games.attunement.events import (
    Adjusted,
    Amended,
    CardRaised,
    CharacterSet,
    CitiesSet,
    MapEvent,
    MoveMade,
    StakeSet,
)
from pi_app.games.attunement.judging import BOOKKEEPING, PLAY, judge
from pi_app.games.attunement.ruling import Ruling
from pi_app.games.attunement.state import Amendment, Move, State
from pi_app.games.interface import Command, Occasion, Outcome, Position, Refusal, Result, Step

DROPPED = ". Dropped: "


def events_of(step: Step) -> Sequence[MapEvent]:
    return cast(Sequence[MapEvent], step.events)


def moves_of(step: Step) -> list[Move]:
    return [event.move for event in step.events if isinstance(event, MoveMade)]


def fold(state: State, events: Iterable[MapEvent]) -> State:
    for event in events:
        state = event.apply(state)
    return state


def draws_of(step: Step, state: State) -> dict[str, str]:
    """The concepts that a casting drew, by element. Those that came from the roster or the ref were not drawn."""
    command, concepts = step.command, state.board.concepts
    if not isinstance(command, OpenChannels) or command.concepts:
        return {}
    listed = state.board.roster.get(state.character_names.get(command.target) or "")
    if listed and listed.concepts and not command.ignore_roster:
        return {}
    given = (event.character.channelled or () for event in step.events if isinstance(event, CharacterSet))
    return {concepts[skill].element: skill for skills in given for skill in skills if skill in concepts}


def only_moves_a_sticker(amendment: Amendment) -> bool:
    """An attunement whose verdicts are kept stands as it was lived, and the map is put right at the amendment."""
    return amendment.verdicts_kept and all(isinstance(each, Attune | None) for each in (amendment.was, amendment.now))


def move_sticker(ruling: Ruling, amendment: Amendment) -> None:
    """The wrong concept comes off its city if it is still there, and the right one goes on."""
    city, concept = ruling.board.city_names.get, ruling.board.concept_names.get
    wrong, right = (
        (city(each.city), concept(each.concept)) if isinstance(each, Attune) else (None, None)
        for each in (amendment.was, amendment.now)
    )
    if wrong == right:
        return
    if wrong[0] and ruling.state.attunements.get(wrong[0]) == wrong[1]:
        ruling.make_bare([wrong[0]])
    if right[0] and right[1]:
        ruling.emit(CitiesSet({right[0]: right[1]}))


@dataclass
class Rejudging:
    """`edits` are being made now, on this `occasion`, and `earlier` are the amendments that were in force."""

    edits: Mapping[Position, Amendment]
    earlier: Sequence[Amendment]
    occasion: Occasion

    def __post_init__(self) -> None:
        self._keeping = any(edit.verdicts_kept for edit in self.edits.values())
        # Judging a command again ends any earlier amendments that had only moved its sticker.
        self._stickers: dict[Position, list[Amendment]] = {}
        for amendment in (*self.earlier, *self.edits.values()):
            if only_moves_a_sticker(amendment):
                self._stickers.setdefault(amendment.position, []).append(amendment)
            else:
                self._stickers.pop(amendment.position, None)

    def play(self, start: State, steps: Iterable[Step]) -> tuple[State, list[Step]]:
        """The game that results, and each step as it now stands. One that is unchanged is the same object."""
        state, lived, played = start, start, []
        for step in steps:
            played.append(now := self._again(state, lived, step))
            state = fold(state, events_of(now))
            lived = fold(lived, events_of(step)) if self._keeping else lived
        return state, played

    def _again(self, state: State, lived: State, step: Step) -> Step:
        if edit := self.edits.get(step.position):
            # A note or a seating that becomes a move must count as one in the ledgers and the history.
            if edit.now and type(edit.now) not in BOOKKEEPING:
                step = replace(step, undoable=True)
            if only_moves_a_sticker(edit):
                return self._restated(state, step, edit.now)
            return self._judged(state, step, edit.now)
        if all(only_moves_a_sticker(edit) for edit in self.edits.values()):
            return step
        if amendments := [event.amendment for event in step.events if isinstance(event, Amended)]:
            return self._after_amendment(state, step, amendments)
        stickers = self._stickers.get(step.position)
        if self._keeping and (stickers or moves_of(step)):
            return _as_lived(state, lived, step)
        if type(step.command) not in PLAY and not stickers:
            return step
        try:
            again = self._judged(state, step, step.command)
            return self._restated(state, again, stickers[-1].now) if stickers else again
        except Refusal as refusal:
            summary = f"{step.outcome.summary.partition(DROPPED)[0]}{DROPPED}{refusal.error}"
            return _revised(
                step, step.command, (), Verdict(result=Result.REFUSED, summary=summary, streak=state.streak)
            )

    def _judged(self, state: State, step: Step, command: Command | None) -> Step:
        if command is None:
            verdict = Verdict(summary=f"Voided: {step.outcome.summary}", streak=state.streak)
            return _revised(step, None, (), verdict)
        drawn = draws_of(step, state)
        named = {event.name for event in step.events if isinstance(event, CharacterSet)}
        decision = judge(state, _at_any_price(command), self._occasion_of(step), drawn, named)
        verdict = replace(cast(Verdict, decision.outcome), card=None, notices=())
        return _revised(step, command, cast(Sequence[MapEvent], decision.events), verdict)

    def _restated(self, state: State, step: Step, right: Command | None) -> Step:
        """The step as it was lived, but recording the right move and its cost, with the verdict and payouts it had."""
        events = [event for event in events_of(step) if not isinstance(event, MoveMade | Adjusted)]
        lived = next(iter(moves_of(step)), None)
        verdict = replace(cast(Verdict, step.outcome), card=None)
        if right is None:
            paid = [Transfer(lived.by, 0, by_element(lived.payouts))] if lived and lived.payouts else []
            events += [Adjusted(transfer, "paid for a move that was voided") for transfer in paid]
            verdict = replace(verdict, summary=f"Voided: {verdict.summary}", cost=0)
        else:
            judged = self._judged(state, step, replace(cast(Attune, right), prepaid=False))
            [move] = moves_of(judged)
            kept = lived or replace(move, payouts=(), why=())
            events.append(
                MoveMade(replace(kept, by=move.by, cost=move.cost, cities=move.cities, concepts=move.concepts))
            )
            verdict = replace(verdict, summary=judged.outcome.summary, cost=move.cost, result=kept.result)
        return replace(step, events=events, outcome=verdict)

    def _after_amendment(self, state: State, step: Step, amendments: list[Amendment]) -> Step:
        """An earlier amendment's edits are already in the steps. Only what it did to the map itself is done again."""
        ruling = Ruling(state, self._occasion_of(step))
        for amendment in amendments:
            if amendment in self._stickers.get(amendment.position, ()):
                move_sticker(ruling, amendment)
        ruling.repair()
        return _revised(step, step.command, ruling.events, step.outcome)

    def _occasion_of(self, step: Step) -> Occasion:
        return Occasion(step.actor, step.time, step.seq, self.occasion.rng)


def verdict_of(step: Step) -> tuple[object, ...]:
    """All of an outcome that a player or a ref would notice. Only a move's streak is its own."""
    verdict, moves = cast(Verdict, step.outcome), moves_of(step)
    judged = verdict.result, verdict.cost, verdict.faults, verdict.cleared, verdict.payouts, verdict.consequences
    return *judged, [move.result for move in moves], verdict.streak if verdict.result is Result.FAILURE else None


def _revised(step: Step, command: Command | None, judged: Sequence[MapEvent], outcome: Outcome) -> Step:
    """Cards, seats and the box stay as they were lived. A command that is only about those has its own."""
    about_play = type(command or step.command) in PLAY or any(isinstance(each, Amended) for each in step.events)
    if about_play:
        stood = [event for event in events_of(step) if event.physical]
        fresh = [each for each in judged if not each.physical or (isinstance(each, StakeSet) and each not in stood)]
    else:
        stood = [event for event in events_of(step) if isinstance(event, CardRaised)]
        fresh = [event for event in judged if not isinstance(event, CardRaised)]
    revised = replace(step, command=command, events=[*fresh, *stood], outcome=outcome)
    same = command == step.command and fresh == [event for event in step.events if event not in stood]
    return step if same and verdict_of(revised) == verdict_of(step) else revised


def _as_lived(state: State, lived: State, step: Step) -> Step:
    """A move that keeps its verdict. What it did to its mover is done again to the mover as they now are."""
    events: list[MapEvent] = []
    for event in events_of(step):
        again = event
        if isinstance(event, CharacterSet):
            was, then, now = lived.character(event.name), event.character, state.character(event.name)
            character = replace(
                now,
                credit=max(0, now.credit + then.credit - was.credit),
                rests_until=now.rests_until if then.rests_until == was.rests_until else then.rests_until,
                built_road=now.built_road or (then.built_road and not was.built_road),
            )
            again = CharacterSet(event.name, character)
        events.append(again)
        state, lived = again.apply(state), event.apply(lived)
    return step if events == list(step.events) else replace(step, events=events)


def _at_any_price(command: Command) -> Command:
    """`price` guards against a stale page. A move that would have cost more or less is settled, not dropped."""
    if isinstance(command, Batch):
        return replace(command, moves=tuple(map(_at_any_price, command.moves)))
    return replace(command, price=None) if isinstance(command, Attune) else command
