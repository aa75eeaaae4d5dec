"""One game's entries, folded into its state."""

from __future__ import annotations

import operator
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import msgspec

from pi_app.base.errors import Problem
from pi_app.games.interface import AnyGame, Event
from pi_app.table.journal import Entry, Journal

ENTRIES_PER_CHECKPOINT = 100


@dataclass(frozen=True, slots=True)
class Undoable:
    """A stack of the entries that undo can still take back, latest on top."""

    seq: int
    earlier: Undoable | None


@dataclass(frozen=True, slots=True)
class Timeline:
    """A game as of entry `seq`. It links to an earlier checkpoint, so an undo refolds only a few entries."""

    state: Any
    seq: int = 0
    undoable: Undoable | None = None
    checkpoint: Timeline | None = None
    since_checkpoint: int = 0

    def then(self, game: AnyGame, seq: int, events: Sequence[Event], *, undoable: bool) -> Timeline:
        base = self
        if self.checkpoint is None or self.since_checkpoint >= ENTRIES_PER_CHECKPOINT:
            base = replace(self, checkpoint=self, since_checkpoint=0)
        return Timeline(
            state=game.fold(self.state, events),
            seq=seq,
            undoable=Undoable(seq, self.undoable) if undoable else self.undoable,
            checkpoint=base.checkpoint,
            since_checkpoint=base.since_checkpoint + 1,
        )


class Replayer:
    """Reads one game's events from the journal and folds them."""

    def __init__(self, game: AnyGame, journal: Journal) -> None:
        self._game = game
        self._journal = journal
        any_event = reduce(operator.or_, game.events)
        self._decoder = msgspec.json.Decoder(list[any_event])  # type: ignore[valid-type]

    def events(self, entry: Entry) -> Sequence[Event]:
        try:
            return self._decoder.decode(entry.events)
        except msgspec.DecodeError as error:
            raise Problem(
                f"Entry {entry.seq} of the journal cannot be read ({error}). It was left untouched: "
                "upgrade Wonder Table if a newer one wrote it, or restore a backup."
            ) from error

    def opening(self) -> Timeline:
        events = self._decoder.decode(self._journal.opening(self._game.name) or "[]")
        return Timeline(self._game.fold(self._game.initial(), events))

    def catch_up(self, timeline: Timeline, undone: Container[int]) -> Timeline:
        for entry in self._journal.after(timeline.seq, self._game.name):
            if entry.seq not in undone:
                timeline = timeline.then(self._game, entry.seq, self.events(entry), undoable=bool(entry.undoable))
        return timeline

    def without(self, timeline: Timeline, target: int, undone: frozenset[int]) -> Timeline:
        while timeline.seq >= target and timeline.checkpoint is not None:
            timeline = timeline.checkpoint
        return self.catch_up(timeline, undone | {target})
