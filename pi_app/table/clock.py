"""Table time: seconds of play that never run backwards, on a computer with no clock battery."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

NTP_FLAG = Path("/run/systemd/timesync/synchronized")


def ntp_time() -> float | None:
    """The system's time, if NTP has vouched for it."""
    return time.time() if NTP_FLAG.exists() else None


class Dated(NamedTuple):
    """A table time, and the wall time that it was known to be."""

    time: float
    wall: float


class Clock:
    """The last stored time plus monotonic time.

    The first wall time that it learns, from NTP or a ref's phone, credits the time spent switched off.
    """

    def __init__(
        self,
        monotonic: Callable[[], float] = time.monotonic,
        ntp: Callable[[], float | None] = ntp_time,
    ) -> None:
        self._monotonic = monotonic
        self._ntp = ntp
        self._lock = threading.Lock()
        self._table_offset = -monotonic()
        self._wall_offset: float | None = None
        self._last_dated: Dated | None = None

    def resume(self, last_time: float, last_dated: Dated | None) -> None:
        self._table_offset = last_time - self._monotonic()
        self._last_dated = last_dated
        self.wall()

    def now(self) -> float:
        return self._monotonic() + self._table_offset

    def uptime(self) -> float:
        """Seconds from some start. Unlike table time, they never leap to make up for a power cut."""
        return self._monotonic()

    def wall(self) -> float | None:
        """Seconds since 1970, or None while nothing trustworthy has said."""
        if (synced := self._ntp()) is not None:
            self._learn(synced)
        return None if self._wall_offset is None else self._monotonic() + self._wall_offset

    def hear_phone(self, wall: float) -> None:
        """Phones differ, so only the first is believed, and only if NTP is silent."""
        if self.wall() is None:
            self._learn(wall)

    def _learn(self, wall: float) -> None:
        with self._lock:
            if self._wall_offset is None and self._last_dated:
                true_time = self._last_dated.time + wall - self._last_dated.wall
                self._table_offset += max(0, true_time - self.now())
            self._wall_offset = wall - self._monotonic()
