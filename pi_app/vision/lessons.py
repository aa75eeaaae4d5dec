"""What the camera has been taught, kept on disk. Looks depend on the bare map, so each map has its own file."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from pi_app.files import write_durably
from pi_app.games.attunement.board import Artwork
from pi_app.problem import Problem
from pi_app.stored import Newer, Unreadable, read_stored
from pi_app.vision.judging import Example

FORMAT = 1
# The most that are kept of each concept. What play teaches never pushes out what a ref taught.
MOST_TAUGHT, MOST_LEARNED, MOST_BARE = 100, 20, 400


class _Stored(Struct, frozen=True):
    format: int = FORMAT
    taught: list[Example] = []
    learned: list[Example] = []


class Lessons:
    """A file that cannot be used is left as it is, with `trouble` saying why, until a ref forgets everything."""

    def __init__(self, folder: Path, artwork: Artwork) -> None:
        self._path = folder / f"lessons-{hashlib.sha256(msgspec.json.encode(artwork)).hexdigest()[:16]}.json"
        self._stored = _Stored()
        self._newer = False
        self.trouble: str | None = None
        try:
            self._stored = read_stored(self._path, _Stored, FORMAT) or self._stored
        except Newer as newer:
            self._newer, self.trouble = True, str(newer)
        except Unreadable:
            self.trouble = f"{self._path} is damaged. Choose Forget all, and teach the stickers again."

    @property
    def examples(self) -> list[Example]:
        return self._stored.taught + self._stored.learned

    def counts(self) -> dict[str, int]:
        return dict(Counter(each.concept for each in self.examples if each.concept))

    def teach(self, examples: Iterable[Example]) -> None:
        self._store(_newest([*self._stored.taught, *examples], MOST_TAUGHT), self._stored.learned)

    def learn(self, examples: Iterable[Example]) -> None:
        self._store(self._stored.taught, _newest([*self._stored.learned, *examples], MOST_LEARNED))

    def forget(self, concept: str | None = None) -> None:
        """One concept's examples, or with none given all of them."""
        if concept is None and not self._newer:
            self.trouble = None
        self._store(
            *(
                [e for e in kept if concept not in (None, e.concept)]
                for kept in (self._stored.taught, self._stored.learned)
            )
        )

    def _store(self, taught: list[Example], learned: list[Example]) -> None:
        if self.trouble:
            raise Problem(self.trouble)
        stored = _Stored(FORMAT, taught, learned)
        try:
            write_durably(self._path, msgspec.json.encode(stored))
        except OSError as error:
            raise Problem(f"The lesson could not be stored: {error.strerror}. Free some space.") from error
        self._stored = stored


def _newest(examples: Sequence[Example], most: int) -> list[Example]:
    left = Counter(each.concept for each in examples)
    kept = []
    for each in examples:
        if left[each.concept] <= (most if each.concept else MOST_BARE):
            kept.append(each)
        left[each.concept] -= 1
    return kept
