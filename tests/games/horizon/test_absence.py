"""Players who come late, go early or do not answer."""

from random import Random

import pytest

from pi_app.games.horizon.roles import CharacterRole
from pi_app.games.horizon.state import Step
from pi_app.simulator.bots import horizon as bot
from tests.support.expedition import HorizonTable, at_landfall


@pytest.fixture
def game():
    return at_landfall("Governor", "Merchant", "General")


def test_a_latecomer_waits_out_the_turn_then_gets_a_role_and_competencies(game):
    game.move("discover")
    game.do("join", seat=5)
    assert game.shown(5).lines[0] == "Laura is to roll."
    game.roll(5)
    game.all_pass()

    assert game.awaiting == (Step.ROLE, 5)
    game.move("pick_role", role="Naturalist")
    game.finish_set_up()
    assert len(game.play.competencies_of(5)) == 2
    assert game.awaiting == (Step.NARRATE, 1)


def test_a_player_who_leaves_keeps_their_character_and_may_come_back(game):
    game.unopposed("discover")
    game.do("leave", seat=1)
    assert game.awaiting == (Step.NARRATE, 2)

    game.do("join", seat=1)
    assert (game.pile(1), game.sheet(1)) == ((4,), {"Discovery 1": False})


def test_an_eighth_seat_finds_no_role_even_after_someone_has_left():
    game = at_landfall(*CharacterRole)
    game.do("leave", seat=3)

    assert game.refused("join", seat=8) == "no_room"


def test_a_narrator_who_leaves_in_mid_turn_accepts_everything(game):
    game.move("discover")
    game.roll(1)
    game.do("leave", seat=1)
    game.qualify(9)
    game.qualify(4)

    assert game.play.turn.total == 14
    assert game.awaiting == (Step.NARRATE, 3)


def test_skipping_a_narrator_before_the_roll_hands_landfall_on(game):
    game.move("discover")
    game.move("skip")

    assert game.awaiting == (Step.NARRATE, 2)
    assert game.shown().lines[0] == "Make Landfall!"


def test_skipping_a_qualifier_before_the_roll_is_a_pass(game):
    game.move("discover")
    game.roll(5)
    game.move("qualify")
    game.move("skip")

    assert (game.play.turn.qualifications, game.play.turn.passed) == ((), (2,))


def test_one_player_can_be_skipped_from_the_first_move_to_the_last():
    game = HorizonTable(3)

    def skip_ben(shown, rng):
        if game.play.up != 3 or shown.over:
            return bot.choose(shown, rng)
        return "table:skip:3" if shown.lines == ("The table",) else "table"

    game.play_out([1, 2], skip_ben, Random(0))
    assert len(game.play.competencies_of(3)) >= 2
    assert game.sheet(3) == {}


def test_one_box_passed_round_plays_a_whole_game():
    game = HorizonTable(3)
    game.press("table", "table:box", seat=2)

    game.play_out([2], bot.choose, Random(0))
    assert all(game.sheet(seat) for seat in (1, 2, 3))
