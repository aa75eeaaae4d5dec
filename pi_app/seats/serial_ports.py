"""Finding the serial ports that may hold a box, and serving each one. All of a box's I/O is here."""

from __future__ import annotations

import errno
import termios
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple, Protocol

import serial

from pi_app.base.threads import Workers
from pi_app.seats.box import SeatBox
from pi_app.seats.link import RESEND_SECONDS
from pi_app.seats.protocol import BAUD

# The USB bridges on Nanos: FTDI's FT232R on Arduino's own, and WCH's CH340 on most copies.
USB_SERIAL_IDS = {(0x0403, 0x6001), (0x1A86, 0x7523)}


# Opening the port resets a Nano, and the old bootloader takes a second and a half.
SILENCE_TIMEOUT_SECONDS = 6.0
REOPEN_SECONDS = 0.5
STOP_SECONDS = 2.0


class ListedPort(Protocol):
    device: str
    vid: int | None
    pid: int | None


PortLister = Callable[[], Iterable[ListedPort]]


class CandidatePort(NamedTuple):
    """A port that may hold a box. `inode` differs each time that a device is plugged in, even at the same path."""

    path: str
    inode: int


def system_ports() -> Iterable[ListedPort]:
    from serial.tools.list_ports import comports

    return comports()


def candidates(list_ports: PortLister) -> set[CandidatePort]:
    found = set()
    for port in list_ports():
        if (port.vid, port.pid) in USB_SERIAL_IDS:
            try:
                found.add(CandidatePort(port.device, Path(port.device).stat().st_ino))
            except FileNotFoundError:
                continue
    return found


class SerialWorker:
    """Serves a box on a thread of its own, so that a dead or slow one holds up no other.

    A port that goes quiet is reopened, which resets a hung Nano. But while `probing`, a port that has never answered is
    taken to be another device's, and is closed for good.
    """

    def __init__(self, box: SeatBox, workers: Workers, clock: Callable[[], float], *, probing: bool = False) -> None:
        self.box = box
        self.probing = probing
        self._clock = clock
        self._port: serial.Serial | None = None
        self._port_lock = threading.Lock()
        self._thread = workers.start(f"seat box on {box.path}", self._keep_open)

    @property
    def stopped(self) -> bool:
        return not self._thread.is_alive()

    def wake(self) -> None:
        self.box.mark_outdated()
        with self._port_lock:
            if self._port:
                self._port.cancel_read()

    def close(self) -> None:
        self._thread.ask_to_stop()
        self.wake()
        self._thread.join(STOP_SECONDS)

    def _keep_open(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            try:
                self._serve(stopping)
                self.box.trouble = "No seat box answers. Check its cable, or flash it with `wondertable seats flash`."
                if self.probing:
                    return
            except (OSError, termios.error, ValueError) as error:
                self.box.trouble = explain(error)
            finally:
                self.box.link.mark_closed()
            stopping.wait(REOPEN_SECONDS)

    def _serve(self, stopping: threading.Event) -> None:
        """Returns when the box has been silent for too long."""
        path, link, opened_at = self.box.path, self.box.link, self._clock()
        with serial.Serial(path, BAUD, timeout=RESEND_SECONDS / 2, write_timeout=1, exclusive=True) as port:
            self._set_port(port)
            try:
                while not stopping.is_set() and self._clock() - max(opened_at, link.heard_at) < SILENCE_TIMEOUT_SECONDS:
                    data = port.read(1)
                    data += port.read(port.in_waiting)
                    answer = self.box.step(data, self._clock())
                    if link.heard_at >= opened_at:
                        self.probing, self.box.trouble = False, None
                    if answer:
                        port.write(answer)
            finally:
                self._set_port(None)

    def _set_port(self, port: serial.Serial | None) -> None:
        with self._port_lock:
            self._port = port


def explain(error: Exception) -> str:
    """A serial error's cause and fix, in words for a ref."""
    match getattr(error, "errno", None):
        case errno.EACCES:
            return "The port may not be opened. Add this user to the dialout group."
        case errno.EAGAIN | errno.EBUSY:
            return "Another program is using the port. Stop it."
        case errno.ENOENT:
            return "The port is not there. Plug the box in."
    return f"The port failed ({error}). Check the cable."
