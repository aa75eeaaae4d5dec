"""The small JSON files in the data folder. Each has a `format`, so that a newer one is never misread."""

from __future__ import annotations

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from pi_app.base.errors import NotStored, Problem
from pi_app.base.files import write_durably

T = TypeVar("T", bound=Struct)
CHECKSUM = "crc32"


class NewerFormat(Problem):
    """A later release wrote the file. Leave it untouched."""


class DamagedFile(Problem):
    """The file is not what was stored. Its owner may know a better fix than the message's."""

    def __init__(self, path: Path, cause: Exception) -> None:
        super().__init__(f"{path} is damaged ({cause}). Restore it, or move it away, and restart.")
        self.cause = cause


class _Header(Struct):
    # The first release wrote keys.json with no format.
    format: int = 1


@dataclass(frozen=True)
class JsonStore(Generic[T]):
    """One value of `kind`, in a file that a power cut leaves whole. `format` is the newest that can be read."""

    path: Path
    kind: type[T]
    format: int = 1

    def read(self) -> T | None:
        """None if there is no file. Raises `NewerFormat`, `DamagedFile`, or `Problem` if the file will not open."""
        try:
            data = self.path.read_bytes()
            if (found := msgspec.json.decode(data, type=_Header).format) > self.format:
                raise NewerFormat(
                    f"{self.path} has format {found}, from a newer Wonder Table. "
                    "It was left untouched: upgrade to open it."
                )
            return msgspec.json.decode(data, type=self.kind)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise Problem(f"{self.path} cannot be read: {error.strerror}. Check its permissions.") from error
        except (UnicodeError, msgspec.DecodeError) as error:
            raise DamagedFile(self.path, error) from error

    def write(self, value: T) -> None:
        """Raises `NotStored`."""
        fields = {"format": self.format} | msgspec.to_builtins(value)
        try:
            write_durably(self.path, msgspec.json.encode(fields | {CHECKSUM: _checksum(fields)}))
        except OSError as error:
            raise NotStored(
                f"{self.path} could not be saved ({error.strerror}). Free some disk space and try again."
            ) from error


def is_intact(path: Path) -> bool:
    """Whether a store's file is as it was written. One with no checksum, as release 0.1.0 wrote, need only be JSON."""
    try:
        fields = msgspec.json.decode(path.read_bytes(), type=dict[str, object])
    except (OSError, UnicodeError, msgspec.DecodeError):
        return False
    return CHECKSUM not in fields or fields.pop(CHECKSUM) == _checksum(fields)


def _checksum(fields: dict[str, object]) -> int:
    return zlib.crc32(msgspec.json.encode(fields))
