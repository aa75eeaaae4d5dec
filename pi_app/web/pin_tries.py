"""Limits on guessing a PIN. A QR code still works while they are reached."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable

WINDOW_SECONDS = 10 * 60
TRIES_PER_PHONE = 5
TRIES_IN_ALL = 30


class PinTries:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._lock = threading.Lock()
        self._tries: deque[tuple[float, str]] = deque()

    def take(self, address: str) -> float:
        """Count a try and return 0, or return the seconds until one is allowed."""
        with self._lock:
            now = self._now()
            while self._tries and self._tries[0][0] <= now - WINDOW_SECONDS:
                self._tries.popleft()
            own = [at for at, source in self._tries if source == address]
            if len(own) >= TRIES_PER_PHONE:
                return own[0] + WINDOW_SECONDS - now
            if len(self._tries) >= TRIES_IN_ALL:
                return self._tries[0][0] + WINDOW_SECONDS - now
            self._tries.append((now, address))
            return 0

    def give_back(self, address: str) -> None:
        """The latest try was right, so it does not count. Earlier wrong ones still do."""
        with self._lock:
            if own := [each for each in self._tries if each[1] == address]:
                self._tries.remove(own[-1])
