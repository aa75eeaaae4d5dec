"""The folder where a table keeps everything. One table at a time may use it."""

from __future__ import annotations

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pi_app.problem import Problem

JOURNAL = "journal.sqlite"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make the folder if need be, and hold its lock. The system frees it if the process dies."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (folder / "lock").open("a")
    except OSError as error:
        raise Problem(f"{folder} cannot be used for data: {error.strerror}. Choose another --data.") from error
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Problem(f"Another table is using {folder}. Stop it, or choose another --data.") from None
        yield
