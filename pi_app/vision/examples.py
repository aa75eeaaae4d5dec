"""Stores the labelled examples that the camera is taught, from a ref's page or from a photo with a list of stickers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pi_app.base.errors import Problem
from pi_app.boards.headings import Sheet, read_rows
from pi_app.boards.sheet import BadCell, ErrorCollector
from pi_app.games.attunement.board import Artwork, Board
from pi_app.vision.calibration import CalibrationFile
from pi_app.vision.classifier import UNSURE, LabelledExample
from pi_app.vision.finder import NETWORK
from pi_app.vision.pictures import read_picture
from pi_app.vision.reader import LONGEST_SIDE, Reader

# The most that are kept of each concept. What play teaches never pushes out what a ref taught.
MOST_TAUGHT, MOST_LEARNED, MOST_BARE = 100, 20, 400
FORMAT = 2


class _ExamplesFile(Struct, frozen=True):
    """`finder` is the digest of the network that made the examples' signatures. Format 1 had none."""

    taught: list[LabelledExample] = []
    learned: list[LabelledExample] = []
    finder: str = ""


class ExampleStore:
    def __init__(self, folder: Path, artwork: Artwork) -> None:
        self.file = CalibrationFile(folder, "lessons", artwork, _ExamplesFile(), "and teach the stickers again", FORMAT)
        self._finder, stored = NETWORK.digest, self.file.value
        if stored.finder != self._finder:
            # Another finder's signatures mean nothing to this one. The colours still hold.
            taught, learned = ([replace(e, signature=()) for e in each] for each in (stored.taught, stored.learned))
            self.file.value = _ExamplesFile(taught, learned)

    @property
    def examples(self) -> list[LabelledExample]:
        return self.file.value.taught + self.file.value.learned

    def counts(self) -> dict[str, int]:
        return dict(Counter(each.concept for each in self.examples if each.concept))

    def teach(self, examples: Iterable[LabelledExample]) -> None:
        stored = self.file.value
        self._store(_newest([*stored.taught, *examples], MOST_TAUGHT), stored.learned)

    def learn(self, examples: Iterable[LabelledExample]) -> None:
        stored = self.file.value
        self._store(stored.taught, _newest([*stored.learned, *examples], MOST_LEARNED))

    def forget(self, concept: str | None = None) -> None:
        """One concept's examples, or with none given all of them."""
        if concept is None:
            self.file.clear()
        else:
            both = self.file.value.taught, self.file.value.learned
            self._store(*([e for e in examples if e.concept != concept] for examples in both))

    def _store(self, taught: list[LabelledExample], learned: list[LabelledExample]) -> None:
        self.file.store(_ExamplesFile(taught, learned, self._finder))


def _newest(examples: Sequence[LabelledExample], most: int) -> list[LabelledExample]:
    left = Counter(each.concept for each in examples)
    kept = []
    for each in examples:
        if left[each.concept] <= (most if each.concept else MOST_BARE):
            kept.append(each)
        left[each.concept] -= 1
    return kept


def read_labels(path: Path, board: Board) -> dict[str, str | None]:
    """Every city's sticker. One that is not listed, or has a blank concept, is bare. One marked "?" is left out."""
    report = ErrorCollector()
    listed: dict[str, str | None] = {}
    for row in read_rows(path, Sheet("labels", ("city", "concept")), report):
        with report.at_row(row):
            city = board.city_names.find(row.text("city"))
            typed = row["concept"] or None
            concept = typed if typed is None or typed == UNSURE else board.concept_names.find(typed)
            if listed.get(city, concept) != concept:
                raise BadCell(f"{city} is already listed with another sticker. Keep only the top one.")
            listed[city] = concept
    report.raise_if_any()
    return {city: listed.get(city) for city in board.cities if listed.get(city) != UNSURE}


def lesson(reader: Reader, photo: Path, labels: Path) -> list[LabelledExample]:
    stickers = read_labels(labels, reader.bare.board)
    analysis = reader.read_photo(read_picture(photo, LONGEST_SIDE))
    if analysis is None:
        raise Problem(f"{photo}: This board's map is not in the picture. Teach from a sharp photo of the whole map.")
    try:
        return analysis.examples(stickers)
    except Problem as problem:
        raise Problem(f"{photo}: {problem}") from problem
