import pytest

from tests.support.ref_phone import Phone


@pytest.fixture
def served(serve, small_board):
    served = serve(board=small_board)
    served.command("grant", character="Geo", skills=["Devotion", "Passion", "oscillate", "road"])
    return served


@pytest.fixture
def phone(served, visit):
    return Phone(served, visit(served.url("/ref", "ref")))
