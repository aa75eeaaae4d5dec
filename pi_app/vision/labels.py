"""Teaching from a photo and a spreadsheet that lists its stickers."""

from __future__ import annotations

from pathlib import Path

from pi_app.boards.sheet import BadCell, Report
from pi_app.games.attunement.board import Board
from pi_app.problem import Problem
from pi_app.vision.judging import Example
from pi_app.vision.pictures import read_picture
from pi_app.vision.reader import LONGEST_SIDE, Reader


def read_labels(path: Path, board: Board) -> dict[str, str | None]:
    """Every city's sticker. One that is not listed, or has a blank concept, is bare."""
    report = Report()
    listed: dict[str, str | None] = {}
    for row in report.rows(path, ["city", "concept"]):
        with report.on(row):
            city = board.city_names.find(row.text("city"))
            concept = board.concept_names.find(row["concept"]) if row["concept"] else None
            if listed.get(city, concept) != concept:
                raise BadCell(f"{city} is already listed with another sticker. Keep only the top one.")
            listed[city] = concept
    report.raise_if_flawed()
    return {city: listed.get(city) for city in board.cities}


def lesson(reader: Reader, photo: Path, labels: Path) -> list[Example]:
    stickers = read_labels(labels, reader.bare.board)
    sight = reader.read(read_picture(photo, LONGEST_SIDE))
    if sight is None:
        raise Problem(f"{photo}: This board's map is not in the picture. Teach from a sharp photo of the whole map.")
    try:
        return sight.examples(stickers)
    except Problem as problem:
        raise Problem(f"{photo}: {problem}") from problem
