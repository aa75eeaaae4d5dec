"""The moves that have not been undone, with their totals, kept in step with the journal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import cast

from msgspec import Struct

from pi_app.games.attunement.cards import Verdict
from pi_app.games.attunement.events import CitiesSet, MoveMade, StreakSet
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import Move
from pi_app.games.interface import Result
from pi_app.table.follower import Follower
from pi_app.table.journal import Entry
from pi_app.table.table import Snapshot, Table


class PlayedMove(Struct, frozen=True):
    """A move, and the streak that it left. The faults of moves made on paper are not recorded."""

    move: Move
    streak: int
    faults: tuple[str, ...]
    wall: float | None


class LedgerLine(Struct, frozen=True):
    """A command that made a move, set the streak or changed the map.

    `streaks` is each value that it gave the streak.
    """

    seq: int
    at: float
    wall: float | None
    summary: str
    played: tuple[PlayedMove, ...]
    streaks: tuple[int, ...]
    cities: dict[str, str | None]


class Totals(Struct, frozen=True):
    moves: int
    failures: int
    drachma: int
    paid: dict[str, int]
    longest_streak: int


class LedgerSnapshot(Struct, frozen=True):
    """The ledger as of one snapshot."""

    snapshot: Snapshot
    lines: tuple[LedgerLine, ...]
    totals: Totals

    def played(self) -> Iterator[PlayedMove]:
        return (played for line in self.lines for played in line.played)


class Ledger(Follower):
    """Follows the journal. Undo takes back only the latest command, so the lines and running totals are stacks."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, GAME)

    def snapshot(self) -> LedgerSnapshot:
        with self._caught_up() as snapshot:
            return LedgerSnapshot(snapshot, tuple(self._lines), self._totals[-1])

    def _reset(self) -> None:
        self._lines: list[LedgerLine] = []
        self._totals = [Totals(0, 0, 0, {}, 0)]

    def _read(self, entry: Entry) -> None:
        if self._lines and entry.undoes == self._lines[-1].seq:
            self._lines.pop()
            self._totals.pop()
        elif entry.undoable and (line := self._line(entry)):
            self._lines.append(line)
            self._totals.append(_totals_after(self._totals[-1], line))

    def _line(self, entry: Entry) -> LedgerLine | None:
        outcome = cast(Verdict, self._table.outcome_of(entry))
        streak = next((line.streaks[-1] for line in reversed(self._lines) if line.streaks), 0)
        played, streaks = [], []
        cities: dict[str, str | None] = {}
        for event in self._table.events_of(entry):
            match event:
                case StreakSet():
                    streaks.append(streak := event.streak)
                case CitiesSet():
                    cities |= event.cities
                case MoveMade():
                    played.append(PlayedMove(event.move, streak, outcome.faults, entry.wall))
        if not (played or streaks or cities):
            return None
        return LedgerLine(entry.seq, entry.time, entry.wall, outcome.summary, tuple(played), tuple(streaks), cities)


def _totals_after(totals: Totals, line: LedgerLine) -> Totals:
    moves = [played.move for played in line.played]
    paid = Counter(totals.paid)
    for move in moves:
        for payout in move.payouts:
            paid[payout.element] += payout.amount
    return Totals(
        moves=totals.moves + len(moves),
        failures=totals.failures + sum(move.result is Result.FAILURE for move in moves),
        drachma=totals.drachma + sum(move.cost for move in moves),
        paid=dict(paid),
        longest_streak=max((totals.longest_streak, *line.streaks)),
    )
