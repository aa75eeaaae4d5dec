"""An undo never gives a fresh roll of the same dice."""

import msgspec
import pytest

from pi_app.games.horizon.state import Step
from tests.support.expedition import at_landfall, die

FOUR_DICE = [die(20), die(20, "talent"), die(20, "citation", "Discovery 1"), die(20, "citation", "Discovery 2")]


def about_to_roll(seed=0):
    """Laura has three d20 of her own, so that a fresh roll could hardly match an old one by chance."""
    game = at_landfall("Governor", "Merchant", "General", supplies=[20] * 20 + [12] * 5, seed=seed)
    for _ in range(3):
        game.move("discover")
        game.roll(1)
        game.all_pass()
    game.move("discover")
    return game


@pytest.fixture
def game():
    return about_to_roll()


def rolled(game, hand=FOUR_DICE):
    seat = game.play.up
    game.move("roll", hand=hand)
    return [rolled.face for rolled in game.play.turn.part_of(seat).roll]


def test_undone_dice_fall_the_same_however_often_and_through_a_restart(game):
    first = rolled(game)
    for _ in range(3):
        game.do("undo")
        game.restart()
        assert rolled(game) == first


def test_the_same_holds_when_a_second_seat_agrees_to_the_undo(game):
    first = rolled(game)
    game.press("table", "table:undo", seat=1)
    game.press("table:agree", seat=2)

    assert game.awaiting == (Step.ROLL, 1)
    assert rolled(game) == first


def test_dice_that_were_never_undone_are_rolled_afresh(game):
    first = rolled(game)
    game.do("undo")
    rolled(game)
    game.all_pass()
    game.move("discover")

    assert rolled(game) != first


def test_shuffling_the_hand_or_rolling_part_of_it_changes_no_face(game):
    first = rolled(game)
    game.do("undo")
    assert rolled(game, FOUR_DICE[::-1]) == first

    game.do("undo")
    assert rolled(game, FOUR_DICE[:2]) == first[:2]
    game.all_pass()
    game.move("discover")
    assert rolled(game, FOUR_DICE[:2]) == first[2:]


def test_a_face_waits_through_other_dice_other_players_and_being_put_away(game):
    first = rolled(game)
    game.do("undo")
    game.do("undo")
    game.do("put_away")
    game.do("resume")
    game.move("seek_home", returning=[1])
    rolled(game, [die(12)])
    game.move("qualify")
    rolled(game, [die(20)])
    game.move("pass")
    game.move("judge", accept=True)
    while game.awaiting != (Step.NARRATE, 1):
        game.move("skip")
    game.move("discover")

    assert rolled(game) == first


def test_undoing_several_rolls_gives_them_back_in_order(game):
    def two_turns():
        first = rolled(game)
        game.all_pass()
        game.move("discover")
        return first, rolled(game)

    before = two_turns()
    for _ in range(5):
        game.do("undo")

    assert two_turns() == before


def test_a_roll_off_that_was_rolled_for_a_skipped_player_is_kept_too(game):
    game.roll(1, 1, 1, 1, hand=FOUR_DICE)
    game.qualify(4)
    game.press("pass", "accept")
    game.move("skip")
    first = game.play.turn.roll_offs

    game.do("undo")
    game.move("roll")
    assert game.play.turn.roll_offs == first


def test_the_tables_roll_cannot_be_swapped_for_real_dice(game):
    rolled(game)
    game.do("undo")

    assert game.refused("roll", hand=[die(20)], faces=[20]) == "already_rolled"
    game.press("die:20")
    assert "Enter real dice" not in game.labels()


def test_a_mistyped_face_can_be_entered_again_but_not_rolled_away(game):
    game.roll(1, 2, 3, 4, hand=FOUR_DICE)
    game.do("undo")
    game.roll(11, 2, 3, 4, hand=FOUR_DICE)
    game.do("undo")

    assert rolled(game) == [11, 2, 3, 4]


def test_no_view_depends_on_the_faces_that_are_waiting():
    def seen(seed):
        game = about_to_roll(seed)
        faces = rolled(game)
        game.do("undo")
        return faces, msgspec.json.encode([game.view(seat) for seat in (None, 1, 2, 3)])

    (faces, views), (other_faces, other_views) = seen(1), seen(2)
    assert faces != other_faces
    assert views == other_views
