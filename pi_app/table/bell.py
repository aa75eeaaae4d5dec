"""How devices and pages learn that something changed. Ringing never waits for a listener."""

from __future__ import annotations

import threading


class Bell:
    def __init__(self) -> None:
        self._rung = threading.Condition()
        self._count = 0

    @property
    def count(self) -> int:
        return self._count

    def ring(self) -> None:
        with self._rung:
            self._count += 1
            self._rung.notify_all()

    def wait(self, seen: int, timeout: float) -> int:
        with self._rung:
            self._rung.wait_for(lambda: self._count != seen, timeout)
            return self._count
