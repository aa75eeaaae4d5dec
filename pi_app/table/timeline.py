"""One game's entries, folded into its state."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any

import msgspec

from pi_app.games.interface import Actor, AnyGame, Command, Event, Position, Step, Undo
from pi_app.table.history import START, History
from pi_app.table.journal import DamagedJournal, Entry, Journal

ENTRIES_PER_CHECKPOINT = 100


@dataclass(frozen=True, slots=True)
class Undoable:
    """A stack of the entries that undo can still take back, latest on top."""

    seq: int
    earlier: Undoable | None


@dataclass(frozen=True, slots=True)
class Timeline:
    """A game as of a position. It links to an earlier checkpoint, so an undo refolds only a few entries."""

    state: Any
    position: Position = START
    undoable: Undoable | None = None
    checkpoint: Timeline | None = None
    since_checkpoint: int = 0

    def then(self, game: AnyGame, position: Position, events: Sequence[Event], *, undoable: bool) -> Timeline:
        base = self
        if self.checkpoint is None or self.since_checkpoint >= ENTRIES_PER_CHECKPOINT:
            base = replace(self, checkpoint=self, since_checkpoint=0)
        # An inserted command goes when the amendment that inserted it is undone.
        stacked = undoable and not position.inserted_by
        return Timeline(
            state=game.fold(self.state, events),
            position=position,
            undoable=Undoable(position.seq, self.undoable) if stacked else self.undoable,
            checkpoint=base.checkpoint,
            since_checkpoint=base.since_checkpoint + 1,
        )

    def checkpoint_before(self, position: Position) -> Timeline:
        timeline = self
        while timeline.position >= position and timeline.checkpoint is not None:
            timeline = timeline.checkpoint
        return timeline


class Replayer:
    """Reads one game's entries from the journal and folds them."""

    def __init__(self, game: AnyGame, journal: Journal) -> None:
        self.game = game
        self._journal = journal
        any_event = reduce(operator.or_, game.events)
        self._decoder = msgspec.json.Decoder(list[any_event])  # type: ignore[valid-type]

    @cached_property
    def _commands(self) -> msgspec.json.Decoder[Command | None]:
        return msgspec.json.Decoder(reduce(operator.or_, self.game.commands, Undo | None))

    def events(self, entry: Entry) -> Sequence[Event]:
        try:
            return self._decoder.decode(entry.events)
        except msgspec.DecodeError as error:
            cause = (
                f"Entry {entry.seq} of the journal cannot be read ({error}). A newer Wonder Table may have written it."
            )
            raise DamagedJournal(cause) from error

    def step(self, position: Position, entry: Entry) -> Step:
        return Step(
            position,
            msgspec.json.decode(entry.actor, type=Actor),
            entry.time,
            entry.wall,
            self._commands.decode(entry.command),
            self.events(entry),
            msgspec.json.decode(entry.outcome, type=self.game.outcome),
            bool(entry.undoable),
        )

    def opening(self) -> Timeline:
        events = self._decoder.decode(self._journal.opening(self.game.name) or "[]")
        return Timeline(self.game.fold(self.game.initial(), events))

    def catch_up(self, timeline: Timeline, history: History) -> Timeline:
        for position, entry in history.after(timeline.position, self.game.name):
            if entry.seq not in history.undone:
                timeline = timeline.then(self.game, position, self.events(entry), undoable=bool(entry.undoable))
        return timeline


@dataclass(frozen=True)
class GamePast:
    """A `Past`, as of entry `latest`. A preview takes no turn, so the journal may have grown since."""

    replayer: Replayer
    timeline: Timeline
    history: History
    latest: int

    def step(self, position: Position) -> Step | None:
        entry = self.history.at(position) if position.seq <= self.latest else None
        return self.replayer.step(position, entry) if entry and entry.game == self.replayer.game.name else None

    def is_undone(self, seq: int) -> bool:
        return seq in self.history.undone

    def times(self, seq: int) -> tuple[float, float | None]:
        entry = self.history.journal.entry(max(seq, 1))
        return entry.time, entry.wall

    def entered_after(self, seq: int) -> Iterator[Step]:
        for position, entry in self._in_force(Position(min(seq, self.latest))):
            if entry.seq > seq:
                step = self.replayer.step(position, entry)
                if entry.undoes is not None and entry.undoes <= seq:
                    taken_back = self.replayer.events(self.history.journal.entry(entry.undoes))
                    step = msgspec.structs.replace(step, events=taken_back)
                yield step

    def rewind(self, position: Position) -> tuple[Any, list[Step]]:
        checkpoint = self.timeline.checkpoint_before(position)
        state, steps = checkpoint.state, []
        for place, entry in self._in_force(checkpoint.position):
            if place < position:
                state = self.replayer.game.fold(state, self.replayer.events(entry))
            else:
                steps.append(self.replayer.step(place, entry))
        return state, steps

    def _in_force(self, after: Position) -> Iterator[tuple[Position, Entry]]:
        for position, entry in self.history.after(after, self.replayer.game.name):
            if entry.seq <= self.latest and entry.seq not in self.history.undone:
                yield position, entry
