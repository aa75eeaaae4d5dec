"""The table's side of one seat box, without I/O: it turns the box's bytes into presses, and returns the reply."""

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
from pi_app.seats.link import HEARTBEAT_SECONDS, BoxLink, Connected, Overflowed
from pi_app.seats.protocol import LEGENDS, Control, Input

# A button test ends after this long idle, so that a forgotten one does not block the seat.
IDLE_SECONDS = 60.0
LEFT, RIGHT = "Left", "Right"
CHECKS = (*LEGENDS.values(), LEFT, RIGHT)


RECONNECTED = "The box reconnected. Check your last press."
TOO_FAST = "Too many presses at once. Look again."


class ButtonTest:
    """Counts the uses of each control while a ref tests a box."""

    def __init__(self, now: float) -> None:
        self.ends = now + IDLE_SECONDS
        self.counts = dict.fromkeys(CHECKS, 0)

    def count(self, given: Input, now: float) -> None:
        self.ends = now + IDLE_SECONDS
        if given.control == Control.TURN:
            self.counts[RIGHT if given.detents > 0 else LEFT] += abs(given.detents)
        else:
            self.counts[LEGENDS[Control(given.control)]] += 1

    def shown(self) -> ShownScreen:
        untried = [check for check, count in self.counts.items() if not count]
        prompt = f"Try: {' '.join(untried)}" if untried else "They all work."
        return ShownScreen(0, False, ("Testing the controls", prompt), (), lamp=True)


class RegistryPort(Protocol):
    """What a box needs from the `BoxRegistry`."""

    port: Callable[[int], SeatPort]
    notify: Callable[[], None]

    def shares_its_seat(self, box: SeatBox) -> bool: ...

    def seat_on_offer(self) -> int | None: ...

    def take_offered_seat(self, box: SeatBox) -> None: ...


class SeatBox:
    """One box's state. Only its port's thread calls `step`. Other threads read it, or queue calls for that thread."""

    def __init__(self, path: str, registry: RegistryPort) -> None:
        self.path = path
        self.link = BoxLink()
        self.trouble: str | None = None
        self.test: ButtonTest | None = None
        self.presses = 0
        self._registry = registry
        self._display = BoxDisplay()
        self._refused_before = 0
        self._pending_calls: deque[Callable[[], None]] = deque()
        self._outdated = threading.Event()
        self._refreshed_at = -math.inf

    @property
    def seat(self) -> int | None:
        status = self.link.status
        return status.seat if status and status.seat in SEATS else None

    @property
    def refused(self) -> int:
        return self._refused_before + self._display.refused

    def mark_outdated(self) -> None:
        self._outdated.set()

    def give_seat(self, seat: int) -> None:
        self._pending_calls.append(lambda: self.link.assign(seat))

    def step(self, data: bytes, now: float) -> bytes:
        """Take what has arrived, which may be nothing, and return what to send."""
        if not self.link.alive(now):
            # By now the box may have told its player that presses do not count.
            self._display.invalidate_inputs()
        for event in self.link.receive(data, now):
            if isinstance(event, Connected):
                self._on_connected(event, now)
            elif isinstance(event, Overflowed):
                self._display.refuse(TOO_FAST)
            else:
                self._on_input(event, now)
        while self._pending_calls:
            self._pending_calls.popleft()()
        if self.link.alive(now) and (self._outdated.is_set() or now - self._refreshed_at >= HEARTBEAT_SECONDS):
            self._refresh(now)
        status = self.link.status
        return self.link.send(self._display.screen(status.revision, now), now) if status else b""

    def _on_connected(self, connected: Connected, now: float) -> None:
        self._refused_before, self._display, self.test = self.refused, BoxDisplay(), None
        self._refresh(now)
        self._registry.notify()
        if connected.unexpected:
            self._display.show_popup(RECONNECTED)

    def _on_input(self, given: Input, now: float) -> None:
        pressed = given.control != Control.TURN
        self.presses += pressed
        if test := self.test:
            test.count(given, now)
            self._registry.notify()
        elif port := self._port():
            self._play(port, given, now)
        elif pressed and self._registry.seat_on_offer():
            self._registry.take_offered_seat(self)
        elif pressed:
            self._display.refuse("That did not count. Ask a ref.")
        self._refresh(now)

    def _play(self, port: SeatPort, given: Input, now: float) -> None:
        option = self._display.take(given)
        if option is None:
            return
        try:
            self._display.show(port.press(self._display.shown.revision, option.id))
        except Refusal as refusal:
            self._refresh(now)
            if refusal.code == "stale_screen":
                self._display.refuse(STALE)
            else:
                self._display.refuse(refusal.error, brief=False)
        except NotStored as error:
            self._display.refuse(str(error), brief=False)

    def _port(self) -> SeatPort | None:
        seat = self.seat
        return None if seat is None or self._registry.shares_its_seat(self) else self._registry.port(seat)

    def _refresh(self, now: float) -> None:
        self._outdated.clear()
        self._refreshed_at = now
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
