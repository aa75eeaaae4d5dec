"""A small value that outlasts a power cut."""

from __future__ import annotations

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from pi_app.files import write_durably
from pi_app.problem import Problem
from pi_app.stored import Newer, Unreadable, read_stored

FORMAT = 1
T = TypeVar("T", bound=msgspec.Struct)


class Kept(Generic[T]):
    """A file that cannot be used is never written over. The default stands in, and `trouble` says why."""

    def __init__(self, path: Path, default: T) -> None:
        self.value = default
        self._path = path
        self._lock = threading.Lock()
        self._unusable = self._load()
        self.trouble = self._unusable

    def change(self, edit: Callable[[T], T]) -> None:
        """The change takes effect even if it cannot be stored, so that a full disk cannot prevent a blackout."""
        with self._lock:
            self.value = edit(self.value)
            self.trouble = self._unusable or self._store()
            if self.trouble:
                raise Problem(f"{self.trouble} The change lasts only until the table restarts.")

    def _load(self) -> str | None:
        try:
            self.value = read_stored(self._path, type(self.value), FORMAT) or self.value
        except Newer as newer:
            return str(newer)
        except Unreadable as error:
            return f"{self._path} cannot be read ({error}). Restore it, or move it away, and restart."
        return None

    def _store(self) -> str | None:
        try:
            write_durably(self._path, msgspec.json.encode({"format": FORMAT, **msgspec.structs.asdict(self.value)}))
        except OSError as error:
            return f"{self._path} could not be saved ({error.strerror}). Check the disk."
        return None
