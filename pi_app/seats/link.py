"""The Pi's end of the serial protocol, without I/O: it drops repeated inputs, and resends a screen until it arrives."""

from __future__ import annotations

import math
from typing import NamedTuple

from pi_app.seats import protocol
from pi_app.seats.protocol import SEQUENCES, Assign, BoxStatus, Control, Deframer, Input, Paint, frame

RESEND_SECONDS = 0.1
HEARTBEAT_SECONDS = 1.0
SILENT_SECONDS = 3.0


class BoxScreen(NamedTuple):
    revision: int
    lamp: bool
    cells: bytes


class Connected(NamedTuple):
    """A box has connected. An `unexpected` one restarted or replaced another, and may have lost a press."""

    unexpected: bool


class Overflowed(NamedTuple):
    """The box's input queue was full, and it dropped a press."""


class BoxLink:
    """The connection to one box. It sends nothing until a box has sent its status, so other devices get no bytes."""

    def __init__(self) -> None:
        self.status: BoxStatus | None = None
        self.other_version: int | None = None
        self.heard_at = -math.inf
        self.resent = 0
        self.restarts = 0
        self._deframer = Deframer()
        self._acknowledged = 0
        self._new_seat: int | None = None
        self._sent: Paint | Assign | None = None
        self._sent_at = -math.inf

    @property
    def damaged(self) -> int:
        return self._deframer.damaged

    def alive(self, now: float) -> bool:
        return now - self.heard_at < SILENT_SECONDS

    def mark_closed(self) -> None:
        """Note that the port has closed.

        The sequence number is kept, so that a press resent later is not counted twice.
        """
        self.heard_at = -math.inf

    def assign(self, seat: int) -> None:
        if self.status and self.status.seat != seat:
            self._new_seat = seat

    def receive(self, data: bytes, now: float) -> list[Connected | Overflowed | Input]:
        events: list[Connected | Overflowed | Input] = []
        for payload in self._deframer.feed(data):
            message = protocol.decode(payload)
            if payload[0] != protocol.VERSION:
                self.status, self.other_version, self.heard_at = None, payload[0], now
            elif isinstance(message, BoxStatus):
                self.other_version, self.heard_at = None, now
                events += self._on_status(message)
            elif isinstance(message, Input) and self._is_from_our_box(message) and message.control <= Control.TURN:
                self.heard_at = now
                events += self._accept(message)
        return events

    def send(self, screen: BoxScreen, now: float) -> bytes:
        """The bytes that are due, if any. Call it after acting on the inputs, since it acknowledges them."""
        if self.status is None or not self.alive(now):
            return b""
        seat, boot = self.status.seat, self.status.boot
        message: Paint | Assign = Paint(seat, boot, self._acknowledged, *screen)
        if self._new_seat is not None:
            message = Assign(seat, boot, self._new_seat)
        if message == self._sent:
            arrived = isinstance(message, Paint) and message.revision == self.status.revision
            if now - self._sent_at < (HEARTBEAT_SECONDS if arrived else RESEND_SECONDS):
                return b""
            self.resent += not arrived
        self._sent, self._sent_at = message, now
        return frame(protocol.encode(message))

    def _is_from_our_box(self, message: BoxStatus | Input) -> bool:
        return self.status is not None and (message.seat, message.boot) == (self.status.seat, self.status.boot)

    def _on_status(self, status: BoxStatus) -> list[Connected | Overflowed]:
        before, known = self.status, self._is_from_our_box(status)
        self.status = status
        if before and known:
            return [Overflowed()] if status.overflowed != before.overflowed else []
        unexpected = before is not None and status.seat != self._new_seat
        self.restarts += unexpected
        self._acknowledged, self._new_seat, self._sent = 0, None, None
        return [Connected(unexpected)]

    def _accept(self, given: Input) -> list[Input]:
        # Even a repeat needs an answer: it means that the last one was lost.
        self._sent = None
        ahead = (given.sequence - self._acknowledged) % SEQUENCES
        if self._acknowledged and not 0 < ahead < SEQUENCES // 2:
            return []
        self._acknowledged = given.sequence
        return [given]
