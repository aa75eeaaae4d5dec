"""What the long-running commands share."""

from __future__ import annotations

import faulthandler
import os
import signal
import threading
from pathlib import Path

import click

from pi_app.web.keys import Keys

LONGEST_STOP_SECONDS = 9.5

FOLDER = click.Path(file_okay=False, path_type=Path)
PORT = click.IntRange(0, 65535)
DATA = click.option("--data", type=FOLDER, required=True, help="Where the table keeps everything.")


def ref_token() -> str | None:
    return os.environ.get("WONDERTABLE_REF_TOKEN", "").strip() or None


def show_keys(keys: Keys, address: str) -> None:
    import segno

    segno.make(address + keys.sign_in_path("ref")).terminal(compact=True)
    click.echo(f"Refs scan this code, or open {address} and type {keys.pins['ref']}.")
    click.echo(f"GameOps's PIN is {keys.pins['gameops']}.")
    click.echo("Players scan their seat's code from a ref's phone, under More > Sign-in codes.")
    click.echo(f"The shared screen is at {address}/display")


def stop_signal() -> threading.Event:
    """An event that Ctrl+C or the system sets."""
    stopping = threading.Event()

    def stop(*_: object) -> None:
        # Python waits at its exit for a request that has hung. This ends the process anyway, and shows where.
        if not stopping.is_set():
            faulthandler.dump_traceback_later(LONGEST_STOP_SECONDS, exit=True)
        stopping.set()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    return stopping
