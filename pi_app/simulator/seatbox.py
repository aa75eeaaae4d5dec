"""A seat box on a real pty, for the demo, its bots and tests. The service cannot tell it from a Nano."""

from __future__ import annotations

import os
import secrets
import select
import threading
import time
import tty
from contextlib import suppress
from typing import ClassVar, Self

from pi_app.seats.display import STALE
from pi_app.seats.layout import CHOICE_COLUMNS, choice_rows, lay_out
from pi_app.seats.protocol import LEGENDS, ROWS, Control
from pi_app.simulator.seatbox_firmware import MOST_DETENTS, RESEND_SECONDS, Firmware

CONNECT_SECONDS = 30.0
ANSWER_SECONDS = 5.0
STALE_SCREEN = lay_out([STALE], ["OK"])[0].rows


class NotOffered(LookupError):
    """The box's menu has no such choice."""


class SimulatedBox:
    """Give `port` to the service. Seat 0 is a box fresh from flashing, which a ref must give a seat."""

    BUTTONS: ClassVar[dict[str, str]] = {control.name.lower(): legend for control, legend in LEGENDS.items()}

    def __init__(self, seat: int) -> None:
        self._firmware = Firmware(seat, secrets.randbits(32))
        self._stepped = threading.Condition()
        self._closing = False

    def __enter__(self) -> Self:
        # Keeping the service's end open here too keeps the pty alive while the service is stopped.
        self._box_end, self._service_end = os.openpty()
        tty.setraw(self._service_end)
        os.set_blocking(self._box_end, False)
        self.port = os.ttyname(self._service_end)
        self._thread = threading.Thread(target=self._run, name=f"simulated box {self.seat}", daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing = True
        self._thread.join()
        os.close(self._box_end)
        os.close(self._service_end)

    @property
    def seat(self) -> int:
        return self._firmware.seat

    @property
    def lines(self) -> tuple[str, ...]:
        return self._firmware.lines

    @property
    def lamp(self) -> bool:
        return self._firmware.lamp

    def press(self, name: str) -> None:
        """Press one of the `BUTTONS`, and return once the display has answered."""
        if name not in self.BUTTONS:
            raise ValueError(f"A box has no button {name!r}. It has {', '.join(self.BUTTONS)}.")
        self._send_input(Control[name.upper()])

    def turn(self, detents: int) -> None:
        """Turn the dial, clockwise if positive, and return once the display has answered."""
        if detents:
            self._send_input(Control.TURN, detents)

    def choose(self, label: str, timeout: float = ANSWER_SECONDS) -> None:
        """Dial to a choice and press it, knowing only what the display shows. Raises `NotOffered`."""
        with self._stepped:
            self._stepped.wait_for(lambda: self._firmware.revision, CONNECT_SECONDS)
            deadline = time.monotonic() + timeout
            while True:
                if self._dial_to(label):
                    self.press("choose")
                    if self.lines != STALE_SCREEN:
                        return
                if time.monotonic() >= deadline:
                    raise NotOffered(f"Seat {self.seat} is not offered {label!r}. It shows {self.lines}.")
                self._stepped.wait(RESEND_SECONDS)

    def _dial_to(self, label: str) -> bool:
        if not self._points_at(label):
            self.turn(-MOST_DETENTS)
        while not self._points_at(label):
            before = self._firmware.revision
            self.turn(1)
            if self._firmware.revision == before:
                self.turn(-MOST_DETENTS)
                return False
        return True

    def _points_at(self, label: str) -> bool:
        wanted = choice_rows(label)[:ROWS]
        rows = [line[:CHOICE_COLUMNS].rstrip() for line in self.lines]
        for top in range(ROWS - len(wanted) + 1):
            end = top + len(wanted)
            if rows[top:end] == wanted and (end == ROWS or not rows[end].startswith("  ")):
                return True
        return False

    def _send_input(self, control: Control, detents: int = 0) -> None:
        with self._stepped:
            self._firmware.queue_input(control, detents)
            self._step(b"")
            self._stepped.wait_for(lambda: self._firmware.settled, ANSWER_SECONDS)

    def _run(self) -> None:
        while not self._closing:
            readable, _, _ = select.select([self._box_end], [], [], RESEND_SECONDS)
            data = b""
            if readable:
                # The service empties the pty when it opens it, perhaps just now.
                with suppress(BlockingIOError):
                    data = os.read(self._box_end, 4096)
            with self._stepped:
                self._step(data)

    def _step(self, data: bytes) -> None:
        if answer := self._firmware.step(data, time.monotonic()):
            # As on a real cable, bytes that nobody reads are lost.
            with suppress(BlockingIOError):
                os.write(self._box_end, answer)
        self._stepped.notify_all()
