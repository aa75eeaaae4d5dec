"""Tells systemd that the table is up, and goes on telling it for as long as a move could be taken."""

from __future__ import annotations

import logging
import os
import socket
import threading
from functools import partial
from typing import TYPE_CHECKING

from pi_app.games.ports import NotStored

if TYPE_CHECKING:
    from pi_app.service.service import Service
    from pi_app.table.table import Table

# Several to a deadline, so that one slow write to the card is not taken for a hang.
BEATS_PER_DEADLINE = 6

log = logging.getLogger(__name__)


def attach(service: Service) -> None:
    # The installer reads the status, to tell a table that serves from one that came up on its rescue page.
    notify("READY=1\nSTATUS=Serving")
    if microseconds := int(os.environ.get("WATCHDOG_USEC", "0")):
        interval = microseconds / 1e6 / BEATS_PER_DEADLINE
        service.run_in_background("watchdog", partial(_beat, service.table, interval))


def notify(message: str) -> None:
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


def _beat(table: Table, interval: float, stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            with table.turn():
                notify("WATCHDOG=1")
        except NotStored:
            log.error("The writer is stuck. If it stays so, systemd will restart the table.")
        stopping.wait(interval)
