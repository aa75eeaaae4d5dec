"""Which pages are open. Each says so every few seconds, and is forgotten when it stops."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from typing import Annotated

from msgspec import Meta, Struct

# A page reports every 5 seconds, so this allows for two lost reports.
PRESENT_SECONDS = 15
# Chrome lets a hidden tab run its timers only once a minute.
HIDDEN_SECONDS = 75
MOST_PAGES = 100


class Viewer(Struct, frozen=True, order=True):
    """Someone with a page open. It is `audible` if its sound is on."""

    name: str
    audible: bool = False


class PageReport(Struct, frozen=True, forbid_unknown_fields=True):
    """What a page says of itself. `page` is an id that it made up."""

    page: Annotated[str, Meta(max_length=64)]
    audible: bool = False
    hidden: bool = False

    @property
    def seconds(self) -> float:
        """How long it counts for. A page that can be neither seen nor heard does not count."""
        if self.hidden:
            return HIDDEN_SECONDS if self.audible else 0
        return PRESENT_SECONDS


class Presence:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._lock = threading.Lock()
        self._pages: dict[str, tuple[float, tuple[Viewer, ...]]] = {}

    def report(self, page: str, viewers: Iterable[Viewer], seconds: float = PRESENT_SECONDS) -> None:
        """Count `viewers` as present for that long, in place of whoever was at that page."""
        with self._lock:
            self._pages.pop(page, None)
            self._pages[page] = self._now() + seconds, tuple(viewers)
            if len(self._pages) > MOST_PAGES:
                del self._pages[next(iter(self._pages))]

    def viewers(self) -> tuple[Viewer, ...]:
        """One for each name, who is audible if any of their pages is."""
        now = self._now()
        with self._lock:
            present = sorted(each for until, viewers in self._pages.values() if now < until for each in viewers)
        return tuple({viewer.name: viewer for viewer in present}.values())
