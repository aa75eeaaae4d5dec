"""Forecasts for the page. Each is made by a process of low priority, so that it cannot slow a game in play.

The process leaves its progress in a file, which is read when a page asks. So no thread waits for it.
"""

from __future__ import annotations

import os
import subprocess
import sys
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec import Struct

from pi_app.base.errors import Problem
from pi_app.forecast.report import Forecast, forecasts
from pi_app.forecast.runs import Scenario
from pi_app.games.attunement.board import Board
from pi_app.games.attunement.house_rules import HouseRules
from pi_app.games.interface import Busy, Refusal

# For each set of rules. It is about a minute's work for a laptop, and several for a Pi.
MOST_MOVES_IN_ALL = 200_000
NICENESS = 10
JOB, STATUS = "job.json", "status.json"


class Job(Struct, frozen=True):
    board: Board
    rule_sets: list[HouseRules]
    scenario: Scenario


class Status(Struct, frozen=True):
    """`progress` goes from 0 to 1 while a forecast is being made, and is otherwise None."""

    progress: float | None = None
    forecasts: list[Forecast] = []
    error: str | None = None


class Forecaster:
    """Makes one forecast at a time, and keeps the latest."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._running: tuple[subprocess.Popen[bytes], TemporaryDirectory[str]] | None = None
        self._status = Status()

    def start(self, job: Job) -> None:
        if job.scenario.runs * job.scenario.moves > MOST_MOVES_IN_ALL:
            fix = "Ask for fewer, or run `wondertable forecast` on a laptop."
            raise Refusal("too_large", f"The table plays at most {MOST_MOVES_IN_ALL:,} moves in all its runs. {fix}")
        with self._lock:
            if self.status().progress is not None:
                raise Busy("too_many_requests", "A forecast is already being made. Wait for it, or stop it.")
            try:
                folder = TemporaryDirectory(prefix="wondertable-forecast-")
                Path(folder.name, JOB).write_bytes(msgspec.json.encode(job))
                process = subprocess.Popen([sys.executable, "-m", __name__, folder.name], stdin=subprocess.DEVNULL)
            except OSError as error:
                raise Problem(f"The forecast could not be started: {error.strerror}.") from error
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
            self._running, self._status = (process, folder), Status(progress=0)

    def status(self) -> Status:
        with self._lock:
            if self._running:
                process, folder = self._running
                ended = process.poll() is not None
                with suppress(FileNotFoundError):
                    self._status = msgspec.json.decode(Path(folder.name, STATUS).read_bytes(), type=Status)
                if ended and self._status.progress is not None:
                    self._status = Status(error="The forecast stopped short. Try fewer moves, or use a laptop.")
                if self._status.progress is None:
                    self.stop()
            return self._status

    def stop(self) -> None:
        with self._lock:
            if self._running:
                (process, folder), self._running = self._running, None
                process.kill()
                process.wait()
                folder.cleanup()
            if self._status.progress is not None:
                self._status = Status()


def _make_forecasts(folder: Path) -> None:
    def report(status: Status) -> None:
        (draft := folder / "draft").write_bytes(msgspec.json.encode(status))
        draft.replace(folder / STATUS)

    job, finished = msgspec.json.decode((folder / JOB).read_bytes(), type=Job), count(1)
    runs = job.scenario.runs * len(job.rule_sets)
    try:
        made = forecasts(job.board, job.rule_sets, job.scenario, lambda: report(Status(next(finished) / runs)))
        report(Status(forecasts=made))
    except Problem as problem:
        report(Status(error=str(problem)))


if __name__ == "__main__":
    _make_forecasts(Path(sys.argv[1]))
