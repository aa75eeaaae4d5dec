"""Boards that refs make for themselves."""

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pi_app.base.errors import Problem
from pi_app.boards.folder import read_board
from pi_app.pdf.paper import PAPERS
from pi_app.printing.geometry import MARGIN, OVERLAP, Area, Tiling, map_size, sticker_size
from pi_app.printing.map_sheets import map_pdf
from pi_app.printing.stickers import stickers_pdf
from tests.printing.printouts import PX, glued, printed, spot, texts


def board_in(folder, settings, city="Ostia"):
    (folder / "board.toml").write_text(f'name = "Our own"\n{settings}')
    cities = f"name,magisterium,quintessence,x,y\nRome,Rome,Air,60,80\n{city},Rome,Fire,240,320\n"
    (folder / "cities.csv").write_text(cities, encoding="utf-8")
    (folder / "routes.csv").write_text(f"from,to,kind\nRome,{city},land\n", encoding="utf-8")
    (folder / "wonders.csv").write_text("name,city,sign\nRome,Rome,Aries\n")
    return read_board(folder)


def test_a_picture_prints_upright_with_its_cities_in_place(tmp_path):
    picture = Image.new("RGB", (300, 400), "#00ff00")
    picture.paste("#ff0000", (50, 70, 70, 90))
    turned = Image.Exif()
    turned[0x0112] = 6
    picture.rotate(90, expand=True).save(tmp_path / "map.jpg", exif=turned)
    folder = board_in(tmp_path, 'picture = "map.jpg"\nsticker_diameter = 30')

    sheet = glued(printed(map_pdf(folder.board, folder.files, "letter"), first=2))

    assert np.array(sheet.shape[1::-1]) / PX == pytest.approx(map_size(folder.board), abs=2)
    assert sheet[len(sheet) // 2, 2 * PX].tolist() == [0x40, 0x24, 0x1B], "the zodiac's frame is round it"
    red = np.argwhere(cv2.inRange(sheet, (0, 0, 230), (40, 40, 255)))
    assert red.mean(axis=0)[::-1] == pytest.approx(spot(folder.board, "Rome", sheet), abs=PX)


def test_a_name_beyond_the_maps_own_lettering_still_prints(tmp_path):
    folder = board_in(tmp_path, "sticker_diameter = 20", city="Жук 龍 <&>")

    assert "Жук Long <&>" in texts(map_pdf(folder.board, folder.files, "a0"))[0]


def test_a_small_board_is_not_blown_up_to_a0(tmp_path):
    assert sticker_size(board_in(tmp_path, "sticker_diameter = 60").board) == pytest.approx(40)


def test_stickers_too_small_to_handle_are_refused(tmp_path):
    with pytest.raises(Problem, match="Raise sticker_diameter"):
        stickers_pdf(board_in(tmp_path, "sticker_diameter = 1").board, "a4")


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.floats(10, 1189), st.floats(10, 841), st.sampled_from(["a4", "letter"]))
def test_tiles_fit_their_paper_and_cover_the_map_with_an_overlap(width, height, paper):
    sheet, tiles = Tiling.of(Area(0, 0, width, height), PAPERS[paper])
    areas = {(tile.row, tile.column): tile.area for tile in tiles}

    assert areas[0, 0][:2] == (0, 0)
    for (row, column), area in areas.items():
        assert max(area.width - sheet[0], area.height - sheet[1]) <= 1e-6 - 2 * MARGIN
        right, below = areas.get((row, column + 1)), areas.get((row + 1, column))
        assert area.x + area.width == pytest.approx(right.x + OVERLAP if right else width)
        assert area.y + area.height == pytest.approx(below.y + OVERLAP if below else height)
