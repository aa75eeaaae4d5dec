"""The one way to keep something up to date with the journal."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from pi_app.games.interface import AnyGame
from pi_app.table.journal import Entry
from pi_app.table.table import Snapshot, Table


class Follower(ABC):
    """Derives something from one game's entries, reading each once. It catches up when it is asked, on that thread."""

    def __init__(self, table: Table, game: AnyGame) -> None:
        self._table = table
        self._game = game
        self._lock = threading.RLock()
        self.rebuild()

    @abstractmethod
    def _reset(self) -> None:
        """Go back to knowing no entry."""

    @abstractmethod
    def _read(self, entry: Entry) -> None:
        """Take in the next entry."""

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
            if self._seq < snapshot.seq:
                for entry in self._table.journal.after(self._seq, self._game.name):
                    if entry.seq > snapshot.seq:
                        break
                    self._read(entry)
                    self._seq = entry.seq
                self._seq = snapshot.seq
            yield snapshot
