"""Making a PDF in a process of its own, so that the table neither waits for it nor keeps its memory."""

from __future__ import annotations

import os
import subprocess
import sys
import threading
from contextlib import suppress

import msgspec

from pi_app.printing.kit import Order, make
from pi_app.problem import Problem

PATIENCE_SECONDS = 180
REFUSED = 3


class Press:
    """One order at a time, as a large picture takes much of a Pi's memory."""

    def __init__(self) -> None:
        self._busy = threading.Lock()

    def run(self, order: Order) -> bytes:
        if not self._busy.acquire(blocking=False):
            raise Problem("Another PDF is being made. Try again in a moment.")
        try:
            command, job = [sys.executable, "-m", __name__], msgspec.msgpack.encode(order)
            done = subprocess.run(command, input=job, stdout=subprocess.PIPE, timeout=PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            raise Problem("That PDF took too long. Make it on a laptop, with `wondertable print`.") from None
        finally:
            self._busy.release()
        if done.returncode == REFUSED:
            raise Problem(done.stdout.decode())
        if done.returncode:
            raise Problem("That PDF could not be made. The Pi may be short of memory: try `wondertable print`.")
        return done.stdout


def _work() -> None:
    with suppress(OSError):
        os.nice(10)
    try:
        sys.stdout.buffer.write(make(msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Order)))
    except Problem as problem:
        sys.stdout.buffer.write(str(problem).encode())
        sys.exit(REFUSED)


if __name__ == "__main__":
    _work()
