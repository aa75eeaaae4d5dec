"""A script that knows only the public routes: it starts a game, and picks options that are not meta until `over`."""

from random import Random

import pytest

from pi_app.games.atlantis.game import GAME as ATLANTIS
from pi_app.games.horizon.game import GAME as HORIZON
from tests.games.story.story_table import PICKS, SCRIPTS, StoryTable

MOST_PRESSES = 3000


class Script:
    def __init__(self, served, pick):
        self.served, self.pick, self.rng = served, PICKS[pick], Random(0)

    def start(self, game, seats):
        assert self.served.command("start", game=game, seats=seats)["result"] == "done"
        self.seats = seats

    def screens(self):
        return [self.served.get(f"/api/seats/{seat}").json for seat in self.seats]

    def press(self, seat, option):
        revision = self.served.get(f"/api/seats/{seat}").json["revision"]
        assert self.served.post(f"/api/seats/{seat}", {"revision": revision, "option": option}).status == 200

    def play(self, presses=MOST_PRESSES):
        """Whether the game ended within so many presses."""
        for _ in range(presses):
            screens = self.screens()
            moves = [[each["id"] for each in screen["options"] if not each["meta"]] for screen in screens]
            if any(screen["over"] for screen in screens):
                assert all(screen["over"] for screen in screens)
                assert not any(moves)
                return True
            assert any(moves), "nobody can move"
            seat, offered = next(each for each in zip(self.seats, moves, strict=True) if each[1])
            self.press(seat, self.pick(offered, self.rng))
        return False


@pytest.mark.parametrize(
    ("game", "other", "pick"), [("atlantis", "horizon", "random"), ("horizon", "atlantis", "first")]
)
def test_a_game_ends_after_abandoned_ones_a_restart_and_an_undo_and_the_map_is_untouched(served, game, other, pick):
    served.command("attune", city="Thugga", concept="Devotion")
    the_map, script = served.state, Script(served, pick)
    for abandoned in (game, other):
        script.start(abandoned, [1, 2, 3])
        assert not script.play(7)

    script.start(game, [1, 2])
    assert not script.play(30)
    served.restart()
    assert served.command("undo", game=game)["result"] == "done"
    assert script.play()

    assert served.command("undo", game=game)["result"] == "done"
    assert not script.play(1)
    assert script.play()
    served.restart()
    assert script.play(1)
    for following in (game, other):
        script.start(following, [1, 2])
        assert not script.play(5)
    assert served.state == the_map
    assert served.command("undo")["result"] == "done"
    assert served.get("/api/state").json["attunements"] == {}


@pytest.mark.parametrize("game", [ATLANTIS, HORIZON], ids=lambda game: game.name)
def test_a_full_table_picking_at_random_ends_at_every_seat(game):
    story, seats = StoryTable(game), list(range(1, game.sizes.stop))
    story.do("start", seats=seats)

    story.play_out(seats, SCRIPTS["random"], Random(0), MOST_PRESSES)

    assert all(story.shown(seat).over for seat in seats)


def test_a_seat_left_in_a_side_menu_is_brought_into_the_next_game(served):
    script = Script(served, "first")
    script.start("atlantis", [1, 2])
    script.press(1, "table")

    script.start("atlantis", [1, 2])

    assert script.screens()[0]["options"][0]["id"] == "arrange"
