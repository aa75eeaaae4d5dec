"""Renders each PDF in a subprocess, so that the service is not blocked and the memory is freed afterwards."""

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
# Each waiting job holds one of the server's threads, so further requests are told to try again.
MOST_JOBS = 3
PROBLEM_EXIT_CODE = 3


class PdfJob(Protocol):
    """All that one PDF needs, as a value that can be pickled."""

    def render(self) -> bytes:
        """Make the PDF. This runs in the subprocess, and should import fpdf only then. It may raise `Problem`."""


class PdfMaker:
    """Runs one job at a time, as a large picture takes much of a Pi's memory."""

    def __init__(self) -> None:
        self._admitted = threading.Semaphore(MOST_JOBS)
        self._rendering = threading.Semaphore(1)

    def make(self, job: PdfJob) -> bytes:
        with ExitStack() as held:
            for semaphore, timeout in ((self._admitted, 0), (self._rendering, LONGEST_WAIT_SECONDS)):
                if not semaphore.acquire(timeout=timeout):
                    raise Busy("too_many_requests", "Another PDF is being made. Try again in a moment.")
                held.callback(semaphore.release)
            return _render_in_subprocess(job)


def _render_in_subprocess(job: PdfJob) -> bytes:
    command = [sys.executable, "-m", __name__]
    try:
        done = subprocess.run(command, input=pickle.dumps(job), stdout=subprocess.PIPE, timeout=LONGEST_JOB_SECONDS)
    except subprocess.TimeoutExpired:
        raise Problem("That PDF took too long. Make it on a laptop, from a backup of this table.") from None
    if done.returncode == PROBLEM_EXIT_CODE:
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
        sys.exit(PROBLEM_EXIT_CODE)


if __name__ == "__main__":
    _render_standard_input()
