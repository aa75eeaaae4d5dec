"""What a player's own page is sent."""

from __future__ import annotations

import threading

from msgspec import Struct

from pi_app.api.ledger import LedgerFollower
from pi_app.games.attunement.character_view import CharacterView, character_view
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.ledger import LedgerLine
from pi_app.players.seating import QueueView, Seating
from pi_app.table.table import Snapshot, Table


class OwnDocument(Struct, frozen=True):
    character: CharacterView
    queue: QueueView


class OwnPages:
    """Two hundred phones may ask after each change, so the ledger is sorted by character only once for all of them."""

    def __init__(self, table: Table, ledgers: LedgerFollower, seating: Seating) -> None:
        self._table = table
        self._ledgers = ledgers
        self._seating = seating
        self._lock = threading.Lock()
        self._sorted_at: Snapshot | None = None
        self._lines: dict[str | None, list[LedgerLine]] = {}

    def document(self, name: str) -> OwnDocument:
        with self._lock:
            snapshot = self._table.snapshot
            if self._sorted_at is None or not _same_play(self._sorted_at, snapshot):
                snapshot, lines = self._ledgers.lines()
                self._sorted_at, self._lines = snapshot, {}
                for line in lines:
                    self._lines.setdefault(line.character, []).append(line)
            own = self._lines.get(name, [])
        return OwnDocument(character_view(snapshot.state(GAME), name, own), self._seating.queue())


def _same_play(one: Snapshot, other: Snapshot) -> bool:
    """Seats, stakes and cards change far more often than the play does, and are in nobody's ledger."""
    return one.history is other.history and one.timelines[GAME.name].undoable is other.timelines[GAME.name].undoable
