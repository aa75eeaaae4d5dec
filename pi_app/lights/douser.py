"""An LED changes the colour of the sticker above it, so the camera may ask which are lit, and have some put out."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from pi_app.lights.canvas import Frame

LAG_SECONDS = 0.25
"""How long after an LED goes out a camera's frames may still show it."""
LEASE_SECONDS = 3.0
FADE_SECONDS = 0.3
FAINTEST = 0.04

Places = Sequence[str | None]
"""The place of each LED on the string."""


class Douser:
    """The camera's thread calls `douse` and `lit`, and the string's the rest. Each reads a copy of the other's."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._dark_until: dict[str, float] = {}
        self._sent: deque[tuple[float, Places, Frame]] = deque()

    def douse(self, places: Iterable[str]) -> None:
        """Keep these places dark, and no others. If the camera stops asking, they come back by themselves."""
        now = self._clock()
        fading = {place: min(at, now) for place, at in self._dark_until.items() if now < at + FADE_SECONDS}
        self._dark_until = fading | dict.fromkeys(places, now + LEASE_SECONDS)

    def lit(self) -> set[str]:
        """The places whose LEDs may show in the camera's newest frame."""
        if not (sent := self._sent.copy()):
            return set()
        places = sent[-1][1]
        brightest = np.max([frame for _, laid, frame in sent if laid is places], axis=(0, 2))
        return {place for led in np.flatnonzero(brightest > FAINTEST).tolist() if (place := places[led])}

    def busy(self) -> bool:
        return bool(until := self._dark_until) and self._clock() < max(until.values()) + FADE_SECONDS

    def dim(self, places: Places, frame: Frame) -> Frame:
        if not self.busy():
            return frame
        dark_until = self._dark_until
        until = np.array([dark_until.get(place or "", -math.inf) for place in places])
        return np.asarray(frame * np.clip((self._clock() - until) / FADE_SECONDS, 0, 1)[:, None])

    def note(self, places: Places, frame: Frame) -> None:
        """This frame has gone to the string. It shows until the next does."""
        now, sent = self._clock(), self._sent
        sent.append((now, places, frame))
        while len(sent) > 1 and sent[1][0] <= now - LAG_SECONDS:
            sent.popleft()
