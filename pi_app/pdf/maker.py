"""Making a PDF in a process of its own, so that the table neither waits for it nor keeps its memory."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from typing import Protocol

from pi_app.base.errors import Problem
from pi_app.games.interface import Busy

LONGEST_JOB_SECONDS = 180
LONGEST_WAIT_SECONDS = 5
# Each holds one of the server's threads, so a crowd that asks at once is mostly told to try again.
MOST_JOBS = 3
REFUSED = 3


class PdfJob(Protocol):
    """All that one PDF needs, as a value that can be pickled."""

    def render(self) -> bytes:
        """It runs in the other process, and should import fpdf only now. It may raise `Problem`."""


class PdfMaker:
    """One job at a time, as a large picture takes much of a Pi's memory."""

    def __init__(self) -> None:
        self._places = threading.Semaphore(MOST_JOBS)
        self._turn = threading.Semaphore(1)

    def make(self, job: PdfJob) -> bytes:
        with ExitStack() as held:
            for semaphore, patience in ((self._places, 0), (self._turn, LONGEST_WAIT_SECONDS)):
                if not semaphore.acquire(timeout=patience):
                    raise Busy("too_many_requests", "Another PDF is being made. Try again in a moment.")
                held.callback(semaphore.release)
            return _in_another_process(job)


def _in_another_process(job: PdfJob) -> bytes:
    command = [sys.executable, "-m", __name__]
    try:
        done = subprocess.run(command, input=pickle.dumps(job), stdout=subprocess.PIPE, timeout=LONGEST_JOB_SECONDS)
    except subprocess.TimeoutExpired:
        raise Problem("That PDF took too long. Make it on a laptop, from a backup of this table.") from None
    if done.returncode == REFUSED:
        raise Problem(done.stdout.decode())
    if done.returncode:
        raise Problem("That PDF could not be made. The Pi may be short of memory: make it on a laptop.")
    return done.stdout


def _render_standard_input() -> None:
    with suppress(OSError):
        os.nice(10)
    try:
        sys.stdout.buffer.write(pickle.load(sys.stdin.buffer).render())
    except Problem as problem:
        sys.stdout.buffer.write(str(problem).encode())
        sys.exit(REFUSED)


if __name__ == "__main__":
    _render_standard_input()
