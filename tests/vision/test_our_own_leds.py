"""An LED under each city, several times as bright as the tent."""

import numpy as np
import pytest

from pi_app.base.errors import Problem
from tests.support.tables import command

BRIGHT = 5


@pytest.fixture
def lit(start, tent, cities):
    """A film of a map with one attuned city, and that city."""
    film = start(backlight=BRIGHT)
    city, concept = min(film.state.board.wonder_cities), "Savagery"
    command(film.table, "allow", magisterium=film.state.board.cities[city].magisterium, concepts=[concept])
    assert command(film.table, "attune", city=city, concept=concept)["result"] == "success"
    film.place(city, concept)
    film.roll(20)
    assert film.chores() == {}
    return film, city


def blinks(film, city, frames):
    dark = []
    for _ in range(frames):
        film.roll()
        dark.append(not any(film.leds.shining[city]))
    return int(np.sum(np.diff([False, *dark]) & dark))


def test_a_hand_over_a_lit_sticker_is_no_move_and_its_light_comes_back(lit):
    film, city = lit
    light = film.leds.shining[city]

    film.reach(city)
    assert not any(film.leds.shining[city])
    film.roll(10)

    assert (film.sighted, film.chores(), film.leds.shining[city]) == ({}, {}, light)
    assert film.camera.view().reading[city] == film.state.attunements[city]


def test_a_sticker_stacked_on_a_lit_city_is_read_in_the_dark(lit):
    film, city = lit

    film.place(city, "Purity")

    assert film.proposed() == {city: "Purity"}


def test_a_lit_city_with_a_new_look_is_checked_once(lit):
    film, city = lit
    film.leds.extra[city] = "#40ff00"

    assert blinks(film, city, 170) == 1
    assert film.sighted == {}


def test_a_light_under_a_bare_city_is_no_sticker_even_after_a_hand(start, cities):
    film = start(backlight=BRIGHT)
    film.reach(cities[0])
    film.leds.extra[cities[0]] = "#ffffff"

    film.roll(60)

    assert (film.sighted, film.chores()) == ({}, {})


def test_lit_stickers_are_no_chores_after_the_camera_starts_afresh(lit):
    film, city = lit

    film.camera.forget_examples(None)
    film.roll(20)

    assert (film.chores(), film.camera.view().reading[city]) == ({}, film.state.attunements[city])


@pytest.mark.parametrize("stacked", [False, True])
def test_a_hand_that_came_and_went_between_a_slow_pi_s_frames_still_made_a_move(lit, tent, cities, stacked):
    film, city = lit
    city = city if stacked else next(each for each in cities if each != city)
    tent.stick(city, "Delirium")
    film.redraw(city)
    film.now += 1

    film.roll(60)

    assert film.proposed() == {city: "Delirium"}


def test_a_lit_sticker_cannot_be_taught(lit):
    film, city = lit
    film.roll(110)

    with pytest.raises(Problem, match="Blackout"):
        film.camera.teach({city: "Savagery"})
