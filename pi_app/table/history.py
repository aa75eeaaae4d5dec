"""The journal as undos and amendments have left it. Neither changes a stored entry."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec
from msgspec import Struct

from pi_app.games.interface import Position
from pi_app.table.journal import Entry, Journal

START = Position(0)


class Revision(Struct, frozen=True):
    """An entry that stands at `position`, in place of whatever was there."""

    position: Position
    entry: Entry


@dataclass(frozen=True)
class History:
    """`amendments` has the revisions of each amendment that is in force, by its seq, oldest first."""

    journal: Journal
    undone: frozenset[int]
    amendments: Mapping[int, Sequence[Revision]]

    @classmethod
    def of(cls, journal: Journal) -> History:
        undone = frozenset(journal.undone())
        stored = {seq: text for seq, text in journal.revisions().items() if seq not in undone}
        return cls(
            journal, undone, {seq: msgspec.json.decode(text, type=list[Revision]) for seq, text in stored.items()}
        )

    @cached_property
    def revised(self) -> dict[Position, Entry]:
        return {each.position: each.entry for revisions in self.amendments.values() for each in revisions}

    def amended(self, seq: int, revisions: Sequence[Revision]) -> History:
        return replace(self, amendments={**self.amendments, seq: revisions})

    def without(self, seq: int) -> History:
        """With that entry undone."""
        history = replace(self, undone=self.undone | {seq})
        if seq not in self.amendments:
            return history
        return replace(history, amendments={other: each for other, each in self.amendments.items() if other != seq})

    def first_affected_by(self, seq: int) -> Position:
        """The earliest position at which the game would differ without that entry."""
        return min([Position(seq), *(revision.position for revision in self.amendments.get(seq, ()))])

    def at(self, position: Position) -> Entry | None:
        if position in self.revised or position.inserted_by:
            return self.revised.get(position)
        return next(iter(self.journal.between(position.seq - 1, position.seq)), None)

    def after(self, position: Position, game: str) -> Iterator[tuple[Position, Entry]]:
        """A game's later entries as amended, in the order of play. Those that were undone are among them."""
        revised = self.revised
        entered = (
            (place := Position(entry.seq), revised.get(place, entry))
            for entry in self.journal.after(position.seq, game)
        )
        inserted = [
            (place, revised[place])
            for place in sorted(revised)
            if place.inserted_by and place > position and revised[place].game == game
        ]
        return heapq.merge(entered, inserted, key=lambda placed: placed[0])

    def before(self, seq: int, game: str) -> Iterator[tuple[Position, Entry]]:
        """A game's earlier entries as they were entered, with the inserted ones in their places, latest first."""
        entered = ((Position(entry.seq), entry) for entry in self.journal.before(seq, game))
        first = {each.position: each.entry for seq in reversed(list(self.amendments)) for each in self.amendments[seq]}
        inserted = [
            (place, first[place])
            for place in sorted(first, reverse=True)
            if place.inserted_by and place.seq < seq and first[place].game == game
        ]
        return heapq.merge(entered, inserted, key=lambda placed: placed[0], reverse=True)
