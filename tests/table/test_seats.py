from concurrent.futures import ThreadPoolExecutor

import pytest

from pi_app.games.interface import Refusal
from pi_app.table.seats import Seats
from tests.support.tables import PATIENCE, command, table_in_memory


@pytest.fixture
def table():
    table = table_in_memory()
    command(table, "grant", character="Geo", skills=["Devotion"])
    command(table, "seat", seat=1, character="Geo")
    return table


def test_a_seat_moves_about_its_menus_while_another_s_move_is_being_stored(table):
    seat = Seats(table).port(1, "box")

    with ThreadPoolExecutor(1) as player, table.turn():
        after = player.submit(seat.press, seat.shown().revision, "Devotion").result(PATIENCE)

    assert after.options[0].label == "Declare"


def test_a_press_whose_screen_changes_while_it_waits_for_its_turn_is_refused(table, monkeypatch):
    seat, turn = Seats(table).port(1, "box"), table.turn
    shown = seat.press(seat.shown().revision, "Devotion")

    def turn_after_the_ref_s():
        monkeypatch.undo()
        command(table, "seat", seat=1, character=None)
        return turn()

    monkeypatch.setattr(table, "turn", turn_after_the_ref_s)

    with pytest.raises(Refusal, match="The screen changed"):
        seat.press(shown.revision, "declare")
