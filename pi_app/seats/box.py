"""One box as the table sees it, without I/O: bytes from its cable in, presses to its seat, bytes out."""

from __future__ import annotations

import math
import threading
from collections import deque
from collections.abc import Callable
from typing import Protocol

from pi_app.base.errors import NotStored
from pi_app.games.interface import SEATS, Refusal
from pi_app.games.ports import SeatPort, ShownScreen
from pi_app.seats.display import STALE, BoxDisplay
from pi_app.seats.link import HEARTBEAT_SECONDS, Connected, Link, Overflowed
from pi_app.seats.protocol import LEGENDS, Control, Input

# A test that a ref walks away from must not keep a player out.
IDLE_SECONDS = 60.0
LEFT, RIGHT = "Left", "Right"
CHECKS = (*LEGENDS.values(), LEFT, RIGHT)


RECONNECTED = "The box reconnected. Check your last press."
TOO_FAST = "Too many presses at once. Look again."


class ButtonTest:
    def __init__(self, now: float) -> None:
        self.ends = now + IDLE_SECONDS
        self.counts = dict.fromkeys(CHECKS, 0)

    def note(self, given: Input, now: float) -> None:
        self.ends = now + IDLE_SECONDS
        if given.control == Control.TURN:
            self.counts[RIGHT if given.detents > 0 else LEFT] += abs(given.detents)
        else:
            self.counts[LEGENDS[Control(given.control)]] += 1

    def shown(self) -> ShownScreen:
        untried = [check for check, count in self.counts.items() if not count]
        news = f"Try: {' '.join(untried)}" if untried else "They all work."
        return ShownScreen(0, False, ("Testing the controls", news), (), lamp=True)


class Registry(Protocol):
    """What a box must know of the others."""

    port: Callable[[int], SeatPort]
    announce: Callable[[], None]

    def shares_its_seat(self, box: Box) -> bool: ...

    def seat_on_offer(self) -> int | None: ...

    def take_offered_seat(self, box: Box) -> None: ...


class Box:
    """Only the port's own thread calls `step`. Other threads read, and leave orders for it."""

    def __init__(self, path: str, registry: Registry) -> None:
        self.path = path
        self.link = Link()
        self.trouble: str | None = None
        self.test: ButtonTest | None = None
        self.presses = 0
        self._registry = registry
        self._display = BoxDisplay()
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
        return self._refused_before + self._display.refused

    def look_again(self) -> None:
        self._outdated.set()

    def give_seat(self, seat: int) -> None:
        self._orders.append(lambda: self.link.assign(seat))

    def step(self, data: bytes, now: float) -> bytes:
        """Take what has arrived, which may be nothing, and return what to send."""
        if not self.link.alive(now):
            # By now the box may have told its player that presses do not count.
            self._display.begin_afresh()
        for news in self.link.receive(data, now):
            if isinstance(news, Connected):
                self._meet(news, now)
            elif isinstance(news, Overflowed):
                self._display.refuse(TOO_FAST)
            else:
                self._take(news, now)
        while self._orders:
            self._orders.popleft()()
        if self.link.alive(now) and (self._outdated.is_set() or now - self._looked_at >= HEARTBEAT_SECONDS):
            self._look(now)
        status = self.link.status
        return self.link.send(self._display.picture(status.revision, now), now) if status else b""

    def _meet(self, met: Connected, now: float) -> None:
        self._refused_before, self._display, self.test = self.refused, BoxDisplay(), None
        self._look(now)
        self._registry.announce()
        if met.unexpected:
            self._display.tell(RECONNECTED)

    def _take(self, given: Input, now: float) -> None:
        pressed = given.control != Control.TURN
        self.presses += pressed
        if test := self.test:
            test.note(given, now)
            self._registry.announce()
        elif port := self._port():
            self._play(port, given, now)
        elif pressed and self._registry.seat_on_offer():
            self._registry.take_offered_seat(self)
        elif pressed:
            self._display.refuse("That did not count. Ask a ref.")
        self._look(now)

    def _play(self, port: SeatPort, given: Input, now: float) -> None:
        option = self._display.take(given)
        if option is None:
            return
        try:
            self._display.show(port.press(self._display.shown.revision, option.id))
        except Refusal as refusal:
            self._look(now)
            if refusal.code == "stale_screen":
                self._display.refuse(STALE)
            else:
                self._display.refuse(refusal.error, brief=False)
        except NotStored as error:
            self._display.refuse(str(error), brief=False)

    def _port(self) -> SeatPort | None:
        seat = self.seat
        return None if seat is None or self._registry.shares_its_seat(self) else self._registry.port(seat)

    def _look(self, now: float) -> None:
        self._outdated.clear()
        self._looked_at = now
        if self.test and now >= self.test.ends:
            self.test = None
        if test := self.test:
            self._display.show(test.shown())
        elif port := self._port():
            self._display.show(port.shown())
        else:
            self._display.show(ShownScreen(0, False, self._why_not_playing(), (), False))

    def _why_not_playing(self) -> tuple[str, ...]:
        if offered := self._registry.seat_on_offer():
            return ("Press any button to", f"make this seat {offered}.")
        if self.seat:
            return ("Two boxes say they", f"are seat {self.seat}.", "Ask a ref.")
        return ("This box has no seat", "Ask a ref for one.")
