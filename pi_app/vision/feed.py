"""Keeping only a source's newest frame, and starting the source again when it fails or hangs."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing

from pi_app.problem import Problem
from pi_app.vision.frames import Frame
from pi_app.vision.sources import Frames

HUNG_SECONDS = 8.0
RETRY_SECONDS = 1.0

log = logging.getLogger(__name__)


class Feed:
    """Each attempt at the source has a thread of its own, since a hung driver can only be walked away from."""

    def __init__(
        self, source: Callable[[threading.Event], Frames] | None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.newest: Frame | None = None
        self.trouble: str | None = None
        self.outages = 0
        """How many times the source has been lost, so that things may have happened unseen."""
        self._source, self._clock = source, clock
        self._arrived = threading.Condition()
        self._cancelled = threading.Event()
        self._cancelled.set()
        self._thread: threading.Thread | None = None
        self._heard = self._retry_at = clock()
        self._closed = self._delivering = False

    def tend(self) -> None:
        """Call this often."""
        with self._arrived:
            if self._source is None or self._closed:
                return
            if not self._cancelled.is_set() and self._clock() - self._heard > HUNG_SECONDS:
                self._give_up("The camera has stopped answering, and is being restarted. Check its cable.")
            if self._cancelled.is_set() and self._clock() >= self._retry_at:
                self._cancelled, self._heard = threading.Event(), self._clock()
                self._thread = threading.Thread(
                    target=self._pump, args=(self._source, self._cancelled), name="camera source", daemon=True
                )
                self._thread.start()

    def restart(self) -> None:
        with self._arrived:
            if self._source:
                self._give_up(None)

    def close(self) -> None:
        with self._arrived:
            self._closed = True
            self._cancelled.set()
            self._arrived.notify_all()
        if self._thread:
            self._thread.join(2)

    def offer(self, frame: Frame) -> None:
        with self._arrived:
            self.newest = frame
            self._arrived.notify_all()

    def discard(self, frame: Frame) -> None:
        with self._arrived:
            if self.newest is frame:
                self.newest = None

    def after(self, frame: Frame | None, patience: float) -> Frame | None:
        """The newest frame, once it is not this one. If none comes in time, still the newest."""
        with self._arrived:
            self._arrived.wait_for(lambda: self.newest is not frame or self._closed, patience)
            return self.newest

    def _pump(self, source: Callable[[threading.Event], Frames], cancelled: threading.Event) -> None:
        trouble = "The camera stopped, and is being restarted."
        try:
            with closing(source(cancelled)) as frames:
                for frame in frames:
                    with self._arrived:
                        if cancelled.is_set():
                            return
                        self._take(frame)
        except Problem as problem:
            trouble = str(problem)
        except Exception:
            log.exception("The camera's source failed.")
        with self._arrived:
            if not cancelled.is_set():
                self._give_up(trouble)

    def _take(self, frame: Frame | Problem | None) -> None:
        self._heard = self._clock()
        if frame is not None or not self._delivering:
            self.trouble = str(frame) if isinstance(frame, Problem) else None
        self._delivering = True
        if isinstance(frame, Frame):
            self.offer(frame)

    def _give_up(self, trouble: str | None) -> None:
        if trouble and trouble != self.trouble:
            log.warning("%s", trouble)
        self._cancelled.set()
        self.trouble, self._retry_at = trouble, self._clock() + RETRY_SECONDS
        if self._delivering:
            self.newest, self._delivering = None, False
            self.outages += 1
        self._arrived.notify_all()
