"""The one way to keep something up to date with the journal."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from pi_app.games.interface import AnyGame, Position
from pi_app.table.history import History
from pi_app.table.journal import Entry
from pi_app.table.table import Snapshot, Table


class Follower(ABC):
    """Derives something from one game's entries, reading each once. It catches up when it is asked, on that thread.

    It reads the game `as_amended`, and so starts again after each amendment, unless it is about what was entered.
    """

    as_amended: ClassVar[bool] = True

    def __init__(self, table: Table, game: AnyGame) -> None:
        self._table = table
        self._game = game
        self._lock = threading.RLock()
        self._amendments: list[int] = []
        self.rebuild()

    @abstractmethod
    def _reset(self) -> None:
        """Go back to knowing no entry."""

    @abstractmethod
    def _read(self, entry: Entry) -> None:
        """Take in the next entry, which may be an undo. As amended, one that is already undone is left out."""

    def rebuild(self) -> None:
        """Forget everything, so that the next catching up starts from the first entry."""
        with self._lock:
            self._seq = 0
            self._reset()

    @contextmanager
    def _caught_up(self) -> Iterator[Snapshot]:
        """Hold the follower exactly at this snapshot."""
        with self._lock:
            snapshot = self._table.snapshot
            history = snapshot.history if self.as_amended else History(self._table.journal, snapshot.undone, {})
            if self._amendments != list(history.amendments):
                self._amendments = list(history.amendments)
                self.rebuild()
            if self._seq < snapshot.seq:
                for position, entry in history.after(Position(self._seq), self._game.name):
                    if position.seq > snapshot.seq:
                        break
                    # An amendment may have put a command between an entry and its undo, so it is not read at all.
                    if not (self.as_amended and entry.seq in snapshot.undone):
                        self._read(entry)
                    self._seq = position.seq
                self._seq = snapshot.seq
            yield snapshot
