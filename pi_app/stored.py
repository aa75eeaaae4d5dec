"""Reading the small JSON files that parts keep. Each has a `format`, so that a newer one is never misread."""

from __future__ import annotations

from pathlib import Path
from typing import TypeVar

import msgspec

from pi_app.problem import Problem

T = TypeVar("T")


class Newer(Problem):
    """A later release wrote the file. Leave it untouched."""


class Unreadable(Exception):
    """Its message is only the cause, since the mend depends on what the file was for."""


class _Stamp(msgspec.Struct):
    format: int


def read_stored(path: Path, kind: type[T], newest_format: int) -> T | None:
    """The file's contents, or None if there is no file."""
    try:
        data = path.read_bytes()
        if (found := msgspec.json.decode(data, type=_Stamp).format) > newest_format:
            raise Newer(
                f"{path} has format {found}, from a newer Wonder Table. It was left untouched: upgrade to open it."
            )
        return msgspec.json.decode(data, type=kind)
    except FileNotFoundError:
        return None
    except (OSError, UnicodeError, msgspec.DecodeError) as error:
        raise Unreadable(str(error)) from error
