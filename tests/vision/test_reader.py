import cv2
import numpy as np
import pytest
from threadpoolctl import threadpool_info

from pi_app.boards.folder import read_board
from pi_app.vision import registration
from pi_app.vision.aim import check_aim
from pi_app.vision.arrays import blur, shrink
from pi_app.vision.pictures import Frame, decode
from pi_app.vision.reader import Reader
from tests.support.exams import lay_out_lesson
from tests.support.painting import Painting
from tests.support.tent import Tent


def misread(reader, tent, frame=None):
    reading = reader.read(decode(tent.photo()) if frame is None else frame).reading
    return {city: answer for city, answer in reading.items() if answer != tent.top(city)}


@pytest.mark.parametrize("condition", ["daylight", "tungsten", "lanterns", "canvas", "shadows", "bumped", "led-glow"])
def test_stickers_are_read_in_any_light(taught, pitch, condition):
    tent = pitch(condition)
    tent.scatter(0.7)

    assert list(misread(taught, tent).values()) in ([], ["?"])


@pytest.mark.parametrize("condition", ["daylight", "tungsten", "bumped"])
def test_crooked_stacked_and_half_peeled_stickers_are_read(taught, pitch, condition):
    tent = pitch(condition)
    tent.crooked = True
    tent.scatter(0.9)

    assert list(misread(taught, tent).values()) in ([], ["?"])


def test_bare_paper_is_not_silver_and_a_dark_sticker_is_not_black(board, tent, cities):
    folder = read_board(board)
    reader = Reader(folder.board, folder.files)
    for city in cities[:12]:
        tent.stick(city, "Solitude", shade=0.2)
    stickers = {city: tent.top(city) for city in cities[:4] + cities[-4:]}
    reader.teach(reader.read(decode(tent.photo())).examples(stickers))
    tent.light("tungsten")

    assert misread(reader, tent) == {}


def test_a_photo_whose_search_fails_is_tried_at_the_last_photos_pose(board, tent, monkeypatch):
    folder = read_board(board)
    reader = Reader(folder.board, folder.files)
    tent.scatter(0.5)
    first = reader.read_photo(decode(tent.photo()))
    monkeypatch.setattr(registration, "SEARCHES", ())

    assert reader.read(decode(tent.photo())) is None
    assert reader.read_photo(decode(tent.photo())).reading == first.reading


def test_the_map_may_be_any_way_up(taught, tent):
    tent.scatter(0.5)

    for turns in (1, 2):
        assert misread(taught, tent, np.rot90(decode(tent.photo()), turns).copy()) == {}


def test_a_black_sticker_means_bare(taught, tent, cities):
    for city in cities[:8]:
        tent.stick(city, "Purity")
        tent.stick(city, None)

    assert misread(taught, tent) == {}


def test_coins_and_fingers_are_never_read_as_stickers(taught, tent, cities):
    for city in cities[:10]:
        tent.drop_coin(city)
    hands = [tent.hand(tent.spots[city], heading) for city, heading in zip(cities[10:12], (1, 1j), strict=True)]

    wrong = misread(taught, tent, decode(tent.photo(hands)))

    assert set(wrong.values()) == {"?"}
    assert set(cities[10:12]) <= set(wrong)


def test_glare_makes_cities_unsure_and_never_wrong(taught, pitch):
    tent = pitch("glare")
    tent.scatter(0.7)

    assert set(misread(taught, tent).values()) == {"?"}


def test_cities_beyond_the_edge_of_the_picture_are_unsure(taught, tent):
    tent.scatter(0.5)

    wrong = misread(taught, tent, decode(tent.photo())[:, :560].copy())

    assert set(wrong.values()) == {"?"}
    assert {city for city, at in tent.spots.items() if at.real > 560} <= set(wrong)


def test_untaught_it_goes_by_the_boards_colours(board, tent, cities):
    folder = read_board(board)
    for city, concept in zip(cities, ["Ingenuity", "Delirium", "Euphoria", "Solitude", "Purity", None], strict=False):
        tent.stick(city, concept)

    assert misread(Reader(folder.board, folder.files), tent) == {}


def test_stars_are_read_as_well_as_dots(board, pitch):
    folder, stars = read_board(board), Painting(seed=5, cities=36, size=(1000, 720), shape="star")
    reader = Reader(folder.board, folder.files)
    lesson, play = (Tent(stars, np.random.default_rng(seed), size=pitch().size) for seed in (1, 2))
    stickers = lay_out_lesson(lesson, each=2)
    reader.teach(reader.read(decode(lesson.photo())).examples({city: stickers.get(city) for city in stars.cities}))
    lay_out_lesson(play, each=2)

    assert list(misread(reader, play).values()) in ([], ["?"])


def test_other_pictures_give_no_reading(taught, tent):
    rng = np.random.default_rng(0)
    another_map = Tent(Painting(seed=6, cities=36, size=(1000, 720)), rng, size=tent.size).expose()
    noise = rng.integers(256, size=another_map.shape, dtype=np.uint8)
    last = taught.read(tent.expose()).pose

    for picture in (another_map, noise, noise * 0, cv2.flip(tent.expose(), 1), noise[:64, :64]):
        assert taught.read(picture, last) is None


SPOILED = {
    None: lambda frame: frame,
    "dark": lambda frame: frame // 4,
    "bright": lambda frame: cv2.convertScaleAbs(frame, alpha=2),
    "colour": lambda frame: frame[..., [1, 1, 1]].copy(),
    "blur": lambda frame: blur(frame, 2.8),
    "cut_off": lambda frame: frame[:, :600].copy(),
    "small": lambda frame: shrink(frame, 2),
    "glare": lambda frame: cv2.circle(frame, (250, 200), 70, (255, 255, 255), cv2.FILLED),
    "no_map": lambda frame: cv2.flip(frame, 0),
}


@pytest.mark.parametrize("spoil", [SPOILED["bright"], SPOILED["colour"], lambda frame: frame // 8])
def test_a_picture_whose_colours_are_lost_is_all_unsure(taught, tent, spoil):
    tent.scatter(0.5)

    assert set(taught.read(spoil(tent.expose())).reading.values()) == {"?"}


@pytest.mark.parametrize("fault", SPOILED)
def test_the_preview_says_what_is_wrong(taught, tent, fault):
    picture = SPOILED[fault](tent.with_noise(tent.expose()))

    aim = check_aim(Frame(picture), taught.read(picture))

    assert [each.code for each in aim.faults] == [fault] * bool(fault)


def test_reading_leaves_the_other_cores_alone(taught):
    assert {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"} == {1}


def test_a_map_that_is_nudged_round_is_followed_to_its_edges(taught, tent):
    analysis = taught.read(tent.expose())

    for _ in range(8):
        tent.aim(0.05)
        analysis = taught.read(tent.expose(), analysis.pose)

        assert (
            max(abs(complex(*at) - tent.spots[city]) for city, at in zip(analysis.cities, analysis.spots, strict=True))
            < 3
        )
