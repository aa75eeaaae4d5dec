import cv2
import numpy as np
import pytest

from pi_app.boards.folder import read_board
from pi_app.vision.tracing.first_draft import first_draft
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
