"""Cables between simulated Nanos and the service, which can be noisy, and swapped while they are live."""

import os
import select
import threading
import time
import tty
from collections import Counter
from contextlib import ExitStack, suppress
from random import Random
from typing import NamedTuple

import serial

from pi_app.seats.protocol import BAUD, END, BoxStatus, Deframer, Input, Message, Paint, decode


class Transmission(NamedTuple):
    time: float
    message: Message


class TrafficLog:
    """All that one box has sent, and all that has reached it intact."""

    def __init__(self):
        self.transmissions = []
        self.unanswered = None
        self._deframers = {"out": Deframer(), "in": Deframer()}

    def note(self, direction, data):
        for message in map(decode, self._deframers[direction].feed(data)):
            self.transmissions.append(Transmission(time.monotonic(), message))
            if isinstance(message, Input):
                self.unanswered = message
            elif self.unanswered and self._ends_the_wait(message):
                self.unanswered = None

    def _ends_the_wait(self, message):
        same_boot = message[:2] == self.unanswered[:2]
        if isinstance(message, Paint):
            return same_boot and message.acknowledged == self.unanswered.sequence
        return isinstance(message, BoxStatus) and not (same_boot and message.revision)


class Cables:
    """`noise` is the chance, for each byte, of one of the `HARMS`."""

    HARMS = ("byte dropped", "byte corrupted", "byte repeated", "frame repeated")

    def __init__(self, nanos, noise=0.0, seed=0):
        self.harms = Counter()
        self.taps = [TrafficLog() for _ in nanos]
        self._noise, self._rng = noise, Random(seed)
        self._stack = ExitStack()
        self._box_ends = [self._stack.enter_context(serial.Serial(nano.port, BAUD)).fileno() for nano in nanos]
        self._pi_ends, self.ports = map(list, zip(*(self._pty() for _ in nanos), strict=True))
        self._recent = dict.fromkeys(self._box_ends + self._pi_ends, b"")
        self._lock = threading.Lock()
        self._closing = False
        self._thread = threading.Thread(target=self._relay, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._closing = True
        self._thread.join()
        self._stack.close()

    def swap(self, one, other):
        with self._lock:
            self._pi_ends[one], self._pi_ends[other] = self._pi_ends[other], self._pi_ends[one]
            self.harms["ports swapped"] += 1

    def _pty(self):
        near, far = os.openpty()
        tty.setraw(far)
        os.set_blocking(near, False)
        for end in (near, far):
            self._stack.callback(os.close, end)
        return near, os.ttyname(far)

    def _relay(self):
        while not self._closing:
            readable, _, _ = select.select(list(self._recent), [], [], 0.1)
            for source in readable:
                with self._lock, suppress(BlockingIOError):
                    self._carry(source, os.read(source, 4096))

    def _carry(self, source, data):
        harmed = self._harm(source, data)
        if source in self._box_ends:
            box = self._box_ends.index(source)
            self.taps[box].note("out", data)
            os.write(self._pi_ends[box], harmed)
        else:
            box = self._pi_ends.index(source)
            self.taps[box].note("in", harmed)
            os.write(self._box_ends[box], harmed)

    def _harm(self, source, data):
        if not self._noise:
            return data
        recent = self._recent[source] = (self._recent[source] + data)[-600:]
        harmed = bytearray()
        for byte in data:
            harm = self._rng.choice(self.HARMS) if self._rng.random() < self._noise else None
            if harm:
                self.harms[harm] += 1
            match harm:
                case None:
                    harmed.append(byte)
                case "byte corrupted":
                    harmed.append(byte ^ self._rng.randrange(1, 256))
                case "byte repeated":
                    harmed += bytes([byte, byte])
                case "frame repeated":
                    frames = [frame for frame in recent.split(END) if frame] or [b""]
                    harmed += bytes([byte]) + END + self._rng.choice(frames) + END
        return bytes(harmed)
