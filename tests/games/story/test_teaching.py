"""What the screens tell someone who has never read the rules."""

import re
from functools import cache
from itertools import count
from random import Random

import pytest
from msgspec.structs import astuple

from pi_app.games.atlantis.game import GAME as ATLANTIS
from pi_app.games.atlantis.voyage import Stage
from pi_app.games.horizon.game import GAME as HORIZON
from pi_app.games.horizon.state import Step
from pi_app.games.interface import SEATS
from pi_app.table.seats import Room
from tests.games.atlantis.voyages import YOU, Scenario
from tests.games.story.story_table import BOTS, EveningTable
from tests.support.expedition import HorizonTable, at_landfall

GAMES = pytest.mark.parametrize("game", [ATLANTIS, HORIZON], ids=lambda game: game.name)
CUT_SHORT = re.compile(r"(?<!\.)\.\.(?!\.)")
BOX_WORDING = re.compile(r"A phone|on a phone|Won: Nobody|Ask a ref|Player \d")


def on_a_phone(shown):
    options = (f"{option.phone or option.label} {option.note or ''}" for option in shown.options)
    return " ".join([shown.phone.heading, *shown.phone.details, *options])


@cache
def whole_game(game):
    """Bots type words that differ only past a box's width. Gives every screen, and the display's view at each move."""
    story, rng, numbers = EveningTable(game), Random(2), count()
    story.do("start", seats=[1, 2, 3, 4], names=["Ana", "Ben", "Cy", "Dee"])
    screens, views = [], []
    while not story.shown(1).over:
        views.append(Room(story.table).view()[1].tale)
        for seat in (1, 2, 3, 4):
            screens.append(shown := story.shown(seat))
            chosen = BOTS[game.name](shown, rng)
            if option := next((each for each in shown.options if each.id == chosen), None):
                typed = option.prompt and "own name" not in option.prompt
                words = f"Rescue the princess from the tower, and then from the harbour, {next(numbers)} times"
                story.press(seat, option.id, text=words if typed else None)
    return [*screens, story.shown(1)], views, game.keepsake(story.state.tale)


@GAMES
def test_a_game_opens_with_its_premise_and_asks_who_is_playing(game):
    story = EveningTable(game)
    story.press(1, f"game:{game.name}")
    assert [len(re.findall(r"\.(?: |$)", sentence)) for sentence in game.premise] == [1, 1, 1]
    assert story.shown(1).phone.details[:3] == game.premise

    story.press(1, "sit", "add:2")
    assert "Who is playing at seat 2?" in on_a_phone(story.shown(2))
    story.press(1, "table:own-name", text="Ana")
    story.press(2, "table:own-name", text="Ben")
    assert Room(story.table).view()[1].names == {1: "Ana", 2: "Ben"}

    story.press(2, "begin")
    assert "Ana and Ben" in game.keepsake(story.state.tale).subtitle


def test_a_player_who_gave_no_name_is_asked_until_the_journal_has_one():
    story = EveningTable(HORIZON)
    story.do("start", seats=[1, 2])
    story.finish()

    story.press(2, "table:own-name", text="Ben")

    assert "table:own-name" not in story.ids(2)
    assert "Player 1 and Ben" in HORIZON.keepsake(story.state.tale).subtitle


@GAMES
def test_every_step_says_what_to_say_aloud_what_it_costs_and_what_it_is_with_an_example(game):
    screens, views, _ = whole_game(game)
    assert [view.lesson for view in views if not all(astuple(view.lesson))] == []
    assert all(shown.phone.lesson.about for shown in screens if shown.lamp)
    steps = {view.play.stage if game is ATLANTIS else view.play.step for view in views}
    rare = {Stage.VOTE, Stage.ARRIVALS, Stage.OVER} if game is ATLANTIS else {Step.OVER, Step.ROLL_OFF}
    assert steps >= set(Stage if game is ATLANTIS else Step) - rare


@GAMES
def test_phones_and_keepsakes_have_whole_words_and_no_box_wording(game):
    screens, _, keepsake = whole_game(game)
    texts = [*map(on_a_phone, screens), repr(keepsake)]
    assert [text for text in texts if CUT_SHORT.search(text) or BOX_WORDING.search(text)] == []
    assert any(CUT_SHORT.search(line) for shown in screens for line in shown.lines)


def test_atlantis_asks_what_its_rulebook_does_and_warns_that_points_do_not_return():
    voyage = Scenario()

    def lesson():
        return voyage.screen(voyage.up[1][0]).wording.lesson

    voyage.build("Tortuga")
    assert "how it relates to each page that it borders" in lesson().aloud
    voyage.do(YOU, "call_conflict")
    while voyage.up[0] == "stakes":
        voyage.do(voyage.up[1][0], "declare")
    voyage.pass_while("changes")
    assert "how it helps you" in lesson().aloud
    assert "never come back" in lesson().cost
    voyage.pass_while("traits")
    assert "lives up to “Royal Palace”" in lesson().aloud
    assert "never come back" in lesson().cost


def test_at_landfall_the_advice_is_only_to_find_something():
    game = at_landfall("Governor", "Merchant")
    assert not re.search("Exploit|way home|puts", game.view().tale.lesson.aloud)
    game.unopposed("discover", tag="people")
    assert "puts a Discovery to use" in game.view().tale.lesson.aloud


def test_the_worlds_say_which_of_them_still_needs_ratifying():
    game = HorizonTable()
    assert "ratify" not in game.shown().phone.lesson.aloud
    for world in ("old", "old", "new"):
        game.move("propose", world=world)
        game.move("ratify", statement=game.play.statements[-1].label)

    assert game.shown().phone.details == ("Statements still to ratify: 1 for the New World.",)
    assert game.shown().lines[1] == "Ratify New 1"


def test_a_box_has_the_lesson_one_press_away():
    game = at_landfall("Governor", "Merchant")
    lesson = game.shown().phone.lesson
    game.press("table:help")
    assert game.shown().lines == (lesson.aloud, f"Cost: {lesson.cost}")


def test_with_the_teaching_off_the_lesson_waits_behind_what_is_this():
    game = at_landfall("Governor", "Merchant")
    taught = game.shown().phone.lesson

    game.press("table", "table:teach")
    game.restart()

    for lesson in (game.shown().phone.lesson, game.view().tale.lesson):
        assert (lesson.aloud, lesson.cost, lesson.example, lesson.about[0]) == ("", "", "", taught.aloud)


@GAMES
def test_no_seat_is_sent_to_a_ref_before_or_during_a_story_game(game):
    story = EveningTable(game)

    def screens():
        return repr([story.shown(seat) for seat in SEATS])

    assert "Ask a ref" not in screens()
    story.do("attune", game="attunement", city="Thugga", concept="Devotion")
    assert "Ask a ref" in screens()
    story.do("start", seats=[1, 2])
    assert "Ask a ref" not in screens()
