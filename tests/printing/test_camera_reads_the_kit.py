"""The printed map and stickers, read by the camera's own code with nothing taught."""

import json
from functools import cache

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from pi_app.boards.drawing import map_picture, places
from pi_app.boards.folder import read_board
from pi_app.cli import main
from pi_app.printing.map_sheets import map_pdf
from pi_app.printing.stickers import stickers_pdf
from pi_app.vision.pictures import decode
from tests.printing.printouts import PX, glued, photographed, played_on, printed, punched, texts

SHIPPED = read_board()
BOARD = SHIPPED.board


@cache
def pdf_on(paper):
    return map_pdf(BOARD, SHIPPED.files, paper)


@cache
def map_on(paper):
    return printed(pdf_on(paper))[0] if paper == "a0" else glued(printed(pdf_on(paper), first=2))


@cache
def stickers():
    return punched(BOARD, stickers_pdf(BOARD, "a4"))


@pytest.mark.parametrize(("paper", "seed"), [("a0", 1), ("a4", 2)])
def test_scan_reads_printed_stickers_on_the_printed_map(tmp_path, paper, seed):
    sheet, truth = played_on(BOARD, map_on(paper), stickers(), seed)
    cv2.imwrite(photo := str(tmp_path / "photo.jpg"), photographed(sheet, seed))

    scanned = CliRunner().invoke(main, ["scan", "--json", photo])

    assert set(truth.values()) == {*BOARD.concepts, None}
    assert json.loads(scanned.stdout)["cities"] == truth


def test_the_print_is_the_picture_that_the_camera_expects():
    """Compared in 7 mm squares, so that a lost coast, name or dot would show."""
    expected = decode(map_picture(BOARD, SHIPPED.files))
    one, other = (cv2.resize(each, (170, 120), interpolation=cv2.INTER_AREA) for each in (map_on("a0"), expected))

    assert cv2.absdiff(one, other).max() < 40


@pytest.mark.parametrize("paper", ["a0", "a4"])
def test_the_map_comes_out_at_a0(paper):
    assert np.array(map_on(paper).shape[:2]) / PX == pytest.approx((841, 1189), abs=2)


def test_every_led_has_its_hole_marked():
    """A mark is both paler and darker than any plain ink."""
    marks = [map_on("a0")[round(y * PX / 2) - 3 :, round(x * PX / 2) - 3 :][:7, :7] for x, y in holes()]

    assert len(marks) == 138 + 12 + 12 * 9
    assert all(mark.min(axis=2).max() > 230 and mark.max(axis=2).min() < 130 for mark in marks)


def holes():
    return [point for points in places(BOARD).values() for point in points]


def test_tiles_are_labelled_as_the_diagram_shows_and_each_has_a_ruler():
    guide, *tiles = texts(pdf_on("a4"))
    labels = [f"{row}{column}" for row in "ABCDE" for column in "12345"]

    assert " ".join(labels) in guide
    assert all(label in tile and "100 mm?" in tile for label, tile in zip(labels, tiles, strict=True))


def test_the_tiles_share_one_copy_of_the_drawing():
    assert len(pdf_on("a4")) < 1.2 * len(pdf_on("a0"))
