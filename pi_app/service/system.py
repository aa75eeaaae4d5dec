"""Running for a whole weekend under Linux: systemd's watchdog, and keeping the process small."""

from __future__ import annotations

import ctypes
import gc
import logging
import os
import socket
import threading
from contextlib import suppress

from pi_app.base.errors import NotStored
from pi_app.base.memory import trim_memory
from pi_app.table.table import Table

# Several to a deadline, so that one slow write to the card is not taken for a hang.
BEATS_PER_DEADLINE = 6
M_ARENA_MAX = -8
ARENAS = 2
TRIM_SECONDS = 10

log = logging.getLogger(__name__)


def notify_systemd(message: str) -> None:
    """Send one of sd_notify's messages, such as READY=1. Outside systemd it does nothing."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    if address.startswith("@"):
        address = "\0" + address[1:]
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.sendto(message.encode(), socket.MSG_DONTWAIT, address)
    except OSError as error:
        log.warning("systemd did not hear %s: %s", message, error)


def feed_watchdog(table: Table, stopping: threading.Event) -> None:
    """If systemd has a watchdog on the table, tell it that all is well for as long as a move could be taken."""
    interval = int(os.environ.get("WATCHDOG_USEC", "0")) / 1e6 / BEATS_PER_DEADLINE
    while interval and not stopping.wait(interval):
        try:
            with table.turn():
                notify_systemd("WATCHDOG=1")
        except NotStored:
            log.error("The writer is stuck. If it stays so, systemd will restart the table.")


def share_memory_between_threads() -> None:
    """glibc gives threads their own pools and seldom shrinks them, which looks like a leak.

    Call it before starting any. Other C libraries have no such setting, and no such habit.
    """
    with suppress(AttributeError, OSError):
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, ARENAS)


def keep_imports_from_the_collector() -> None:
    """A full collection stops every thread, and most of what it would walk is modules that never go. Call it once."""
    gc.freeze()


def return_free_memory(stopping: threading.Event) -> None:
    while not stopping.wait(TRIM_SECONDS):
        trim_memory()
