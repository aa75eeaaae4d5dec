"""What the long-running commands share."""

from __future__ import annotations

import os
import signal
import threading
from pathlib import Path

import click

FOLDER = click.Path(file_okay=False, path_type=Path)
PORT = click.IntRange(0, 65535)


def ref_token() -> str | None:
    return os.environ.get("WONDERTABLE_REF_TOKEN", "").strip() or None


def stop_signal() -> threading.Event:
    """An event that Ctrl+C or the system sets."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    return stopping
