"""A small JSON file with a format version."""

from __future__ import annotations

import logging
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from pi_app.files import move_durably, write_durably
from pi_app.games.ports import NotStored
from pi_app.problem import Problem
from pi_app.stored import Unreadable, read_stored

FORMAT = 1

log = logging.getLogger(__name__)


class Versioned(Struct, frozen=True, kw_only=True):
    format: int = FORMAT


T = TypeVar("T", bound=Versioned)


def load(path: Path, kind: type[T]) -> T:
    """A damaged file is set aside. Without it alerts sound again, which is better than not starting."""
    try:
        return read_stored(path, kind, FORMAT) or kind()
    except Unreadable as error:
        if isinstance(error.__cause__, OSError):
            raise Problem(f"{path} cannot be read: {error.__cause__.strerror}. Check its permissions.") from error
        aside = path.with_suffix(".damaged")
        move_durably(path, aside)
        log.warning("%s is damaged (%s), so it is now %s. Answered alerts may sound again.", path, error, aside.name)
        return kind()


def save(path: Path, contents: Versioned) -> None:
    try:
        write_durably(path, msgspec.json.encode(contents))
    except OSError as error:
        raise NotStored(f"That could not be saved ({error.strerror}). Free some disk space and try again.") from error
