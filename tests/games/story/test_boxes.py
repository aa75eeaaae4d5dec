"""What a newcomer reads on a seat box, before turning its dial."""

from pi_app.games.atlantis.game import GAME as ATLANTIS
from pi_app.seats.layout import lay_out
from tests.games.story.story_table import StoryTable
from tests.support.expedition import at_landfall


def rows(shown):
    first = lay_out(shown.lines, [option.label for option in shown.options])[0]
    return [row.rstrip(" ▼") for row in first.rows]


def test_a_gathering_lists_its_seats_on_one_row():
    story = StoryTable(ATLANTIS)
    story.press(1, "game:atlantis", "sit", "add:2", "add:3")
    assert rows(story.shown(1)) == ["Sailing for Atlantis", "Seated: 1 2 3", "Begin, or add more.", "▶Begin"]


def test_traits_and_taps_say_which_they_are_with_the_score_and_cost_in_view():
    story = StoryTable(ATLANTIS)
    story.do("start", seats=[1, 2])
    story.press(2, "arrange", "label")
    story.press(1, "arrange", "label", "page", "conflict")
    story.press(2, "declare")
    story.press(1, "declare")
    story.press(2, "pass")
    story.press(1, "pass")
    assert rows(story.shown(1)) == [
        "Traits: 0, need 5",
        "25 points to spend",
        "▶Buy +5 on Page 1:",
        "  scores 5, costs 5",
    ]

    story.press(1, "best")

    assert rows(story.shown(2))[:2] == ["Taps: 0, need 5", "25 points to spend"]


def test_a_roll_names_the_label_to_copy_onto_paper():
    game = at_landfall("Governor", "Merchant")
    game.press("find:people", "die:6")
    assert rows(game.shown())[:3] == ["Roll d6", "for People 1", "▶Roll for me"]

    game.press("roll")
    assert rows(game.shown())[:2] == ["Add a detail to", "People 1"]
    game.press("qualify", "die:4")

    assert rows(game.shown())[:2] == ["Roll d4", "for Detail 1"]
