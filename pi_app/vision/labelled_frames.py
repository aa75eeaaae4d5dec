"""Keeps the frames that refs taught from, confirmed or corrected, and packs them as a set to score `scan` on."""

from __future__ import annotations

import logging
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import compress
from pathlib import Path
from typing import IO, Literal

import msgspec
from msgspec import Struct

from pi_app.base.files import write_durably
from pi_app.base.text import csv_bytes
from pi_app.boards.folder import BoardFolder
from pi_app.boards.writing import board_files
from pi_app.games.attunement.board import Artwork
from pi_app.vision.calibration import map_key
from pi_app.vision.classifier import UNSURE
from pi_app.vision.pictures import Frame
from pi_app.vision.reader import FrameAnalysis, Reading

Occasion = Literal["taught", "confirmed", "corrected"]
MOST_KEPT: dict[Occasion, int] = {"taught": 10, "confirmed": 100, "corrected": 100}
"""Each has its own limit, so that the many frames that were read rightly never push out the few that were not."""
QUALITY = 90

log = logging.getLogger(__name__)


class Labels(Struct, frozen=True):
    """`cities` has each known sticker, and a ref vouched for those `checked`. Those `partly` seen may be "?"."""

    condition: Occasion
    cities: Reading
    checked: list[str]
    partly: list[str]
    pixels: dict[str, tuple[int, int]]

    @classmethod
    def of(cls, occasion: Occasion, analysis: FrameAnalysis, checked: Reading, expected: Mapping[str, str]) -> Labels:
        """Cities that nobody checked are labelled as `expected`, or left out where the camera plainly saw otherwise."""
        undisputed = {
            city: expected.get(city) for city, seen in analysis.reading.items() if seen in (UNSURE, expected.get(city))
        }
        obscured = compress(analysis.cities, analysis.classification.hidden | analysis.lit)
        return cls(occasion, undisputed | checked, sorted(checked), list(obscured), analysis.positions)


class LabelledFrames:
    """Each frame is NUMBER-OCCASION-MAP.jpg, with its labels beside it as JSON. The oldest are deleted to make room."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def keep(self, artwork: Artwork, frame: Frame, labels: Labels) -> None:
        """A failed write is only logged, since play does not depend on it."""
        numbers = [int(path.name[:8]) for path in self._paths()]
        path = self._folder / f"{max(numbers, default=0) + 1:08}-{labels.condition}-{map_key(artwork)}.jpg"
        try:
            for old in self._paths(labels.condition)[: 1 - MOST_KEPT[labels.condition]]:
                old.with_suffix(".json").unlink(missing_ok=True)
                old.unlink()
            write_durably(path, frame.content if isinstance(frame.content, bytes) else frame.jpeg(QUALITY))
            write_durably(path.with_suffix(".json"), msgspec.json.encode(labels))
        except OSError as error:
            log.warning("A labelled frame could not be stored: %s.", error.strerror)

    def count(self, artwork: Artwork) -> int:
        return len(self._paths(of_map=map_key(artwork)))

    def write_zip(self, folder: BoardFolder, file: IO[bytes]) -> None:
        """This map's frames as board/, teach/, photos/ and truth.json."""
        lessons, photos, board = [], [], folder.board
        with zipfile.ZipFile(file, "w") as archive:
            for name, data in board_files(folder).items():
                archive.writestr(f"board/{name}", data)
            for number, picture, labels in self._frames(board.artwork):
                known = {
                    city: concept
                    for city, concept in labels.cities.items()
                    if city in board.cities and concept in (None, *board.concepts)
                }
                if labels.condition == "taught":
                    photo, sheet = f"teach/{number}.jpg", f"teach/{number}.csv"
                    rows = [(city, concept) for city in board.cities if (concept := known.get(city, UNSURE))]
                    archive.writestr(sheet, csv_bytes(["city", "concept"], rows))
                    lessons.append((photo, sheet))
                else:
                    photo = f"photos/{number}.jpg"
                    photos.append(msgspec.to_builtins(labels) | {"photo": photo, "cities": known, "beneath": {}})
                archive.writestr(photo, picture)
            archive.writestr("truth.json", msgspec.json.encode({"board": "board", "teach": lessons, "photos": photos}))

    def _frames(self, artwork: Artwork) -> Iterator[tuple[str, bytes, Labels]]:
        for path in self._paths(of_map=map_key(artwork)):
            # A frame may be deleted meanwhile, or have lost its labels to a power cut.
            with suppress(FileNotFoundError, msgspec.DecodeError):
                labels = msgspec.json.decode(path.with_suffix(".json").read_bytes(), type=Labels)
                yield path.name[:8], path.read_bytes(), labels

    def _paths(self, occasion: str = "*", of_map: str = "*") -> list[Path]:
        return sorted(self._folder.glob(f"{'[0-9]' * 8}-{occasion}-{of_map}.jpg"))
