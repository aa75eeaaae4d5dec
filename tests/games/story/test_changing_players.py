"""Players come and go, and one game follows another, on a table that has all three games."""

from collections import Counter
from random import Random

import pytest

from pi_app.games.atlantis.game import GAME as ATLANTIS
from pi_app.games.attunement.game import GAME as MAP
from pi_app.games.horizon.game import GAME as HORIZON
from pi_app.games.interface import SEATS, Refusal
from pi_app.games.story.keepsake import Passage
from pi_app.players.stories.closing import SHOWN_SECONDS, close_if_unattended
from pi_app.table.seats import Room
from tests.games.story.story_table import EveningTable
from tests.support.tables import command

GAMES = pytest.mark.parametrize("game", [ATLANTIS, HORIZON], ids=lambda game: game.name)
NAMES = ["Ana", "Ben", "Cy"]


def started(game, seats=(1, 2, 3), names=NAMES):
    story = EveningTable(game)
    assert story.do("start", seats=seats, names=names)["result"] == "done"
    return story


def passages(story):
    chapters = story.game.keepsake(story.state.tale).chapters
    return [(part.lead, part.text) for chapter in chapters for part in chapter.parts if isinstance(part, Passage)]


def holders(story):
    room = Room(story.table)
    return {room.view(seat)[0] for seat in (None, *SEATS)}


@GAMES
@pytest.mark.parametrize("moves", [25, 90])
def test_a_newcomer_at_a_leavers_seat_leaves_the_past_alone(game, moves):
    story = started(game)
    story.play_on(moves, Random(moves))
    story.do("leave", seat=2)
    told = passages(story)
    story.press(2, f"game:{game.name}")
    assert [option.label for option in story.shown(2).options][:2] == ["Return as Ben", f"New {game.character}"]

    story.press(2, "join:new")
    story.press(2, "table:own-name" if "table:own-name" in story.ids(2) else "arrange", text="Dee")

    assert Counter(passages(story)) >= Counter(told)
    story.play_on(30, Random(0))
    story.restart()
    subtitle = game.keepsake(story.state.tale).subtitle
    assert all(name in subtitle for name in (*NAMES, "Dee"))


def test_a_leaver_who_was_to_reach_atlantis_does_not_hand_that_to_a_newcomer():
    story = started(ATLANTIS)
    while not any(stance.arrive for stance in story.state.tale.play.conflict.stances.values()):
        story.play_on(1, Random(story.table.snapshot.seq))
    stance = next(stance for stance in story.state.tale.play.conflict.stances.values() if stance.arrive)
    leaver = stance.arrive[-1]
    story.do("leave", seat=leaver)
    told = passages(story)

    story.do("join", seat=leaver, newcomer=True)
    story.do("name", seat=leaver, text="Dee")

    assert Counter(passages(story)) >= Counter(told)


@GAMES
def test_a_leaver_returns_as_themselves_even_after_a_newcomer_is_undone(game):
    story = started(game)
    story.play_on(40, Random(0))
    story.do("leave", seat=2)
    left = story.state.tale
    story.do("join", seat=2, newcomer=True)
    story.do("name", seat=2, text="Dee")
    story.do("undo")
    assert story.state.tale == left

    story.press(2, f"game:{game.name}", "join")

    assert [player.name for player in story.state.tale.players.values()] == NAMES


def test_a_name_that_was_corrected_on_returning_survives_an_undo_of_the_return():
    story = started(HORIZON)
    story.do("leave", seat=2)
    story.do("join", seat=2)
    story.do("name", seat=2, text="Benjamin")
    story.do("undo")
    assert story.do("join", seat=2)["summary"] == "Benjamin joins"


@GAMES
@pytest.mark.parametrize("seed", range(2))
def test_seats_may_change_hands_at_any_moment(game, seed):
    story, rng = started(game), Random(seed)
    for _ in range(25):
        story.play_on(rng.randrange(8), rng)
        seat = rng.choice((1, 2, 3))
        if story.do("leave", seat=seat)["result"] == "done":
            told = Counter(passages(story))
            if story.do("join", seat=seat, newcomer=True)["result"] == "refused":
                story.do("join", seat=seat)
            assert story.shown(seat).options
            assert Counter(passages(story)) >= told
            story.do("name", seat=seat, text=f"Guest {story.table.snapshot.seq}")
            if rng.random() < 0.5:
                story.do("undo")
                story.do("undo")
                assert story.state.tale.present == (1, 2, 3)
    story.finish()
    state = story.state
    story.restart()
    assert story.state == state


def test_names_carry_over_to_the_other_game_and_a_new_player_types_over_theirs():
    story = started(ATLANTIS)
    story.finish()
    story.press(1, "game:horizon", "sit", "add:2", "add:3")
    assert "Seated: Ana, Ben and Cy." in story.shown(1).phone.details[-1]

    story.press(3, "table:own-name", text="Dee")
    story.press(1, "begin")

    assert story.table.snapshot.state(HORIZON).tale.given_names == {1: "Ana", 2: "Ben", 3: "Dee"}


def test_one_back_to_the_map_puts_away_both_finished_games():
    story = started(ATLANTIS)
    story.finish()
    story.press(1, "game:horizon", "sit", "add:2", "begin")
    story.game = HORIZON
    story.finish()
    assert ("table:put-away", "Back to the map") in [(option.id, option.label) for option in story.shown(1).options]

    story.press(1, "table:put-away")

    assert holders(story) == {MAP}
    story.restart()
    assert holders(story) == {MAP}


def test_putting_one_game_away_leaves_another_group_playing():
    story = started(ATLANTIS)
    command(story.table, "start", game="horizon", seats=[5, 6])
    story.press(5, "table", "table:put-away")
    assert story.lamps() == [1, 2, 3]


def test_a_finished_game_gives_back_the_seats_and_lights_once_it_is_left_alone():
    story = started(HORIZON)
    story.time.advance(2 * SHOWN_SECONDS)
    close_if_unattended(story.table)
    story.finish()
    story.time.advance(SHOWN_SECONDS - 1)
    story.do("name", seat=1, text="Anna")
    story.time.advance(SHOWN_SECONDS - 1)
    close_if_unattended(story.table)
    assert HORIZON in holders(story)

    story.time.advance(1)
    close_if_unattended(story.table)

    assert holders(story) == {MAP}


def test_no_seat_is_offered_a_player_who_is_in_another_game():
    story = started(HORIZON)
    command(story.table, "house_rules", story_games="always")
    assert command(story.table, "seat", seat=4, character="Geo")["result"] == "done"

    story.press(5, "game:atlantis", "sit")

    assert [each for each in story.ids(5) if each.startswith("add:")] == ["add:6", "add:7", "add:8"]
    story.press(5, "add:6", "begin", "table", "table:join")
    assert story.ids(5) == ["table:join:7", "table:join:8", "back"]


def test_resuming_takes_nobody_out_of_another_game():
    story = started(ATLANTIS)
    story.do("put_away")
    command(story.table, "start", game="horizon", seats=[3, 4])

    with pytest.raises(Refusal, match="Someone is playing Conquer the Horizon at seat 3"):
        story.press(1, "game:atlantis", "resume:1")


def test_each_resumed_game_undoes_its_own_moves_and_no_others():
    story, rng = started(HORIZON), Random(0)
    story.play_on(3, rng)
    earlier = story.state.tale
    story.play_on(2, rng)
    story.do("start", seats=[5, 6])
    story.play_on(4, rng)
    other = story.state.tale
    story.do("put_away")
    story.press(1, "game:horizon", "resume:1")

    for _ in range(2):
        story.press(1, "table", "table:undo")
        story.press(2, "table:agree")

    story.restart()
    assert story.state.tales == (earlier, other)
    assert [story.do("undo")["result"] for _ in range(4)] == ["done", "done", "done", "refused"]
    assert story.state.tales[1] == other


def test_an_undo_question_names_the_move_to_the_asker_and_to_the_others():
    story = started(HORIZON)
    story.press(1, "write:old", text="Salt is dear")
    move = story.state.last_move.summary

    story.press(1, "table", "table:undo")

    asker, other = story.shown(1), story.shown(3)
    assert asker.phone.alert == f"You asked to undo “{move}”. Another player must agree."
    assert other.phone.alert == f"Ana asks to undo “{move}”. Do you agree?"
    assert (asker.lines[0], other.lines[0]) == ("Undo? Another must agree:", "Ana: undo?")
    assert [option.label for option in other.options[:2]] == ["Agree to undo", "No undo"]
