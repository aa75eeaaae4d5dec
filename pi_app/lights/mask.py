"""State that the lights share with the camera, since an LED shining through a sticker would mislead it."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pi_app.lights.scene import Frame

# How long after an LED goes out a camera's frames may still show it.
LAG_SECONDS = 0.25
LEASE_SECONDS = 3.0
FADE_SECONDS = 0.3
FAINTEST = 0.04
# A camera that lags badly still sees the blinking of a mapping for a while after it has stopped.
MAPPING_LAG_SECONDS = 3.0

Places = Sequence[str | None]
"""The place of each LED on the string."""


class MappingSignal:
    """Says whether LEDs are being mapped, when a camera might take them for stickers."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._until = -math.inf

    def begin(self) -> None:
        self._until = math.inf

    def end(self) -> None:
        self._until = min(self._until, self._clock() + MAPPING_LAG_SECONDS)

    def active(self) -> bool:
        return self._clock() < self._until


class LedMask:
    """Tells the camera which places are lit, and keeps dark those that it is reading.

    The camera's thread calls `darken` and `lit`, and the string's the rest. Each reads a copy of the other's state.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._dark_until: dict[str, float] = {}
        self._sent: deque[tuple[float, Places, Frame]] = deque()

    def darken(self, places: Iterable[str]) -> None:
        """Keep these places dark, and no others. They light again after `LEASE_SECONDS` unless this is called again."""
        now = self._clock()
        fading = {place: min(at, now) for place, at in self._dark_until.items() if now < at + FADE_SECONDS}
        self._dark_until = fading | dict.fromkeys(places, now + LEASE_SECONDS)

    def lit(self) -> set[str]:
        """The places whose LEDs may show in the camera's newest frame."""
        if not (sent := self._sent.copy()):
            return set()
        _, places, brightest = sent[-1]
        for _, sent_places, frame in sent:
            if sent_places is places:
                brightest = brightest.clip(min=frame)
        return set(filter(None, compress(places, (brightest.max(axis=1) > FAINTEST).tolist())))

    def busy(self) -> bool:
        return bool(until := self._dark_until) and self._clock() < max(until.values()) + FADE_SECONDS

    def apply(self, places: Places, frame: Frame) -> Frame:
        if not self.busy():
            return frame
        now, dark_until, dimmed = self._clock(), self._dark_until, frame.copy()
        for led, place in enumerate(places):
            if place in dark_until:
                dimmed[led] *= min(max((now - dark_until[place]) / FADE_SECONDS, 0), 1)
        return dimmed

    def record_sent(self, places: Places, frame: Frame) -> None:
        """Record a frame that was sent to the string, so that `lit` can allow for the camera's lag."""
        now, sent = self._clock(), self._sent
        sent.append((now, places, frame))
        while len(sent) > 1 and sent[1][0] <= now - LAG_SECONDS:
            sent.popleft()
