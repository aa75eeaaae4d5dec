"""The characters' ledgers, kept in step with the journal for the refs, the players and the exports."""

from __future__ import annotations

from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.ledger import Ledger, LedgerLine
from pi_app.games.interface import Position
from pi_app.table.follower import Follower
from pi_app.table.journal import Entry
from pi_app.table.table import Snapshot, Table


class LedgerFollower(Follower):
    def __init__(self, table: Table) -> None:
        super().__init__(table, GAME)

    def lines(self) -> tuple[Snapshot, list[LedgerLine]]:
        """Everyone's lines in the order of play, and the snapshot that they add up to."""
        with self._caught_up() as snapshot:
            return snapshot, self._ledger.lines()

    def _reset(self) -> None:
        self._ledger = Ledger({})

    def _read(self, entry: Entry) -> None:
        if entry.undoes is not None:
            self._ledger.take_back(entry.undoes)
        elif entry.undoable:
            self._ledger.add(self._table.step_of(Position(entry.seq), entry))
