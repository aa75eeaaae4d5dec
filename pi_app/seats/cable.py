"""A serial port with a box on it: the only place that does a box's I/O."""

from __future__ import annotations

import errno
import logging
import termios
import threading
import time
from collections.abc import Callable

import serial

from pi_app.seats.box import Box
from pi_app.seats.link import RESEND_SECONDS
from pi_app.seats.messages import BAUD

# Opening the port resets a Nano, and the old bootloader takes a second and a half.
GREETING_SECONDS = 6.0
REOPEN_SECONDS = 0.5
STOP_SECONDS = 2.0

log = logging.getLogger(__name__)


class Cable:
    """Serves a box on a thread of its own, so that a dead or slow one holds up no other.

    A port that goes quiet is opened again, which resets a hung Nano. But if it is `on_trial` and
    has never spoken, it is some other device's, and is closed for good.
    """

    def __init__(self, box: Box, clock: Callable[[], float] = time.monotonic, *, on_trial: bool = False) -> None:
        self.box = box
        self.on_trial = on_trial
        self._clock = clock
        self._port: serial.Serial | None = None
        self._port_lock = threading.Lock()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_open, name=f"seat box on {box.path}", daemon=True)
        self._thread.start()

    @property
    def given_up(self) -> bool:
        return not self._thread.is_alive()

    def wake(self) -> None:
        self.box.look_again()
        with self._port_lock:
            if self._port:
                self._port.cancel_read()

    def close(self) -> None:
        self._stopping.set()
        self.wake()
        self._thread.join(STOP_SECONDS)

    def _keep_open(self) -> None:
        while not self._stopping.is_set():
            try:
                self._serve()
                self.box.trouble = "No seat box answers. Check its cable, or flash it with `wondertable seats flash`."
                if self.on_trial:
                    return
            except (OSError, termios.error, ValueError) as error:
                self.box.trouble = explain(error)
            except Exception:
                log.exception("The seat box on %s failed, and will be reconnected.", self.box.path)
            self.box.link.hang_up()
            self._stopping.wait(REOPEN_SECONDS)

    def _serve(self) -> None:
        """Returns when the box has been silent for too long."""
        path, link, opened_at = self.box.path, self.box.link, self._clock()
        with serial.Serial(path, BAUD, timeout=RESEND_SECONDS / 2, write_timeout=1, exclusive=True) as port:
            self._hold(port)
            try:
                while not self._stopping.is_set() and self._clock() - max(opened_at, link.heard_at) < GREETING_SECONDS:
                    data = port.read(1)
                    data += port.read(port.in_waiting)
                    answer = self.box.step(data, self._clock())
                    if link.heard_at >= opened_at:
                        self.on_trial, self.box.trouble = False, None
                    if answer:
                        port.write(answer)
            finally:
                self._hold(None)

    def _hold(self, port: serial.Serial | None) -> None:
        with self._port_lock:
            self._port = port


def explain(error: Exception) -> str:
    match getattr(error, "errno", None):
        case errno.EACCES:
            return "The port may not be opened. Add this user to the dialout group."
        case errno.EAGAIN | errno.EBUSY:
            return "Another program is using the port. Stop it."
        case errno.ENOENT:
            return "The port is not there. Plug the box in."
    return f"The port failed ({error}). Check the cable."
