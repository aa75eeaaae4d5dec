"""Stores the labelled examples that the camera is taught, from a ref's page or from a photo with a list of stickers.

How a sticker looks depends on the bare map, so each map has its own file.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from pi_app.base.errors import NotStored, Problem
from pi_app.base.files import digest_of
from pi_app.base.store import JsonStore, NewerFormat
from pi_app.boards.headings import Sheet, read_rows
from pi_app.boards.sheet import BadCell, ErrorCollector
from pi_app.games.attunement.board import Artwork, Board
from pi_app.vision.classifier import LabelledExample
from pi_app.vision.pictures import read_picture
from pi_app.vision.reader import LONGEST_SIDE, Reader

# The most that are kept of each concept. What play teaches never pushes out what a ref taught.
MOST_TAUGHT, MOST_LEARNED, MOST_BARE = 100, 20, 400


class _ExamplesFile(Struct, frozen=True):
    taught: list[LabelledExample] = []
    learned: list[LabelledExample] = []


class ExampleStore:
    """A file that cannot be used is left as it is, with `trouble` saying why, until a ref forgets everything."""

    def __init__(self, folder: Path, artwork: Artwork) -> None:
        self._file = JsonStore(folder / f"lessons-{digest_of(msgspec.json.encode(artwork))[:16]}.json", _ExamplesFile)
        self._stored = _ExamplesFile()
        self._newer = False
        self.trouble: str | None = None
        try:
            self._stored = self._file.read() or self._stored
        except NewerFormat as newer:
            self._newer, self.trouble = True, str(newer)
        except Problem:
            self.trouble = f"{self._file.path} is damaged. Choose Forget all, and teach the stickers again."

    @property
    def examples(self) -> list[LabelledExample]:
        return self._stored.taught + self._stored.learned

    def counts(self) -> dict[str, int]:
        return dict(Counter(each.concept for each in self.examples if each.concept))

    def teach(self, examples: Iterable[LabelledExample]) -> None:
        self._store(_newest([*self._stored.taught, *examples], MOST_TAUGHT), self._stored.learned)

    def learn(self, examples: Iterable[LabelledExample]) -> None:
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

    def _store(self, taught: list[LabelledExample], learned: list[LabelledExample]) -> None:
        if self.trouble:
            raise Problem(self.trouble)
        stored = _ExamplesFile(taught, learned)
        try:
            self._file.write(stored)
        except NotStored as error:
            raise Problem(str(error)) from error
        self._stored = stored


def _newest(examples: Sequence[LabelledExample], most: int) -> list[LabelledExample]:
    left = Counter(each.concept for each in examples)
    kept = []
    for each in examples:
        if left[each.concept] <= (most if each.concept else MOST_BARE):
            kept.append(each)
        left[each.concept] -= 1
    return kept


def read_labels(path: Path, board: Board) -> dict[str, str | None]:
    """Every city's sticker. One that is not listed, or has a blank concept, is bare."""
    report = ErrorCollector()
    listed: dict[str, str | None] = {}
    for row in read_rows(path, Sheet("labels", ("city", "concept")), report):
        with report.at_row(row):
            city = board.city_names.find(row.text("city"))
            concept = board.concept_names.find(row["concept"]) if row["concept"] else None
            if listed.get(city, concept) != concept:
                raise BadCell(f"{city} is already listed with another sticker. Keep only the top one.")
            listed[city] = concept
    report.raise_if_any()
    return {city: listed.get(city) for city in board.cities}


def lesson(reader: Reader, photo: Path, labels: Path) -> list[LabelledExample]:
    stickers = read_labels(labels, reader.bare.board)
    analysis = reader.read(read_picture(photo, LONGEST_SIDE))
    if analysis is None:
        raise Problem(f"{photo}: This board's map is not in the picture. Teach from a sharp photo of the whole map.")
    try:
        return analysis.examples(stickers)
    except Problem as problem:
        raise Problem(f"{photo}: {problem}") from problem
