"""The rulebook's worked examples, with its own numbers."""

import pytest

from pi_app.games.horizon.state import Step
from tests.support.expedition import at_landfall, die

LAURA, SETH, BEN = 1, 2, 3
RIVER, MOUNTAINS = "Discovery 2", "Resource 1"


@pytest.fixture
def game():
    """Laura the Merchant is up, with two dice and a river. Seth the Missionary and Ben the Guide have a die each."""
    game = at_landfall("Merchant", "Missionary", "Native Guide")
    game.move("discover", text="A bay")
    game.roll(6, hand=[die(6)])
    for sides, face in ((12, 5), (8, 2)):
        game.move("qualify")
        game.roll(face, hand=[die(sides)])
    game.move("judge", accept=True)
    game.move("judge", accept=True)
    game.move("discover", text="A powerful river")
    game.roll(7, hand=[die(10)])
    game.all_pass()
    assert game.awaiting == (Step.NARRATE, LAURA)
    assert game.pile(LAURA) == (8, 10)
    return game


def laura_finds_mountains(game):
    game.move("discover", tag="resource", text="Rugged mountains")
    game.roll(4, 5, 7, hand=[die(6), die(8, "talent"), die(10, "citation", RIVER)])


def seth_and_ben_qualify(game):
    game.qualify(5, text="A village on the south slope", tag="people")
    game.qualify(12, text="The Sawtooth Mountains are haunted")


def test_laura_rolls_three_dice_for_supplies_cartography_and_the_river(game):
    game.press("discover", "find:resource", text="Rugged mountains")
    game.press("die:6", "talent", "die:8", "cite", f"cite:{RIVER}")

    assert game.shown().lines == ("Roll d6 d8 d10", "for Rugged mountains")
    assert game.labels() == ["Enter real dice", "Roll for me"]
    game.press("enter", "face:4", "face:5", "face:7")
    assert game.play.turn.total == 16
    assert game.awaiting == (Step.QUALIFY, SETH)


def test_accepting_five_and_rejecting_twelve_leaves_nine(game):
    laura_finds_mountains(game)
    seth_and_ben_qualify(game)

    assert game.labels() == ["Accept: 21", "Reject: 11"]
    game.press("accept")
    assert game.labels() == ["Accept: 33", "Reject: 9"]
    game.press("reject")

    assert (game.play.turn.total, game.play.turn.succeeded) == (9, True)
    assert ["Rugged mountains" in game.sheet(seat) for seat in (LAURA, SETH, BEN)] == [True, True, False]
    assert game.play.discoveries[MOUNTAINS] == ("people", "resource")
    assert game.pile(LAURA) == (6, 8, 10)
    assert game.awaiting == (Step.NARRATE, SETH)


def test_rejecting_both_would_lose_the_mountains(game):
    laura_finds_mountains(game)
    seth_and_ben_qualify(game)

    game.press("reject")
    assert game.labels() == ["Accept: 23", "Reject: -1, fails"]
    game.press("reject")

    assert game.play.turn.succeeded is False
    assert MOUNTAINS not in game.play.discoveries
    assert "Rugged mountains" not in game.sheet(LAURA)


def test_laura_mines_the_mountains_with_a_sizable_26(game):
    laura_finds_mountains(game)
    seth_and_ben_qualify(game)
    game.press("accept", "reject")
    game.move("skip")
    game.move("skip")

    game.move("exploit", discovery=MOUNTAINS, claim={}, text="Rebecca digs her mine")
    game.roll(14, 5, 7, hand=[die(20), die(8, "talent"), die(10, "citation", MOUNTAINS)])
    game.all_pass()

    assert game.play.turn.total == 26
    assert game.sheet(LAURA) == {"A bay": False, "A powerful river": False, "Rugged mountains": True}
    mountains = game.play.chart[MOUNTAINS]
    assert (mountains.cites, mountains.exploited) == ((RIVER,), True)
    assert list(map(game.tale.say, mountains.details)) == ["A village on the south slope", "Rebecca digs her mine"]
    assert [(deed.role, deed.discovery) for deed in game.play.deeds] == [("Merchant", MOUNTAINS)]
