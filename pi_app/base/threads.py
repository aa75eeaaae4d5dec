"""The threads that work in the background, and the signal that tells them of a change."""

from __future__ import annotations

import logging
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from pi_app.base.health import Health

RESTART_SECONDS = 1.0
# A worker that crashes every few seconds must not look well in between.
CRASH_SHOWN_SECONDS = 60.0
# Longer than anything that a healthy worker waits for without a timeout of its own, such as a push or a sync.
HUNG_SECONDS = 30.0
# A stop may take 10 s in all, and closing the camera and the journal takes the rest.
STOP_SECONDS = 7.0
# Each thread that a change wakes delays that change's reply. Work that is in no hurry looks this often instead.
UNHURRIED_SECONDS = 0.25

T = TypeVar("T")
Work = Callable[[threading.Event], None]
"""It runs until its event is set, and must look at that event, or wait on it, between steps."""

log = logging.getLogger(__name__)


class ChangeSignal:
    """Tells devices and pages that something has changed. Notifying never waits for any of them."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._count = 0
        self._listeners: tuple[Callable[[], object], ...] = ()

    @property
    def count(self) -> int:
        return self._count

    def notify(self) -> None:
        with self._changed:
            self._count += 1
            self._changed.notify_all()
            for listener in self._listeners:
                listener()

    ring = notify  # Its name in release 0.1.0.

    def wait(self, seen: int, timeout: float) -> int:
        """Return `count` as soon as it differs from `seen`, or after `timeout` seconds."""
        with self._changed:
            self._changed.wait_for(lambda: self._count != seen, timeout)
            return self._count

    def subscribe(self, listener: Callable[[], object]) -> None:
        """For an event loop, which cannot `wait`. `listener` runs on the notifying thread, so it must not block."""
        with self._changed:
            self._listeners += (listener,)

    def unsubscribe(self, listener: Callable[[], object]) -> None:
        with self._changed:
            self._listeners = tuple(each for each in self._listeners if each is not listener)


class _StopSignal(threading.Event):
    """It notes when it was last looked at, which shows that its worker's loop still turns."""

    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__()
        self._clock = clock
        self.looked_at = clock()

    def is_set(self) -> bool:
        self.looked_at = self._clock()
        return super().is_set()

    def wait(self, timeout: float | None = None) -> bool:
        self.looked_at = math.inf
        super().wait(timeout)
        return self.is_set()


class Worker(threading.Thread):
    """Runs `work` until that returns, and runs it again if it raises."""

    def __init__(self, name: str, work: Work, clock: Callable[[], float], hung_seconds: float) -> None:
        super().__init__(name=name, daemon=True)
        self._work = work
        self._clock = clock
        self._hung_seconds = hung_seconds
        self._stopping = _StopSignal(clock)
        self._crash: tuple[float, str] | None = None

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._work(self._stopping)
                return
            except Exception as error:
                self._crash = self._clock(), type(error).__name__
                log.exception('The "%s" worker crashed, and will be restarted.', self.name)
                self._stopping.wait(RESTART_SECONDS)

    def ask_to_stop(self) -> None:
        self._stopping.set()

    def trouble(self) -> str | None:
        now = self._clock()
        if now - self._stopping.looked_at > self._hung_seconds:
            return f'The "{self.name}" worker has hung.'
        if self._crash and now - self._crash[0] < CRASH_SHOWN_SECONDS:
            return f'The "{self.name}" worker crashed ({self._crash[1]}) and was restarted.'
        return None


class Workers:
    """A program's workers, which stop together when the `with` block ends."""

    def __init__(self, changes: ChangeSignal, clock: Callable[[], float] = time.monotonic) -> None:
        self._changes = changes
        self._clock = clock
        self._lock = threading.Lock()
        self._workers: list[Worker] = []
        self._stopped = False

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self, name: str, work: Work, *, hung_seconds: float = HUNG_SECONDS) -> Worker:
        worker = Worker(name, work, self._clock, hung_seconds)
        with self._lock:
            if self._stopped:
                worker.ask_to_stop()
            worker.start()
            self._workers = [*self._alive(), worker]
        return worker

    def health(self) -> Health:
        if troubles := [trouble for worker in self._alive() if (trouble := worker.trouble())]:
            fix = "If this lasts, download the diagnostics and restart the table."
            return Health("Background work", "trouble", " ".join([*troubles, fix]))
        return Health("Background work", "ok", "Running.")

    def stop(self) -> list[str]:
        """Signal them all, wait for `STOP_SECONDS` at most, and name those that are still running."""
        with self._lock:
            self._stopped = True
        for worker in self._workers:
            worker.ask_to_stop()
        self._changes.notify()
        deadline = time.monotonic() + STOP_SECONDS
        for worker in self._workers:
            worker.join(max(0, deadline - time.monotonic()))
        stragglers = [worker.name for worker in self._alive()]
        for name in stragglers:
            log.error('The "%s" worker did not stop within %g s, and was left behind.', name, STOP_SECONDS)
        return stragglers

    def _alive(self) -> list[Worker]:
        return [worker for worker in self._workers if worker.is_alive()]


def in_background(name: str, job: Callable[[], T]) -> Future[T]:
    """Run one job that may never return, such as a call on a failing USB stick, on a thread that can be abandoned."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name=name, daemon=True).start()
    return future
