import pytest

from pi_app.games.cue import AnimationKind
from pi_app.games.horizon.game import GAME
from pi_app.games.horizon.state import Step
from pi_app.games.interface import Refusal
from tests.support.expedition import at_landfall, die


@pytest.fixture
def game():
    return at_landfall("Governor", "Merchant", "General")


def judge(game, *verdicts):
    for accept in verdicts:
        game.move("judge", accept=accept)


def test_with_no_qualification_the_narrator_succeeds_and_goes_again(game):
    game.unopposed("discover", text="A bay")

    assert game.sheet(1) == {"A bay": False}
    assert game.awaiting == (Step.NARRATE, 1)


def test_an_accepted_qualifier_keeps_a_supply_die_and_a_rejected_one_returns_it(game):
    game.move("discover")
    game.roll(10)
    game.qualify(3, tag="people")
    game.qualify(4, tag="species")
    judge(game, True, False)

    assert [game.pile(seat) for seat in (1, 2, 3)] == [(20,), (20,), ()]
    assert game.play.supplies.count(20) == 8
    assert game.play.discoveries == {"Discovery 1": ("people",)}


def test_a_total_of_nought_fails_but_a_discoverer_keeps_the_die(game):
    game.move("discover")
    game.roll(5)
    game.qualify(2)
    game.qualify(7)
    judge(game, True, False)

    assert game.play.turn.succeeded is False
    assert [game.sheet(seat) for seat in (1, 2)] == [{}, {}]
    assert [game.pile(seat) for seat in (1, 2, 3)] == [(20,), (20,), ()]
    assert game.labels() == ["Discover", "Seek the way home"]


def test_after_a_failed_exploitation_every_supply_die_goes_back(game):
    game.unopposed("discover")
    before = game.play.supplies
    game.move("exploit", discovery="Discovery 1")
    game.roll(1, 1, hand=[die(20), die(4, "talent")])
    game.qualify(3)
    game.qualify(19)
    judge(game, True, False)

    assert game.play.supplies == before
    assert [game.pile(seat) for seat in (1, 2, 3)] == [(4,), (), ()]
    assert game.sheet(1) == {"Discovery 1": False}


def test_an_exploiter_may_draw_one_die_for_each_pass():
    game = at_landfall("Governor", "Merchant", "General", "Naturalist")
    game.unopposed("discover")
    game.move("exploit", discovery="Discovery 1")
    game.roll(2)
    game.press("pass")
    game.qualify(9)
    game.press("pass")

    assert game.shown().lines[0] == "Draw up to 2 more?"
    assert game.refused("roll", hand=[die(6), die(6)]) == "bad_hand"
    game.roll(4, hand=[die(6)])
    game.roll(5, hand=[die(8)])
    assert game.labels() == ["Accept: 20", "Reject: 2"]
    game.press("accept")
    assert game.pile(1) == (4, 6, 8, 20)
    assert game.sheet(3) == {"Discovery 1": True}
    assert game.awaiting == (Step.NARRATE, 3)


def test_a_discoverer_draws_nothing_for_passes(game):
    game.move("discover")
    game.roll(2)
    game.qualify(9)
    game.press("pass")

    assert game.awaiting == (Step.JUDGE, 1)


def test_those_tied_for_lowest_roll_the_same_dice_until_one_is_lowest(game):
    game.move("discover")
    game.roll(4, hand=[die(6)])
    game.qualify(4)
    game.qualify(4)
    judge(game, True, False)
    supplies = game.play.supplies

    assert game.refused("roll", faces=[7]) == "bad_face"
    assert game.refused("roll", hand=[die(4)]) == "bad_hand"
    for face in (5, 2, 2):
        game.move("roll", faces=[face])
    assert game.awaiting == (Step.ROLL_OFF, 2)
    game.press("enter", "face:20", "enter", "face:19")

    assert game.awaiting == (Step.NARRATE, 3)
    assert game.play.supplies == supplies


def test_the_turn_of_the_last_die_is_played_out_and_ends_the_game_though_it_goes_back():
    game = at_landfall("Governor", "Merchant", "General", supplies=[20] * 2)
    game.move("discover")
    game.roll(9)
    game.qualify(3)

    assert game.labels() == ["Pass"]
    assert game.refused("qualify") == "no_dice"
    game.press("pass", "reject")

    assert game.play.supplies == (20,)
    assert all(game.shown(seat).over for seat in (1, 2, 3))
    assert game.shown(2).lines[0] == "Laura wins!"
    assert game.refused("discover") == "game_over"


def test_the_table_warns_when_the_next_turn_could_be_the_last():
    game = at_landfall("Governor", "Merchant", "General", supplies=[6] * 5)
    game.unopposed("discover")
    assert "May be the last turn" not in game.shown().lines

    game.unopposed("discover")
    assert "May be the last turn" in game.shown().lines


def test_the_way_home_takes_those_named_and_accepted_boarders_who_then_play_on():
    game = at_landfall("Governor", "Merchant", "General", "Naturalist")
    game.unopposed("discover")
    game.press("home", "some", "aboard:4", "sail")
    game.roll(15)
    game.qualify(2, board=True)
    game.qualify(3, board=True)
    assert "Qualify and board" not in game.labels()
    game.press("pass", "accept", "reject")

    assert set(game.play.last_home) == {2, 4}
    assert "Way home 1" in game.sheet(1)
    assert game.awaiting == (Step.NARRATE, 2)


def test_a_failed_way_home_takes_nobody(game):
    game.unopposed("discover")
    game.move("seek_home", returning=[1, 2, 3])
    game.roll(1)
    game.qualify(8)
    game.press("pass", "reject")

    assert game.play.last_home == {}


@pytest.mark.parametrize("faces", [[0], [7], [-1], [], [3, 3], [10**12]])
def test_an_impossible_face_is_refused_plainly(game, faces):
    game.move("discover")

    assert game.refused("roll", hand=[die(6)], faces=faces) == "bad_face"
    assert "d6" in game.refusal["error"]


@pytest.mark.parametrize(
    ("hand", "code"),
    [
        ([], "bad_hand"),
        ([die(6), die(6)], "bad_hand"),
        ([die(7)], "bad_die"),
        ([die(6), die(4, "pile")], "bad_hand"),
        ([die(6), die(20, "talent")], "bad_die"),
        ([die(6), die(4, "talent"), die(4, "talent")], "bad_hand"),
        ([die(6), die(4, "citation")], "bad_hand"),
        ([die(6, cites="Discovery 1")], "bad_hand"),
        ([die(6), die(4, "citation", "Discovery 9")], "bad_hand"),
        ([die(6), die(4, "citation", "Discovery 1"), die(4, "citation", "Discovery 1")], "bad_hand"),
        ([die(6), die(4, "talent"), die(4, "citation", "Discovery 1"), die(4, "citation", "Discovery 2")], "bad_die"),
    ],
)
def test_a_narrator_with_two_d4_cannot_roll_these(game, hand, code):
    game.unopposed("discover")
    game.unopposed("discover")
    game.move("discover")

    assert game.refused("roll", hand=hand) == code


def test_a_qualification_starts_from_the_pile_and_adds_at_most_one_supply_die(game):
    game.unopposed("discover")
    game.move("skip")
    game.move("discover")
    game.roll(5)
    game.move("qualify")
    assert game.refused("roll") == "bad_hand"
    game.roll(5)
    game.move("qualify")

    assert game.refused("roll", hand=[die(6)]) == "bad_hand"
    assert game.refused("roll", hand=[die(4, "pile"), die(6), die(6)]) == "bad_hand"
    game.press("supply", "die:6", "roll")
    assert [each.sides for each in game.play.turn.part_of(1).hand] == [4, 6]


def test_a_move_out_of_turn_or_out_of_step_is_refused(game):
    assert game.refused("discover", seat=2) == "out_of_turn"
    assert game.refusal["error"] == "It is not Seth's turn. Laura must go."
    assert game.refused("judge", accept=True) == "wrong_step"
    assert game.refused("pass") == "wrong_step"


def test_a_press_out_of_turn_changes_nothing(game):
    before = game.table.snapshot

    assert game.labels(2) == []
    with pytest.raises(Refusal, match="not one of the choices"):
        game.press("find:people", seat=2)
    assert game.table.snapshot is before


def test_the_lights_show_the_supplies_running_down():
    game = at_landfall("Governor", "Merchant", supplies=[6] * 4)
    cues = [GAME.cue(game.view())]
    for _ in range(4):
        game.time.advance(10)
        game.unopposed("discover")
        cues.append(GAME.cue(game.view()))

    assert [cue.gauge.share for cue in cues] == [1, 0.75, 0.5, 0.25, 0]
    assert cues[0].gauge.colour == cues[1].gauge.colour != cues[2].gauge.colour
    assert (cues[1].animation.kind, cues[4].animation.kind) == (AnimationKind.SUCCESS, AnimationKind.FINALE)
    assert cues[4].animation.at - cues[1].animation.at == 30
