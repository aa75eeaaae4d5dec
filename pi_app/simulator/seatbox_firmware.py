"""firmware/core/seatbox.c in Python, without I/O, so that the demo needs no C compiler."""

from __future__ import annotations

import math
from collections import deque

from pi_app.seats import protocol
from pi_app.seats.layout import from_cells
from pi_app.seats.protocol import COLUMNS, ROWS, SEQUENCES, Assign, BoxStatus, Control, Deframer, Input, Paint, frame

RESEND_SECONDS = 0.15
GREETING_SECONDS = 0.25
HEARTBEAT_SECONDS = 1.0
LOST_SECONDS = 4.0
QUEUE_LENGTH = 8
MOST_DETENTS = 30_000
STALE_REVISION_WINDOW = 1024


class Firmware:
    """A box's state machine. A `revision` of 0 means that it is not connected to a table, and ignores presses."""

    def __init__(self, seat: int, boot: int) -> None:
        self.seat = seat
        self.boot = boot
        self.revision = 0
        self.lamp = False
        self.lines = self._own_screen("Wonder Table", "Waiting for the Pi")
        self._deframer = Deframer()
        self._queue: deque[Input] = deque()
        self._sequence = self._resent = self._overflowed = 0
        self._painted_at = self._status_at = self._input_at = -math.inf

    @property
    def settled(self) -> bool:
        """Whether the table has answered every input."""
        return not self._queue

    def queue_input(self, control: Control, detents: int = 0) -> None:
        if not self.revision:
            return
        if len(self._queue) == QUEUE_LENGTH:
            self._overflowed += 1
            return
        self._sequence = self._sequence % (SEQUENCES - 1) + 1
        detents = max(-MOST_DETENTS, min(detents, MOST_DETENTS))
        self._queue.append(Input(self.seat, self.boot, self._sequence, self.revision, control, detents))

    def step(self, data: bytes, now: float) -> bytes:
        """Process the bytes received, which may be none, and return the bytes to send."""
        for message in map(protocol.decode, self._deframer.feed(data)):
            if isinstance(message, Paint | Assign) and (message.seat, message.boot) == (self.seat, self.boot):
                self._handle(message, now)
        if self.revision and now - self._painted_at >= LOST_SECONDS:
            self._disconnect("Table lost", "Presses do not count")
        return self._due_input(now) + self._due_status(now)

    def _handle(self, message: Paint | Assign, now: float) -> None:
        if isinstance(message, Paint) and 0 < self.revision - message.revision <= STALE_REVISION_WINDOW:
            return
        self._status_at = -math.inf
        if isinstance(message, Assign):
            self.seat = message.new_seat
            self._disconnect("Wonder Table", "Waiting for the Pi")
            return
        text = from_cells(message.cells)
        self.lines = tuple(text[row * COLUMNS : (row + 1) * COLUMNS] for row in range(ROWS))
        self.revision, self.lamp, self._painted_at = message.revision, message.lamp, now
        if self._queue and self._queue[0].sequence == message.acknowledged:
            self._queue.popleft()
            self._input_at = -math.inf

    def _disconnect(self, title: str, advice: str) -> None:
        self._queue.clear()
        self.revision, self.lamp, self._input_at = 0, False, -math.inf
        self.lines = self._own_screen(title, advice)

    def _own_screen(self, title: str, advice: str) -> tuple[str, ...]:
        rows = (title, advice, "", f"Seat {self.seat}" if self.seat else "No seat yet")
        return tuple(row.ljust(COLUMNS) for row in rows)

    def _due_input(self, now: float) -> bytes:
        if not self._queue or now - self._input_at < RESEND_SECONDS:
            return b""
        self._resent += self._input_at > -math.inf
        self._input_at = now
        return frame(protocol.encode(self._queue[0]))

    def _due_status(self, now: float) -> bytes:
        if now - self._status_at < (HEARTBEAT_SECONDS if self.revision else GREETING_SECONDS):
            return b""
        self._status_at = now
        counts = (count % 2**16 for count in (self._deframer.damaged, self._resent, self._overflowed))
        return frame(protocol.encode(BoxStatus(self.seat, self.boot, self.revision, True, False, *counts)))
