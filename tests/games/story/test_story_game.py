"""`StoryGame`, tested with the smallest game that uses all of it: players take turns to tell six lines."""

import json

import pytest
from msgspec import Struct
from msgspec.structs import replace

from pi_app.games.attunement.game import GAME as MAP
from pi_app.games.cue import Cue, Gauge
from pi_app.games.interface import Actor, Refusal, Role
from pi_app.games.screen import Option, Screen
from pi_app.games.story.commands import Move
from pi_app.games.story.context import clockwise
from pi_app.games.story.keepsake import Keepsake
from pi_app.games.story.state import PlayEvent, Words
from pi_app.games.story.story_game import StoryGame
from pi_app.table.seats import Room
from tests.games.story.story_table import StoryTable


class Yarn(Struct, frozen=True):
    up: int = 0
    lines: tuple[str, ...] = ()
    undos: int = 0


class Tell(Move, frozen=True, tag="tell"):
    pass


class Told(PlayEvent[Yarn], frozen=True, tag="told"):
    up: int
    lines: tuple[str, ...] = ()

    def apply(self, play):
        return replace(play, up=self.up, lines=play.lines + self.lines)


class UndoCounted(PlayEvent[Yarn], frozen=True, tag="unravelled"):
    def apply(self, play):
        return replace(play, undos=play.undos + 1)


def hand_on(context, seat, *lines):
    context.record(Told(clockwise(context.tale.present, seat + 1)[0], lines))


def tell(context, move):
    context.require_up(move.seat)
    hand_on(context, move.seat, context.label("Line", move.text, move.seat))
    context.summary = f"{context.name(move.seat)} tells"


class YarnGame(StoryGame[Yarn, Yarn]):
    name, title, short_title, sizes = "yarn", "A Long Yarn", "Yarn", range(2, 5)
    rules = {Tell: tell}  # noqa: RUF012
    play_events = (Told, UndoCounted)

    def blank(self):
        return Yarn()

    def begin(self, context, seats, start):
        context.record(Told(seats[0]))

    def up(self, play):
        return (play.up,)

    def over(self, play):
        return len(play.lines) == 6

    def join(self, context, seat):
        pass

    def leave(self, context, seat):
        if context.play.up == seat:
            hand_on(context, seat)

    def skip(self, context, seat):
        hand_on(context, seat)

    def taken_back(self, context, before, undone):
        context.record(UndoCounted())

    def play_view(self, play, player):
        return play

    def menu(self, view, player, path):
        options = (Option("tell", "Tell", Tell(seat=player), prompt="Line"),) if player in view.up else ()
        return None if path else Screen(tuple(map(view.say, view.play.lines)), options)

    def lights(self, view):
        return Cue(gauge=Gauge(len(view.play.lines) / 6, "#ffffff"))

    def keepsake(self, tale):
        return Keepsake(self.title, "", (), "")


YARN = YarnGame()


@pytest.fixture
def story():
    story = StoryTable(YARN)
    assert story.do("start", seats=[1, 2, 3], names=["Ana", "Player 2", "Player 3"])["result"] == "done"
    return story


def test_idle_seats_gather_and_begin():
    story = StoryTable(YARN)
    story.press(4, "game:yarn", "sit")
    assert "begin" not in story.ids(4)
    assert "Join Yarn" in [option.label for option in story.shown(2).options]

    story.press(2, "game:yarn", "sit", "add:7", "begin")

    assert story.state.tale.present == (2, 4, 7)
    assert story.lamps() == [4]


@pytest.mark.parametrize("seats", [[], [1], [1, 1], [1, 9], [0, 1], [1, 2, 3, 4, 5]])
def test_a_start_needs_real_seats_and_the_right_number(seats):
    assert StoryTable(YARN).do("start", seats=seats)["code"] == "bad_seats"


def test_a_second_start_puts_the_unfinished_game_away_whole(story):
    story.press(1, "tell")
    first = story.state.tale

    assert story.do("start", seats=[1, 5])["summary"] == "A Long Yarn begins, and game 1 is put away"

    assert story.state.tale.name(1) == "Player 1"
    assert story.do("resume", number=1)["code"] == "game_under_way"
    story.do("put_away")
    story.press(2, "game:yarn", "resume:1")
    assert story.state.tale == first


def test_undoing_a_second_start_brings_the_first_game_back(story):
    before = story.state
    story.do("start", seats=[4, 5])
    story.do("undo")
    assert story.state == before


def test_no_seat_can_gather_for_a_new_game_while_one_is_under_way(story):
    assert story.do("gather", seats=[4])["code"] == "game_under_way"


def test_a_move_out_of_turn_or_for_another_is_refused(story):
    assert story.do("tell", seat=2)["error"] == "It is not Player 2's turn. Ana must go."
    assert story.do("tell", seat=5)["code"] == "not_playing"
    told = json.dumps({"game": "yarn", "do": "tell", "seat": 1})
    assert story.table.answer(told, Actor(Role.SEAT, 2))["code"] == "out_of_turn"
    assert story.table.snapshot.seq == 1


def test_words_are_optional_and_any_phone_may_add_them(story):
    story.press(1, "tell")
    story.press(2, "tell", text="  It was\na dark night ")
    assert story.shown(1).lines == ("Line 1", "It was a dark night")

    story.press(3, "table", "table:words", "write:Line 1", text="Once")

    assert story.shown(1).lines == ("Once", "It was a dark night")


def test_a_box_that_sends_no_words_wipes_none(story):
    story.press(1, "tell", text="Once")
    with pytest.raises(Refusal, match="Type the words"):
        story.press(3, "table", "table:words", "write:Line 1")
    assert story.shown(1).lines == ("Once",)


def test_two_players_cannot_share_a_name(story):
    story.press(1, "table", "table:names", "name:2", text="Ben")
    assert story.state.tale.name(2) == "Ben"
    assert story.do("name", seat=3, text="ben")["code"] == "name_taken"
    assert story.do("name", seat=3, text="x" * 21)["code"] == "bad_text"


def test_an_undo_waits_for_a_second_seat(story):
    story.press(1, "tell", "table", "table:undo")
    assert "table:agree" not in story.ids(1)
    undo = json.dumps({"game": "yarn", "do": "undo"})
    for seat in (1, 5):
        assert story.table.answer(undo, Actor(Role.SEAT, seat))["code"] == "undo_not_agreed"

    story.press(3, "table:agree")

    story.restart()
    assert story.state.tale.play == Yarn(up=1, undos=1)
    assert "table:agree" not in story.ids(2)


def test_the_next_move_drops_the_question_of_an_undo_for_good(story):
    story.press(1, "tell", "table", "table:undo")
    story.press(2, "tell")
    assert "table:agree" not in story.ids(3)
    story.do("undo")
    assert "table:agree" not in story.ids(3)


def test_words_for_an_undone_thing_do_not_stick_to_the_next(story):
    story.press(1, "tell")
    story.do("write", label="Line 1", text="Once")
    story.do("undo")
    story.press(1, "tell")
    assert story.shown(1).lines == ("Line 1",)


def test_one_box_passed_round_plays_the_whole_game(story):
    story.press(2, "table", "table:box")
    assert story.shown(2).lines == ("> Ana",)
    story.press(2, "tell", "table", "table:undo", "table:agree")
    story.press(2, "table", "table:leave", "table:leave:2")

    story.press(2, *["tell"] * 6)

    assert story.shown(2).over
    assert all(option.meta for option in story.shown(2).options)


def test_players_are_skipped_leave_and_come_back(story):
    story.press(2, "table", "table:skip:1")
    assert story.lamps() == [2]
    story.press(1, "table", "table:leave", "table:leave:2")
    assert story.lamps() == [3]
    assert story.do("leave", seat=1)["code"] == "too_few"

    story.press(2, "game:yarn", "join")
    story.press(1, "table", "table:join", "table:join:8")

    assert story.state.tale.present == (1, 2, 3, 8)
    assert story.do("join", seat=5)["code"] == "no_room"


def test_two_groups_put_their_games_away_and_resume_them(story):
    story.press(1, "tell", "table", "table:put-away")
    assert Room(story.table).view()[0] is MAP
    story.do("start", seats=[5, 6])
    story.do("put_away")
    story.restart()

    story.press(3, "game:yarn", "resume:1")

    assert story.lamps() == [2]
    assert Room(story.table).cue().gauge.share == 1 / 6
    assert story.do("undo")["summary"] == "Undone: Ana tells"


def test_undoing_a_start_leaves_the_earlier_game_as_it_was(story):
    story.do("put_away")
    before = story.state.tales
    story.do("start", seats=[1, 2])
    story.do("name", seat=1, text="Zed")
    story.do("undo")
    assert (story.state.tales, story.state.out) == (before, None)


def test_a_new_game_keeps_the_old_one(story):
    for seat in (1, 2, 3) * 2:
        story.press(seat, "tell")
    assert story.lamps() == []
    assert story.do("tell", seat=1)["code"] == "game_over"

    story.press(2, "table:again", "begin")

    assert [len(tale.play.lines) for tale in story.state.tales] == [6, 0]
    assert not story.shown(1).over
    assert story.state.tale.name(1) == "Ana"


def test_seats_waiting_for_the_next_game_can_go_back_if_the_last_one_is_reopened(story):
    for seat in (1, 2, 3) * 2:
        story.press(seat, "tell")
    story.press(2, "table:again")
    story.do("undo")

    story.press(1, "table:call-off")

    assert story.lamps() == [3]


def test_older_labels_are_a_page_away(story):
    tale = replace(story.state.tale, words={f"Line {count}": Words() for count in range(1, 11)})
    view = YARN.player_view(story.state.with_tale(tale), 1, 0)

    older = YARN.screen(view, ("table", "words")).options[-2]

    assert [option.label for option in YARN.screen(view, older.goto).options] == ["Line 2", "Line 1", "Back"]
