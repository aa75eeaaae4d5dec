"""One box and a real table, joined by a cable that the test holds, on a fake clock."""

from unittest import mock

import pytest

from pi_app.base.errors import NotStored
from pi_app.games.interface import Refusal
from pi_app.seats.box import Box
from pi_app.seats.protocol import SEQUENCES, Control, Input, Status, encode, frame
from pi_app.seats.registry import BoxRegistry
from pi_app.simulator.seatbox_firmware import Firmware
from pi_app.table.seats import Seats
from tests.support.tables import FakeTime, command, table_in_memory

CONCEPTS = ["Devotion", "Passion", "Purity"]


class Joined:
    def __init__(self):
        self.time, self.table = FakeTime(), table_in_memory()
        seats = Seats(self.table)
        self.phone = seats.port(3, "phone")
        self.box = Box("a port", BoxRegistry(lambda seat: seats.port(seat, "box"), self.table.changes.notify))
        self.firmware = Firmware(3, boot=1)
        self.ref("grant", character="Geo", skills=CONCEPTS)
        self.ref("seat", seat=3, character="Geo")

    @property
    def text(self):
        return " ".join(" ".join(self.firmware.lines).split())

    def run(self, seconds=0.2, *, up=True, down=True):
        """Let time pass, with the cable carrying bytes `up` to the Pi and `down` to the box, or not."""
        for _ in range(round(seconds / 0.05)):
            self.time.advance(0.05)
            said = self.firmware.step(b"", self.time())
            while answer := self.box.step(said if up else b"", self.time()):
                said = self.firmware.step(answer if down else b"", self.time())

    def give(self, control, detents=0):
        self.firmware.give(control, detents)
        self.run()

    def ref(self, do, **fields):
        assert command(self.table, do, **fields)["result"] != "refused"
        self.box.look_again()
        self.run()


@pytest.fixture
def joined():
    return Joined()


def test_a_press_whose_answers_are_lost_counts_once(joined):
    joined.firmware.give(Control.CHOOSE)

    joined.run(1, down=False)
    joined.run()

    assert "▶Declare" in joined.text
    assert (joined.box.presses, joined.box.refused) == (1, 0)


def test_the_second_half_of_a_double_tap_is_refused_and_the_menu_returns(joined):
    joined.firmware.give(Control.CHOOSE)
    joined.give(Control.CHOOSE)
    assert joined.text == "The screen changed. Look again. ▶OK"

    joined.run(2)

    assert "▶Declare" in joined.text


def test_a_refusal_waits_until_it_has_reached_the_display(joined):
    joined.firmware.give(Control.TURN, 1)
    joined.firmware.give(Control.CHOOSE)
    joined.box.step(joined.firmware.step(b"", joined.time()), joined.time())
    joined.box.step(frame(encode(Input(3, 1, 2, joined.firmware.revision, Control.CHOOSE))), joined.time())

    joined.run(2.5, down=False)
    joined.run()

    assert "Look again." in joined.text


def test_a_press_is_refused_if_a_phone_moved_the_seat_on_first(joined):
    joined.phone.press(joined.phone.shown().revision, "Passion")

    joined.give(Control.CHOOSE)

    assert "Look again." in joined.text
    assert joined.phone.shown().lines[0] == "Passion"


def test_the_dial_may_run_ahead_of_the_display(joined):
    joined.firmware.give(Control.TURN, 1)
    joined.give(Control.DOWN)

    assert "▶Purity" in joined.text


def test_news_from_the_ref_leaves_the_dial_where_it_was(joined):
    joined.give(Control.TURN, 2)

    joined.ref("prepay", character="Geo", drachma=5)

    assert "Credit: 5 drachma ▶Purity" in joined.text


@pytest.mark.parametrize("error", [Refusal("no", "The Wheel has started."), NotStored("The disk is full.")])
def test_the_table_s_refusal_stays_until_the_player_has_read_it(joined, error):
    joined.give(Control.CHOOSE)
    with mock.patch.object(joined.table, "submit", side_effect=error):
        joined.give(Control.CHOOSE)

    joined.run(30)
    assert joined.text == f"{error} ▶OK"

    joined.give(Control.CHOOSE)
    assert "▶Declare" in joined.text


def test_a_verdict_is_not_kept_behind_a_refusal(joined):
    with mock.patch("pi_app.table.seats.Seat.press", side_effect=Refusal("no", "Not now.")):
        joined.give(Control.CHOOSE)
    joined.run(3)

    joined.ref("attune", city="Thugga", concept="Devotion", by="Geo")

    assert "Failure: Thugga" in joined.text


def test_a_press_held_up_while_the_pi_was_frozen_does_not_land_late(joined):
    joined.firmware.give(Control.CHOOSE)
    held_up = joined.firmware.step(b"", joined.time())
    joined.time.advance(10)

    joined.box.step(held_up, joined.time())

    assert joined.phone.shown().lines[0] == "Geo"
    assert joined.box.refused == 1


def test_a_box_that_restarts_says_so_and_its_old_presses_are_void(joined):
    before = Input(3, 1, 1, joined.firmware.revision, Control.CHOOSE)
    joined.firmware = Firmware(3, boot=2)
    joined.run()

    joined.box.step(frame(encode(before)), joined.time())

    assert "Check your last press." in joined.text
    assert (joined.box.presses, joined.box.link.restarts) == (0, 1)


def test_presses_that_the_box_could_not_keep_are_refused_aloud(joined):
    status = Status(3, 1, joined.firmware.revision, overflowed=1)

    joined.firmware.step(joined.box.step(frame(encode(status)), joined.time()), joined.time())

    assert "Too many presses" in joined.text


def test_sequence_numbers_wrap_round(joined):
    for sequence in (SEQUENCES - 1, 1, SEQUENCES - 1, 1):
        joined.box.step(frame(encode(Input(3, 1, sequence, joined.firmware.revision, Control.DOWN))), joined.time())

    assert joined.box.presses == 2
