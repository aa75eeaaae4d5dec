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

FORMAT = 1

log = logging.getLogger(__name__)


class Versioned(Struct, frozen=True, kw_only=True):
    format: int = FORMAT


T = TypeVar("T", bound=Versioned)


def load(path: Path, kind: type[T]) -> T:
    """A damaged file is set aside. Without it alerts sound again, which is better than not starting."""
    try:
        data = path.read_bytes()
        if (version := msgspec.json.decode(data, type=Versioned).format) > FORMAT:
            raise Problem(
                f"{path} has format {version}, and this Wonder Table reads up to format {FORMAT}. "
                "It was left untouched: upgrade Wonder Table to open it."
            )
        return msgspec.json.decode(data, type=kind)
    except FileNotFoundError:
        return kind()
    except OSError as error:
        raise Problem(f"{path} cannot be read: {error.strerror}. Check its permissions.") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        aside = path.with_suffix(".damaged")
        move_durably(path, aside)
        log.warning("%s is damaged (%s), so it is now %s. Answered alerts may sound again.", path, error, aside.name)
        return kind()


def save(path: Path, contents: Versioned) -> None:
    try:
        write_durably(path, msgspec.json.encode(contents))
    except OSError as error:
        raise NotStored(f"That could not be saved ({error.strerror}). Free some disk space and try again.") from error
