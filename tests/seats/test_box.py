"""One box and a real table, joined by a cable that the test holds, on a fake clock."""

from unittest import mock

import pytest

from pi_app.base.errors import NotStored
from pi_app.games.interface import Refusal
from pi_app.seats.box import SeatBox
from pi_app.seats.protocol import SEQUENCES, BoxStatus, Control, Input, encode, frame
from pi_app.seats.registry import BoxRegistry
from pi_app.simulator.seatbox_firmware import Firmware
from pi_app.table.seats import Seats
from tests.support.tables import FakeTime, command, table_in_memory

CONCEPTS = ["Devotion", "Passion", "Purity"]


class WiredBox:
    def __init__(self):
        self.time, self.table = FakeTime(), table_in_memory()
        seats = Seats(self.table)
        self.phone = seats.port(3, "phone")
        self.box = SeatBox("a port", BoxRegistry(lambda seat: seats.port(seat, "box"), self.table.changes.notify))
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
        self.firmware.queue_input(control, detents)
        self.run()

    def ref(self, do, **fields):
        assert command(self.table, do, **fields)["result"] != "refused"
        self.box.mark_outdated()
        self.run()


@pytest.fixture
def wired():
    return WiredBox()


def test_a_press_whose_answers_are_lost_counts_once(wired):
    wired.firmware.queue_input(Control.CHOOSE)

    wired.run(1, down=False)
    wired.run()

    assert "▶Declare" in wired.text
    assert (wired.box.presses, wired.box.refused) == (1, 0)


def test_the_second_half_of_a_double_tap_is_refused_and_the_menu_returns(wired):
    wired.firmware.queue_input(Control.CHOOSE)
    wired.give(Control.CHOOSE)
    assert wired.text == "The screen changed. Look again. ▶OK"

    wired.run(2)

    assert "▶Declare" in wired.text


def test_a_refusal_waits_until_it_has_reached_the_display(wired):
    wired.firmware.queue_input(Control.TURN, 1)
    wired.firmware.queue_input(Control.CHOOSE)
    wired.box.step(wired.firmware.step(b"", wired.time()), wired.time())
    wired.box.step(frame(encode(Input(3, 1, 2, wired.firmware.revision, Control.CHOOSE))), wired.time())

    wired.run(2.5, down=False)
    wired.run()

    assert "Look again." in wired.text


def test_a_press_is_refused_if_a_phone_moved_the_seat_on_first(wired):
    wired.phone.press(wired.phone.shown().revision, "Passion")

    wired.give(Control.CHOOSE)

    assert "Look again." in wired.text
    assert wired.phone.shown().lines[0] == "Passion"


def test_the_dial_may_run_ahead_of_the_display(wired):
    wired.firmware.queue_input(Control.TURN, 1)
    wired.give(Control.DOWN)

    assert "▶Purity" in wired.text


def test_news_from_the_ref_leaves_the_dial_where_it_was(wired):
    wired.give(Control.TURN, 2)

    wired.ref("prepay", character="Geo", drachma=5)

    assert "Credit: 5 drachma ▶Purity" in wired.text


@pytest.mark.parametrize("error", [Refusal("no", "The Wheel has started."), NotStored("The disk is full.")])
def test_the_table_s_refusal_stays_until_the_player_has_read_it(wired, error):
    wired.give(Control.CHOOSE)
    with mock.patch.object(wired.table, "commit", side_effect=error):
        wired.give(Control.CHOOSE)

    wired.run(30)
    assert wired.text == f"{error} ▶OK"

    wired.give(Control.CHOOSE)
    assert "▶Declare" in wired.text


def test_a_verdict_is_not_kept_behind_a_refusal(wired):
    with mock.patch("pi_app.table.seats.Seat.press", side_effect=Refusal("no", "Not now.")):
        wired.give(Control.CHOOSE)
    wired.run(3)

    wired.ref("attune", city="Thugga", concept="Devotion", by="Geo")

    assert "Failure: Thugga" in wired.text


def test_a_press_held_up_while_the_pi_was_frozen_does_not_land_late(wired):
    wired.firmware.queue_input(Control.CHOOSE)
    held_up = wired.firmware.step(b"", wired.time())
    wired.time.advance(10)

    wired.box.step(held_up, wired.time())

    assert wired.phone.shown().lines[0] == "Geo"
    assert wired.box.refused == 1


def test_a_box_that_restarts_says_so_and_its_old_presses_are_void(wired):
    before = Input(3, 1, 1, wired.firmware.revision, Control.CHOOSE)
    wired.firmware = Firmware(3, boot=2)
    wired.run()

    wired.box.step(frame(encode(before)), wired.time())

    assert "Check your last press." in wired.text
    assert (wired.box.presses, wired.box.link.restarts) == (0, 1)


def test_presses_that_the_box_could_not_keep_are_refused_aloud(wired):
    status = BoxStatus(3, 1, wired.firmware.revision, overflowed=1)

    wired.firmware.step(wired.box.step(frame(encode(status)), wired.time()), wired.time())

    assert "Too many presses" in wired.text


def test_sequence_numbers_wrap_round(wired):
    for sequence in (SEQUENCES - 1, 1, SEQUENCES - 1, 1):
        wired.box.step(frame(encode(Input(3, 1, sequence, wired.firmware.revision, Control.DOWN))), wired.time())

    assert wired.box.presses == 2
