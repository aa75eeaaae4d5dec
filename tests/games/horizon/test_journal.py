import io

from pypdf import PdfReader

from pi_app.games.horizon.game import GAME
from pi_app.players.stories.keepsake_pdf import keepsake_pdf
from tests.support.expedition import HorizonTable, at_landfall


def printed(game):
    pages = PdfReader(io.BytesIO(keepsake_pdf(GAME.keepsake(game.tale)))).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def test_the_journal_itemises_the_score_and_tells_each_turn():
    game = at_landfall("General", "Merchant", supplies=[20] * 4)
    game.move("discover", tag="people", text="The Ćwik")
    game.roll(9)
    game.qualify(10, text="They keep <b>bees</b>")
    game.press("accept")
    game.unopposed("exploit", discovery="People 1", claim={}, text="We burn the hives")
    game.unopposed("seek_home", returning=[1])

    journal = printed(game)
    for passage in (
        "Laura, the General, scores 5, and wins.",
        "Discoveries on the sheet 2 × 1 2",
        "Peoples conquered, with the news brought home 1 × 3 3",
        "Landfall. Laura found The Ćwik, rolling 9 on a d20. It stood, at 19.",
        "Accepted: They keep <b>bees</b> (Seth, rolling 10 on a d20)",
        "We burn the hives",
        "Laura reached the Old World.",
        "played by Seth, stayed in the New World.",
        "Joshua BishopRoby",
    ):
        assert passage in journal


def test_an_unfinished_game_has_a_journal_without_what_was_denied():
    game = HorizonTable(2)
    game.move("propose", world="old", text="The queen is missing")
    game.move("ratify", statement="Old World 1")
    game.move("propose", world="new", text="There be dragons")
    game.move("deny", statement="New World 1")

    journal = printed(game)
    assert "The queen is missing (Laura)" in journal
    assert "dragons" not in journal


def test_the_longest_names_still_print():
    game = at_landfall("General", "Merchant", supplies=[6] * 15)
    for _ in range(15):
        game.unopposed("discover", text="Far " * 125)

    assert printed(game).count("Far") == 2 * 15 * 125
