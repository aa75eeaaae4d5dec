from math import dist

import cv2
import numpy as np
import pytest

from pi_app.base.errors import Problem
from pi_app.boards.folder import read_board
from pi_app.boards.tracing import Draft
from pi_app.vision.tracing.first_draft import first_draft, with_cities_like
from tests.vision.tracing import unrelated
from tests.vision.tracing.painter import painted_map, score

LISTED = read_board().board


@pytest.mark.parametrize("seed", [20, 21], ids=["dark dashes", "light dashes"])
def test_a_painted_map_is_nearly_all_traced(seed):
    picture, board = painted_map(LISTED, seed, cities=30, size=(1100, 800))

    draft = first_draft(picture, LISTED)

    found = score(draft, board)
    assert min(found.dots, found.paints, found.whites) >= 29
    assert found.kinds >= 0.9 * len(board.routes)
    assert found.false_dots + found.false_routes <= 2
    assert {route.kind for route in draft.routes} == {"land", "sea"}


@pytest.mark.parametrize("level", [0, 128, 255])
def test_a_blank_picture_has_no_cities(level):
    assert first_draft(np.full((300, 400, 3), level, np.uint8), LISTED).dots == ()


@pytest.mark.parametrize("kind", unrelated.KINDS)
def test_a_picture_of_something_else_has_no_cities(kind):
    draft = first_draft(kind(np.random.default_rng(2)), LISTED)

    assert (draft.dots, draft.routes) == ((), ())


def test_one_dot_on_bare_paper_is_in_no_magisterium_and_has_no_route():
    picture = cv2.circle(np.full((600, 800, 3), 240, np.uint8), (300, 200), 9, (20, 20, 20), -1, cv2.LINE_AA)

    draft = first_draft(picture, LISTED)

    assert [(round(dot.x), round(dot.y), dot.magisterium) for dot in draft.dots] == [(300, 200, None)]
    assert draft.routes == ()


def ring(picture, at):
    cv2.circle(picture, at, 12, (40, 110, 220), cv2.FILLED, cv2.LINE_AA)
    cv2.circle(picture, at, 5, (230, 240, 245), cv2.FILLED, cv2.LINE_AA)


def tower(picture, at):
    outline = np.array([(-11, 12), (11, 12), (11, -6), (0, -15), (-11, -6)]) + at
    cv2.fillPoly(picture, [outline], (150, 40, 130), cv2.LINE_AA)


@pytest.mark.parametrize("symbol", [ring, tower])
def test_one_tapped_city_finds_the_others_that_look_like_it(symbol):
    picture, board = painted_map(LISTED, 20, cities=30, size=(1100, 800))
    spots = [(city.x, city.y) for city in board.cities.values()]
    for at in spots[:24]:
        symbol(picture, at)

    draft = with_cities_like(picture, Draft("Our map", 20), spots[0][0] + 4, spots[0][1] - 3, LISTED)

    found = [at for at in spots[:24] if any(dist(at, (dot.x, dot.y)) < 5 for dot in draft.dots)]
    assert len(found) == len(draft.dots) >= 22
    assert draft.routes
    missed = [at for at in spots[:24] if at not in found]
    assert len(with_cities_like(picture, draft, *[*missed, spots[1]][0], LISTED).dots) == 24


def test_a_tap_on_bare_paper_finds_nothing():
    with pytest.raises(Problem, match="Nothing stands out there"):
        with_cities_like(np.full((600, 800, 3), 240, np.uint8), Draft("Our map", 20), 300, 200, LISTED)
