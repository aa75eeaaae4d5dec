import io
import math
import re
from xml.etree import ElementTree

import pytest
import resvg_py
from msgspec.structs import replace
from PIL import Image

from pi_app.boards.drawing import map_picture, map_svg, places, view_box
from pi_app.boards.folder import read_board
from pi_app.games.attunement.board import SIGNS, Route, Texts
from pi_app.games.cue import arc_place, city_place, dial_place
from tests.boards.folders import PAINTED, SMALL, photo, saved


@pytest.fixture
def plain(tmp_path):
    return read_board(saved(tmp_path / "plain", SMALL))


@pytest.fixture
def painted(tmp_path):
    return read_board(saved(tmp_path / "painted", PAINTED | {"map.jpg": photo(turned=True)}))


def spoken(svg):
    return {element.get("aria-label") for element in ElementTree.fromstring(svg).iter()}


def colour_at(svg, x, y):
    """Only the one pixel is drawn."""
    cropped = re.sub('viewBox="[^"]*"', f'viewBox="{x - 0.5} {y - 0.5} 1 1"', svg, count=1)
    png = resvg_py.svg_to_bytes(svg_string=cropped, width=1, height=1, skip_system_fonts=True)
    return Image.open(io.BytesIO(png)).convert("RGB").getpixel((0, 0))


def with_city(board, name, **changes):
    return replace(board, cities=board.cities | {name: replace(board.cities[name], **changes)})


def test_every_city_dial_and_arc_has_a_place_inside_the_drawing(plain, painted):
    for board in (plain.board, painted.board, read_board().board):
        found, (left, top, width, height) = places(board), view_box(board)

        assert found.keys() == {*map(city_place, board.cities), *map(dial_place, SIGNS), *map(arc_place, SIGNS)}
        assert all(left < x < left + width and top < y < top + height for each in found.values() for x, y in each)
        first, *_, last = found[arc_place("Pisces")]
        assert math.dist(first, *found[dial_place("Pisces")]) < math.dist(last, *found[dial_place("Pisces")])
        assert math.dist(last, *found[dial_place("Aries")]) < width / 20


def test_the_ring_lies_outside_a_painted_map(painted):
    ring = [
        point for place, points in places(painted.board).items() if not place.startswith("city") for point in points
    ]

    assert not any(0 <= x <= 1600 and 0 <= y <= 1200 for x, y in ring)


def test_nothing_secret_changes_the_drawing():
    shipped = read_board()
    board = shipped.board
    other = replace(
        board,
        cities={name: replace(city, element="Fire") for name, city in board.cities.items()},
        magisteria={name: replace(each, allows=()) for name, each in board.magisteria.items()},
        links=tuple(link for link in board.links if link != ("Giza", "Rome")),
        concepts={},
        roster={},
        texts=Texts(),
    )

    assert map_svg(other, other, shipped.files) == map_svg(board, board, shipped.files)


def test_the_dials_and_strings_follow_the_wonders(plain):
    board = plain.board
    moved = replace(board, wonders=board.wonders | {"Atlantis": replace(board.wonders["Atlantis"], sign="Gemini")})
    string = "Golden string from Gemini to Cancer"

    before, after = spoken(map_svg(board, board, {})), spoken(map_svg(board, moved, {}))

    assert {"Gemini: Rome", "Cancer: Atlantis", string} <= before
    assert {"Gemini: Rome, Atlantis", "Cancer: no Wonder"} <= after
    assert string not in after


def test_a_white_dot_turns_black_once_claimed(plain, painted):
    board = plain.board

    assert colour_at(map_svg(board, board, {}), 258, 880) == (255, 255, 255)
    assert max(colour_at(map_svg(board, board, {}, ["Cádiz"]), 258, 880)) < 40
    assert max(colour_at(map_svg(painted.board, painted.board, painted.files, ["Cádiz"]), 258, 880)) < 40


def test_an_annexed_city_takes_its_new_colour(plain, painted):
    for folder in (plain, painted):
        red, green, blue = colour_at(
            map_svg(folder.board, with_city(folder.board, "Thugga", magisterium="Egypt"), folder.files), 1360, 1100
        )

        assert green > max(red, blue) + 30


def test_a_painted_map_shows_the_routes_made_and_destroyed_since(painted):
    printed = painted.board
    board = replace(printed, routes=(printed.routes[0], Route.between("Cádiz", "Rome", "land")))
    untouched, changed = (map_svg(printed, each, painted.files) for each in (printed, board))
    # The new road bows by 6% of its length from the middle of its two cities.
    on_the_road, on_the_cross = (516.6 + 700 * 0.06, 530 + 516.75 * 0.06), (1060.25, 632.5)

    assert colour_at(untouched, *on_the_road) == pytest.approx((64, 96, 128), abs=3)
    assert max(colour_at(changed, *on_the_road)) < 50
    assert colour_at(changed, *on_the_cross) == (216, 30, 30)


def test_names_stay_text_whatever_is_in_them(plain):
    names = ["</g><script>alert(1)</script>", '長安 & "Co" <b>', "Bell\x07"]
    cities = dict(zip(names, plain.board.cities.values(), strict=True))
    board = replace(plain.board, cities=cities, routes=(), wonders={}, links=())

    svg = map_svg(board, board, {})

    assert {names[0], "Bell"} <= spoken(svg)
    assert "長安" in "".join(ElementTree.fromstring(svg).itertext())
    assert "<script" not in svg


def test_two_cities_on_one_spot_can_still_be_drawn(plain):
    board = with_city(plain.board, "Thugga", x=775, y=180)

    assert {"Thugga", "Rome"} <= spoken(map_svg(board, board, {}))


def test_the_cameras_picture_has_the_artworks_size_and_its_dots_in_place(plain, painted):
    picture = Image.open(io.BytesIO(map_picture(plain.board, {}))).convert("RGB")

    assert picture.size == (1600, 1200)
    assert picture.getpixel((258, 880)) == (255, 255, 255)
    assert max(picture.getpixel((775, 180))) < 40
    assert map_picture(painted.board, painted.files) == photo(turned=True)
