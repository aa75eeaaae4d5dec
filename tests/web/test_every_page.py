"""What must hold of every page: no serious accessibility finding, and nothing wider than the screen."""

import pytest

from tests.support import every_page


@pytest.fixture
def served(serve):
    served = serve(supervision=every_page.NEVER_RESTARTED)
    every_page.play_to_a_seventh_failure(served)
    return served


def test_the_refs_page_and_every_page_that_it_links_to(served, visit):
    assert every_page.findings_for_refs(served, visit("about:blank")) == []


def test_the_pages_that_players_see_in_each_game(served, visit):
    assert every_page.findings_for_players(served, visit("about:blank")) == []


def test_the_refs_page_is_light(served, visit):
    assert 0 < every_page.weight_of_the_refs_page(served, visit("about:blank")) < every_page.PAGE_BUDGET
