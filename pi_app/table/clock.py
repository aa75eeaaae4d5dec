"""Table time: seconds of play that never run behind a stored entry, on a computer with no clock battery."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

NTP_FLAG = Path("/run/systemd/timesync/synchronized")
# A generator is refuelled in less. A phone that says the table was off for longer may itself be wrong.
LONGEST_BELIEVED_GAP = 2 * 3600
# Phones that set their own time agree far better than this.
TOLERANCE = 10 * 60


def ntp_time() -> float | None:
    """The system's time, if NTP has vouched for it."""
    return time.time() if NTP_FLAG.exists() else None


class Dated(NamedTuple):
    """A table time, and the wall time that it was known to be."""

    time: float
    wall: float


class Clock:
    """The last stored time plus monotonic time.

    The first wall time that it learns, from NTP or a ref's phone, credits the time spent switched off. That can end
    every boost and rest, so a phone that claims a long time is only `doubted` until a ref confirms it.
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
        self._doubted_offset: float | None = None
        self._credit, self._credited_at = 0.0, 0.0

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

    def doubted(self) -> float | None:
        """The time by the last phone that was not believed, until a ref has said who is right."""
        offset = self._doubted_offset
        return None if offset is None or self._ntp() is not None else self._monotonic() + offset

    def hear_phone(self, wall: float) -> None:
        """Only the first is believed, and only if NTP is silent and it is plausible."""
        known = self.wall()
        if known is None and -TOLERANCE <= self._gap(wall) <= LONGEST_BELIEVED_GAP:
            self._learn(wall)
        elif known is None or abs(wall - known) > TOLERANCE:
            self._doubted_offset = wall - self._monotonic()

    def correct(self, wall: float, last_entry_time: float) -> None:
        """A ref vouches for this time. Time that was wrongly credited is taken back, unless play has gone on since."""
        with self._lock:
            if self._wall_offset is None or last_entry_time <= self._credited_at:
                self._table_offset -= self._credit
                self._wall_offset = None
        self._learn(wall)

    def dismiss_doubt(self) -> None:
        self._doubted_offset = None

    def _gap(self, wall: float) -> float:
        """How long the table was off, if it is now `wall`."""
        return self._last_dated.time + wall - self._last_dated.wall - self.now() if self._last_dated else 0

    def _learn(self, wall: float) -> None:
        with self._lock:
            if self._wall_offset is None:
                self._credit, self._credited_at = max(0, self._gap(wall)), self.now()
                self._table_offset += self._credit
            self._wall_offset, self._doubted_offset = wall - self._monotonic(), None
