"""The play that is still in force, read from the journal once and kept in step with it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import cast

from msgspec import Struct

from pi_app.games.attunement.cards import Transfer, Verdict, by_element
from pi_app.games.attunement.commands import Adjust, Amend, Attune
from pi_app.games.attunement.events import Adjusted, CitiesSet, MoveMade, StreakSet
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.ledger import Ledger, LedgerLine
from pi_app.games.attunement.state import Move
from pi_app.games.interface import Position, Result, Step
from pi_app.table.follower import Follower
from pi_app.table.journal import Entry
from pi_app.table.table import Snapshot, Table


class PlayedMove(Struct, frozen=True):
    """A move, and the streak that it left. Release 0.1.0 did not record the faults of moves made on paper."""

    move: Move
    streak: int
    faults: tuple[str, ...]
    wall: float | None


class PlayedCommand(Struct, frozen=True):
    """A command in force. `streaks` is each value that it gave the streak, and `kind` is its `do`.

    `settle` is what an amendment had the ref hand over.
    """

    seq: int
    at: float
    wall: float | None
    ref: str | None
    kind: str
    summary: str
    reason: str
    played: tuple[PlayedMove, ...]
    streaks: tuple[int, ...]
    cities: dict[str, str | None]
    settle: tuple[Transfer, ...]


class Totals(Struct, frozen=True):
    """`drachma` and `paid` are net of adjustments."""

    moves: int
    failures: int
    drachma: int
    paid: dict[str, int]
    longest_streak: int


class PlayRecord(Struct, frozen=True):
    """The play as of one snapshot. `characters` has the lines of every character's ledger."""

    snapshot: Snapshot
    lines: tuple[PlayedCommand, ...]
    totals: Totals
    characters: list[LedgerLine]

    def played(self) -> Iterator[PlayedMove]:
        return (played for line in self.lines for played in line.played)


class PlayRecorder(Follower):
    """Undo takes back only the latest command in force, so the lines and their running totals are stacks."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, GAME)

    def snapshot(self) -> PlayRecord:
        with self._caught_up() as snapshot:
            return PlayRecord(snapshot, tuple(self._lines), self._totals[-1], self._characters.lines())

    def _reset(self) -> None:
        self._lines: list[PlayedCommand] = []
        self._totals = [Totals(0, 0, 0, {}, 0)]
        self._characters = Ledger({})

    def _read(self, entry: Entry) -> None:
        if self._lines and entry.undoes == self._lines[-1].seq:
            self._characters.take_back(self._lines.pop().seq)
            self._totals.pop()
        elif entry.undoable:
            step = self._table.step_of(Position(entry.seq), entry)
            self._characters.add(step)
            self._lines.append(line := self._line(step))
            adjusted = (event.transfer for event in step.events if isinstance(event, Adjusted))
            self._totals.append(_totals_after(self._totals[-1], line, adjusted))

    def _line(self, step: Step) -> PlayedCommand:
        outcome, command = cast(Verdict, step.outcome), step.command
        streak = next((line.streaks[-1] for line in reversed(self._lines) if line.streaks), 0)
        played, streaks = [], []
        cities: dict[str, str | None] = {}
        for event in step.events:
            match event:
                case StreakSet():
                    streaks.append(streak := event.streak)
                case CitiesSet():
                    cities |= event.cities
                case MoveMade():
                    played.append(PlayedMove(event.move, streak, event.move.faults or outcome.faults, step.wall))
        # An attunement that was voided with its verdict kept still has its command, but no move.
        voided = isinstance(command, Attune) and not played
        stands = not voided and outcome.result is not Result.REFUSED
        return PlayedCommand(
            seq=step.seq,
            at=step.time,
            wall=step.wall,
            ref=step.actor.name,
            kind=str(command.__struct_config__.tag) if command and stands else "",
            summary="; ".join((outcome.summary, *(outcome.also_corrected or ()))),
            reason=command.reason if isinstance(command, Amend | Adjust) else "",
            played=tuple(played),
            streaks=tuple(streaks),
            cities=cities,
            settle=outcome.settle or (),
        )


def _totals_after(totals: Totals, line: PlayedCommand, adjusted: Iterable[Transfer]) -> Totals:
    moves = [played.move for played in line.played]
    transfers = [*adjusted, *(Transfer(move.by, -move.cost, by_element(move.payouts)) for move in moves)]
    paid = Counter(totals.paid)
    for transfer in transfers:
        paid.update(transfer.quintessence)
    return Totals(
        moves=totals.moves + len(moves),
        failures=totals.failures + sum(move.result is Result.FAILURE for move in moves),
        drachma=totals.drachma - sum(transfer.drachma for transfer in transfers),
        paid={element: amount for element, amount in paid.items() if amount},
        longest_streak=max((totals.longest_streak, *line.streaks)),
    )
