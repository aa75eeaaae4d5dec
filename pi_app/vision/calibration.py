"""The files of what the camera was taught. How anything looks depends on the map, so each map has its own."""

from __future__ import annotations

from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from pi_app.base.errors import NotStored, Problem
from pi_app.base.files import digest_of
from pi_app.base.store import JsonStore, NewerFormat
from pi_app.games.attunement.board import Artwork

T = TypeVar("T", bound=Struct)


def map_key(artwork: Artwork) -> str:
    return digest_of(msgspec.json.encode(artwork))[:16]


class CalibrationFile(Generic[T]):
    """A file that cannot be used is left as it is, with `trouble` saying why, until a ref forgets everything."""

    def __init__(self, folder: Path, name: str, artwork: Artwork, empty: T, fix: str, format: int = 1) -> None:
        self._file = JsonStore(folder / f"{name}-{map_key(artwork)}.json", type(empty), format)
        self.value = self._empty = empty
        self._newer = False
        self.trouble: str | None = None
        try:
            self.value = self._file.read() or empty
        except NewerFormat as newer:
            self._newer, self.trouble = True, str(newer)
        except Problem:
            self.trouble = f"{self._file.path} is damaged. Choose Forget all {fix}."

    def store(self, value: T) -> None:
        if self.trouble:
            raise Problem(self.trouble)
        try:
            self._file.write(value)
        except NotStored as error:
            raise Problem(str(error)) from error
        self.value = value

    def clear(self) -> None:
        if not self._newer:
            self.trouble = None
        self.store(self._empty)
