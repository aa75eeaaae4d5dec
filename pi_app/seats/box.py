"""One box as the table sees it, without I/O: bytes from its cable in, presses to its seat, bytes out."""

from __future__ import annotations

import math
import threading
from collections import deque
from collections.abc import Callable
from typing import Protocol

from pi_app.games.interface import SEATS, Refusal
from pi_app.games.ports import NotStored, SeatPort, Shown
from pi_app.seats.button_test import ButtonTest
from pi_app.seats.console import STALE, Console
from pi_app.seats.link import HEARTBEAT_SECONDS, Link, Met, Overflowed
from pi_app.seats.messages import Control, Input

RECONNECTED = "The box reconnected. Check your last press."
TOO_FAST = "Too many presses at once. Look again."


class Company(Protocol):
    """What a box must know of the others."""

    port: Callable[[int], SeatPort]
    announce: Callable[[], None]

    def shares_its_seat(self, box: Box) -> bool: ...

    def seat_on_offer(self) -> int | None: ...

    def take_offered_seat(self, box: Box) -> None: ...


class Box:
    """Only the port's own thread calls `step`. Other threads read, and leave orders for it."""

    def __init__(self, path: str, company: Company) -> None:
        self.path = path
        self.link = Link()
        self.trouble: str | None = None
        self.test: ButtonTest | None = None
        self.presses = 0
        self._company = company
        self._console = Console()
        self._refused_before = 0
        self._orders: deque[Callable[[], None]] = deque()
        self._outdated = threading.Event()
        self._looked_at = -math.inf

    @property
    def seat(self) -> int | None:
        status = self.link.status
        return status.seat if status and status.seat in SEATS else None

    @property
    def refused(self) -> int:
        return self._refused_before + self._console.refused

    def look_again(self) -> None:
        self._outdated.set()

    def give_seat(self, seat: int) -> None:
        self._orders.append(lambda: self.link.assign(seat))

    def step(self, data: bytes, now: float) -> bytes:
        """Take what has arrived, which may be nothing, and return what to send."""
        if not self.link.alive(now):
            # By now the box may have told its player that presses do not count.
            self._console.begin_afresh()
        for news in self.link.receive(data, now):
            if isinstance(news, Met):
                self._meet(news, now)
            elif isinstance(news, Overflowed):
                self._console.refuse(TOO_FAST)
            else:
                self._take(news, now)
        while self._orders:
            self._orders.popleft()()
        if self.link.alive(now) and (self._outdated.is_set() or now - self._looked_at >= HEARTBEAT_SECONDS):
            self._look(now)
        status = self.link.status
        return self.link.send(self._console.picture(status.revision, now), now) if status else b""

    def _meet(self, met: Met, now: float) -> None:
        self._refused_before, self._console, self.test = self.refused, Console(), None
        self._look(now)
        self._company.announce()
        if met.unexpected:
            self._console.tell(RECONNECTED)

    def _take(self, given: Input, now: float) -> None:
        pressed = given.control != Control.TURN
        self.presses += pressed
        if test := self.test:
            test.note(given, now)
            self._company.announce()
        elif port := self._port():
            self._play(port, given, now)
        elif pressed and self._company.seat_on_offer():
            self._company.take_offered_seat(self)
        elif pressed:
            self._console.refuse("That did not count. Ask a ref.")
        self._look(now)

    def _play(self, port: SeatPort, given: Input, now: float) -> None:
        option = self._console.take(given)
        if option is None:
            return
        try:
            self._console.show(port.press(self._console.shown.revision, option.id))
        except Refusal as refusal:
            self._look(now)
            if refusal.code == "stale_screen":
                self._console.refuse(STALE)
            else:
                self._console.refuse(refusal.error, brief=False)
        except NotStored as error:
            self._console.refuse(str(error), brief=False)

    def _port(self) -> SeatPort | None:
        seat = self.seat
        return None if seat is None or self._company.shares_its_seat(self) else self._company.port(seat)

    def _look(self, now: float) -> None:
        self._outdated.clear()
        self._looked_at = now
        if self.test and now >= self.test.ends:
            self.test = None
        if test := self.test:
            self._console.show(test.shown())
        elif port := self._port():
            self._console.show(port.shown())
        else:
            self._console.show(Shown(0, False, self._why_not_playing(), (), False))

    def _why_not_playing(self) -> tuple[str, ...]:
        if offered := self._company.seat_on_offer():
            return ("Press any button to", f"make this seat {offered}.")
        if self.seat:
            return ("Two boxes say they", f"are seat {self.seat}.", "Ask a ref.")
        return ("This box has no seat", "Ask a ref for one.")
