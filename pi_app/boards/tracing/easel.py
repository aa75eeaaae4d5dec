"""The one tracing in progress, kept on disk at each change so that a restart or another phone can carry on."""

from __future__ import annotations

import threading
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pi_app.boards.tracing.draft import Draft
from pi_app.files import digest_of, write_durably
from pi_app.games.attunement.board import Artwork
from pi_app.games.interface import Refusal
from pi_app.games.ports import NotStored
from pi_app.problem import Problem
from pi_app.stored import Unreadable, read_stored

FORMAT = 1


class Tracing(Struct, frozen=True):
    """`revision` rises with each change, and `photo.picture` is the photo's digest."""

    format: int
    revision: int
    photo: Artwork
    draft: Draft


class Easel:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "tracing.json"
        self._lock = threading.RLock()

    def tracing(self) -> Tracing | None:
        try:
            return read_stored(self._file, Tracing, FORMAT)
        except Unreadable as error:
            raise Problem(
                f"The saved tracing cannot be read ({error}). Move {self._file} away to start again."
            ) from error

    def started(self) -> tuple[Tracing, bytes]:
        """The tracing and its photo."""
        with self._lock:
            tracing = self._begun()
            try:
                return tracing, self._photo_file(tracing).read_bytes()
            except OSError as error:
                raise Problem(f"The tracing's photo cannot be read: {error.strerror}. Start again.") from error

    def begin(self, jpeg: bytes, width: int, height: int, draft: Draft) -> Tracing:
        """Replace any earlier tracing. Its photo goes last, so a power cut leaves one whole tracing or the other."""
        with self._lock:
            earlier = self.tracing()
            photo = Artwork(width, height, picture=digest_of(jpeg))
            tracing = Tracing(FORMAT, earlier.revision + 1 if earlier else 1, photo, draft)
            _store(self._photo_file(tracing), jpeg)
            _store(self._file, msgspec.json.encode(tracing))
            for old in set(self._file.parent.glob("*.jpg")) - {self._photo_file(tracing)}:
                old.unlink()
            return tracing

    def save(self, revision: int, draft: Draft) -> Tracing:
        """Store a change made to `revision`. Sent twice, as after a lost answer, it is stored once."""
        with self._lock:
            tracing = self._begun()
            if draft == tracing.draft:
                return tracing
            if revision != tracing.revision:
                raise Refusal("stale_screen", "The tracing was changed on another phone.")
            tracing = replace(tracing, revision=revision + 1, draft=draft)
            _store(self._file, msgspec.json.encode(tracing))
            return tracing

    def _begun(self) -> Tracing:
        if (tracing := self.tracing()) is None:
            raise Refusal("no_tracing", "No map is being traced. Start with a photo.")
        return tracing

    def _photo_file(self, tracing: Tracing) -> Path:
        return self._file.with_name(f"{tracing.photo.picture}.jpg")


def _store(path: Path, data: bytes) -> None:
    try:
        write_durably(path, data)
    except OSError as error:
        raise NotStored(f"The tracing could not be saved: {error.strerror}.") from error
