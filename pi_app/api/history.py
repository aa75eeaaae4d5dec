"""A game's history as people look through it: filtered, newest first, and marked with what became of each entry."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Literal, Self, cast

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType

from pi_app.api.search import Terms, entered_by, terms_of
from pi_app.games.attunement.cards import Verdict
from pi_app.games.attunement.events import CharacterRenamed
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import Amendment
from pi_app.games.interface import Actor, Command, Position
from pi_app.games.names import name_key
from pi_app.table.journal import Entry
from pi_app.table.table import Snapshot, Table

PAGE = 50
RENAMED = f'"{CharacterRenamed.__struct_config__.tag}"'


class EntryView(Struct, frozen=True):
    """A journal entry as the API gives it."""

    seq: int
    game: str
    id: str
    time: float
    wall: float | None
    actor: Raw
    command: Raw
    outcome: Raw
    undoes: int | None

    @classmethod
    def of(cls, entry: Entry, **more: Any) -> Self:
        actor, command, outcome = map(Raw, (entry.actor, entry.command, entry.outcome))
        return cls(
            entry.seq, entry.game, entry.id, entry.time, entry.wall, actor, command, outcome, entry.undoes, **more
        )


class HistoryMark(Struct, frozen=True, omit_defaults=True):
    """What entry `seq` did to an earlier one. `was` and `now` are its verdicts in words, where those changed."""

    mark: Literal["undone", "inserted", "amended", "voided", "restored", "rejudged", "dropped"]
    seq: int
    by: str
    wall: float | None
    reason: str = ""
    was: str = ""
    now: str = ""
    verdicts_kept: bool = False


class Standing(Struct, frozen=True):
    """An entry as amendments have left it. One that was voided has no `command`."""

    command: Command | None
    outcome: Raw


class HistoryRow(EntryView, frozen=True, omit_defaults=True):
    """`command` and `outcome` are as they were entered, and `now` is given where amendments have changed them.

    To insert a command before this one, put it after `follows`. An amendment `amends` the entries with those seqs.
    """

    undone: bool
    by: str
    follows: int
    marks: list[HistoryMark]
    now: Standing | UnsetType = UNSET
    inserted: bool = False
    redone: bool = False
    amends: tuple[int, ...] = ()


@dataclass(frozen=True)
class Query:
    """Names and words are as `name_key` gives them, and times are seconds since 1970.

    With `inserted`, a command that an amendment inserted is listed too, at its place in the order of play.
    """

    game: str
    before: int | None = None
    words: list[str] = field(default_factory=list)
    character: str = ""
    city: str = ""
    ref: str = ""
    kinds: frozenset[str] = frozenset()
    earliest: float | None = None
    latest: float | None = None
    inserted: bool = False


class HistorySearch:
    def __init__(self, table: Table) -> None:
        self._table = table
        # Stored entries never change, so each one's terms are worked out once, when a search first needs them.
        self._terms: dict[int, Terms] = {}
        self._revised_terms: dict[Entry, Terms] = {}
        self._amendment = cache(self._read_amendment)

    def page(self, query: Query) -> tuple[list[HistoryRow], int | None]:
        """The next rows and, if there are more, the `before` that gets them."""
        scan = _Scan(self._table, self._table.snapshot, query.game, {query.character})
        in_force = set(scan.revised.values())
        self._revised_terms = {entry: terms for entry, terms in self._revised_terms.copy().items() if entry in in_force}
        rows: list[HistoryRow] = []
        last = 0
        for position, entry in scan:
            wanted = (not query.before or position.seq < query.before) and (query.inserted or not position.inserted_by)
            if wanted and self._matches(query, scan, position, entry):
                # Commands that were inserted after one entry share its seq, so they stay on one page.
                if len(rows) >= PAGE and position.seq != last:
                    return rows, last
                rows.append(self._row(scan, position, entry))
                last = position.seq
        return rows, None

    def row(self, seq: int) -> HistoryRow | None:
        """The map game's command that goes by a seq. For an amendment that inserted one, it is that command."""
        scan = _Scan(self._table, self._table.snapshot, GAME.name, set())
        wanted = next((position for position in scan.revised if position.inserted_by == seq > 0), Position(seq))
        position, entry = next((placed for placed in scan if placed[0] <= wanted), (None, None))
        return self._row(scan, wanted, entry) if entry and position == wanted else None

    def _matches(self, query: Query, scan: _Scan, position: Position, entry: Entry) -> bool:
        """Seating, stakes and the like are listed only where words or a kind ask for them."""
        if not (query.words or query.kinds or entry.undoable or entry.undoes):
            return False
        if query.earliest is not None and (entry.wall is None or entry.wall < query.earliest):
            return False
        if query.latest is not None and (entry.wall is None or entry.wall > query.latest):
            return False
        if query.ref and name_key(_entered_by(entry)) != query.ref:
            return False
        if not (query.words or query.kinds or query.character or query.city):
            return True
        return any(
            all(map(terms.mentions, query.words))
            and (not query.kinds or not query.kinds.isdisjoint(terms.kinds))
            and (not query.character or not scan.names.isdisjoint(terms.characters))
            and (not query.city or query.city in terms.cities)
            for terms in self._versions(scan, position, entry)
        )

    def _versions(self, scan: _Scan, position: Position, entry: Entry) -> Iterator[Terms]:
        """An entry is found by what was entered and by what it has become."""
        if not position.inserted_by:
            if entry.seq not in self._terms:
                self._terms[entry.seq] = terms_of(self._table.step_of(position, entry))
            yield self._terms[entry.seq]
        if revised := scan.revised.get(position):
            known = self._revised_terms
            if revised not in known:
                known[revised] = terms_of(self._table.step_of(position, revised))
            yield known[revised]

    def _row(self, scan: _Scan, position: Position, entry: Entry) -> HistoryRow:
        edits, revised = scan.edits.get(position, []), scan.revised.get(position)
        marks = [self._edit_mark(edit) for edit in edits]
        now: Standing | UnsetType = UNSET
        if revised and (position.inserted_by or entry.seq not in scan.insertions):
            rejudged = (self._amendment(seq)[1] for seq in scan.snapshot.history.amendments)
            marks += [each[entry.seq] for each in rejudged if entry.seq in each]
        if revised and marks:
            command = edits[-1].now if edits else self._table.step_of(position, revised).command
            now = Standing(command, Raw(revised.outcome))
        if undo := scan.undos.get(entry.seq):
            marks.append(HistoryMark("undone", undo.seq, _entered_by(undo), undo.wall))
        follows = position.seq if position.inserted_by else position.seq - 1
        # After an amendment that inserted a command means after that command, which lies somewhere else.
        while follows in scan.insertions:
            follows -= 1
        return HistoryRow.of(
            entry,
            undone=entry.seq in scan.snapshot.undone,
            by=_entered_by(entry),
            follows=follows,
            marks=sorted(marks, key=lambda mark: mark.seq),
            now=now,
            inserted=bool(position.inserted_by),
            redone=entry.seq in scan.snapshot.state(GAME).redone,
            amends=() if position.inserted_by else scan.amended_by(entry.seq),
        )

    def _edit_mark(self, edit: Amendment) -> HistoryMark:
        made = msgspec.structs.replace(self._amendment(edit.seq)[0], verdicts_kept=edit.verdicts_kept)
        if edit.position.inserted_by == edit.seq:
            return msgspec.structs.replace(made, mark="inserted")
        if edit.was and edit.now:
            return made
        return msgspec.structs.replace(made, mark="restored" if edit.now else "voided")

    def _read_amendment(self, seq: int) -> tuple[HistoryMark, dict[int, HistoryMark]]:
        """Its own mark, and those of the later commands whose verdicts it changed, by their seqs."""
        entry = self._table.journal.entry(seq)
        verdict = cast(Verdict, self._table.outcome_of(entry))
        made = seq, _entered_by(entry), entry.wall, msgspec.json.decode(entry.command)["reason"]
        dropped = verdict.dropped or ()
        return HistoryMark("amended", *made), {
            each.seq: HistoryMark("dropped" if each.seq in dropped else "rejudged", *made, each.was, each.now)
            for each in verdict.changes or ()
        }


@dataclass
class _Scan:
    """One pass back through a game. What later entries did to an entry is known by the time that it is reached.

    `names` are those that one character had at the point reached, and `undos` are by the seq that they took back.
    """

    table: Table
    snapshot: Snapshot
    game: str
    names: set[str]
    undos: dict[int, Entry] = field(default_factory=dict)

    @property
    def revised(self) -> dict[Position, Entry]:
        return self.snapshot.history.revised if self.game == GAME.name else {}

    @cached_property
    def edits(self) -> dict[Position, list[Amendment]]:
        edits = defaultdict(list)
        for amendment in self.snapshot.state(GAME).amendments:
            edits[amendment.position].append(amendment)
        return edits

    @cached_property
    def insertions(self) -> set[int]:
        return {position.inserted_by for position in self.revised if position.inserted_by}

    def amended_by(self, seq: int) -> tuple[int, ...]:
        made = (each.position for each in self.snapshot.state(GAME).amendments if each.seq == seq)
        return tuple(position.inserted_by or position.seq for position in made)

    def __iter__(self) -> Iterator[tuple[Position, Entry]]:
        for position, entry in self.snapshot.history.before(self.snapshot.seq + 1, self.game):
            if entry.undoes:
                self.undos[entry.undoes] = entry
            yield position, entry
            standing = self.revised.get(position, entry)
            if RENAMED in standing.events and entry.seq not in self.snapshot.undone:
                self._follow_renames(standing)

    def _follow_renames(self, entry: Entry) -> None:
        for event in self.table.events_of(entry):
            if isinstance(event, CharacterRenamed):
                if name_key(event.new) in self.names:
                    self.names.add(name_key(event.old))
                else:
                    self.names.discard(name_key(event.old))


def _entered_by(entry: Entry) -> str:
    return entered_by(msgspec.json.decode(entry.actor, type=Actor))
