"""The compiled firmware on its own, with the test standing in for the Pi."""

import re
from contextlib import ExitStack

import pytest
import serial

from pi_app.seats.layout import GLYPHS, to_cells
from pi_app.seats.protocol import BAUD, Assign, BoxStatus, Control, Deframer, Input, Paint, decode, encode, frame
from pi_app.simulator.seatbox_firmware import Firmware
from tests.firmware.nano import CLOSED, OLD_BOOTLOADER, OPEN, PINS, ROOT, Nano
from tests.support.tables import eventually

FAST = 20


class Pi:
    def __init__(self, port):
        self._port, self._deframer = port, Deframer()
        self.heard = []
        self.acknowledged = 0
        self.greeting = self.hear(BoxStatus)

    def hear(self, kind, fits=lambda _: True):
        """The next such message."""

        def arrived():
            self.heard += map(decode, self._deframer.feed(self._port.read(self._port.in_waiting)))
            while self.heard:
                if isinstance(message := self.heard.pop(0), kind) and fits(message):
                    return message
            return None

        return eventually(arrived)

    def next_input(self):
        given = self.hear(Input, lambda given: given.sequence > self.acknowledged)
        self.acknowledged = given.sequence
        return given

    def send(self, message):
        self._port.write(frame(encode(message)))

    def paint(self, revision, text, lamp=False, **changes):
        paint = Paint(*self.greeting[:2], self.acknowledged, revision, lamp, to_cells(text.ljust(80)))
        self.send(paint._replace(**changes))


@pytest.fixture
def plug_in():
    with ExitStack() as stack:

        def plug_in(seat=3, **options):
            nano = stack.enter_context(Nano(seat, **options))
            return nano, Pi(stack.enter_context(serial.Serial(nano.port, BAUD)))

        yield plug_in


@pytest.fixture
def at_a_menu(plug_in):
    nano, pi = plug_in()
    pi.paint(7, "A menu")
    nano.shows("A menu")
    return nano, pi


def test_every_cell_and_glyph_and_the_lamp_are_shown(plug_in):
    nano, pi = plug_in()
    text = (GLYPHS + "".join(map(chr, range(ord("!"), ord("~")))).replace("\\", ""))[:80]

    pi.paint(7, text, lamp=True)

    assert nano.until(lambda: "".join(nano.lines or ()) == text and nano.lamp)
    assert pi.hear(BoxStatus, lambda status: status.revision == 7).display_ok
    source = (ROOT / "firmware/core/glyphs.c").read_text()
    assert nano.glyphs.hex() == "".join(re.findall(r"0x(\w\w)", source)).lower()
    assert "".join(re.findall(r"\}, /\* (.) \*/", source)) == GLYPHS


def test_each_bouncing_button_is_one_press_that_names_its_boot_and_screen(at_a_menu):
    nano, pi = at_a_menu

    for sequence, button in enumerate(["back", "up", "down", "choose", "dial"], start=1):
        nano.press(button)
        assert pi.next_input() == Input(3, pi.greeting.boot, sequence, 7, Control[button.upper()])
        pi.paint(7, "A menu")


def test_a_glitch_is_no_press(at_a_menu):
    nano, pi = at_a_menu

    nano.order(f"0 pin {PINS['choose']} {CLOSED}", f"5000 pin {PINS['choose']} {OPEN}")
    nano.press("up")

    assert pi.next_input().control == Control.UP


def test_a_worn_button_that_chatters_for_long_is_one_press(at_a_menu):
    nano, pi = at_a_menu
    chatter = [f"3000 pin {PINS['choose']} {level}" for level in (CLOSED, OPEN) * 5]

    nano.order(*chatter, *nano.pressing("choose"), *chatter)
    nano.press("up")

    assert pi.next_input().control == Control.CHOOSE
    pi.paint(7, "A menu")
    assert pi.next_input().control == Control.UP


def test_a_press_is_sent_again_until_it_is_acknowledged(at_a_menu):
    nano, pi = at_a_menu
    nano.press("choose")
    nano.press("back")
    first = pi.next_input()

    assert pi.hear(Input) == first

    pi.paint(8, "Next")
    second = pi.next_input()
    assert (second.control, second.revision) == (Control.BACK, 7)
    assert pi.hear(BoxStatus).resent >= 1


def test_a_press_during_a_redraw_names_the_old_screen(at_a_menu):
    nano, pi = at_a_menu
    nano.order("0 redraw", *nano.pressing("choose"), wait=False)

    pi.paint(8, "#" * 80)

    assert pi.next_input().revision == 7


@pytest.mark.parametrize("detents", [150, -150])
def test_a_fast_spin_loses_no_detent_while_the_display_redraws(at_a_menu, detents):
    nano, pi = at_a_menu
    turned = 0

    nano.order(*nano.turning(detents, per_second=250), *nano.pressing("dial"), wait=False)

    while (given := pi.next_input()).control == Control.TURN:
        turned += given.detents
        pi.paint(7 + given.sequence, "#="[given.sequence % 2] * 80)
    assert turned == detents


def test_presses_beyond_its_memory_are_owned_up_to(at_a_menu):
    nano, pi = at_a_menu

    nano.order(*(order for _ in range(10) for order in nano.pressing("choose")))

    assert pi.hear(BoxStatus, lambda status: status.overflowed == 2)


def test_a_screen_for_another_seat_or_boot_is_ignored(at_a_menu):
    nano, pi = at_a_menu

    pi.paint(8, "Wrong seat", seat=4)
    pi.paint(9, "Wrong boot", boot=pi.greeting.boot + 1)
    pi.paint(10, "Right")

    assert pi.hear(BoxStatus, lambda status: status.revision > 7).revision == 10
    nano.shows("Right")


def test_an_old_screen_repeated_is_ignored_but_a_new_table_s_is_not(plug_in):
    nano, pi = plug_in()
    pi.paint(5000, "Current")
    pi.hear(BoxStatus, lambda status: status.revision == 5000)

    pi.paint(4999, "Old")
    pi.paint(9, "New table")

    assert pi.hear(BoxStatus, lambda status: status.revision != 5000).revision == 9
    nano.shows("New table")


def test_a_silent_pi_is_announced_and_old_presses_are_dropped(at_a_menu):
    nano, pi = at_a_menu
    nano.press("choose")
    pi.next_input()
    nano.order(f"0 speed {FAST}")

    nano.shows("Table lost Presses do not count Seat 3")

    nano.order("0 speed 1")
    nano.press("down")
    pi.paint(8, "Back again", acknowledged=0)
    nano.shows("Back again")
    pi.heard.clear()
    nano.press("up")
    assert pi.next_input()[2:5] == (2, 8, Control.UP)


def test_its_seat_outlasts_a_power_cut_and_its_boot_id_does_not(plug_in):
    nano, pi = plug_in(None)
    nano.shows("No seat yet")
    pi.send(Assign(*pi.greeting[:2], new_seat=5))
    nano.shows("Seat 5")
    nano.unplug()

    _, later = plug_in(None, eeprom=nano.eeprom)

    assert (later.greeting.seat, later.greeting.boot) == (5, pi.greeting.boot + 1)


def test_another_sketch_s_eeprom_is_no_seat(plug_in, tmp_path):
    (tmp_path / "eeprom").write_bytes(bytes([3] * 16))

    _, pi = plug_in(None, eeprom=tmp_path / "eeprom")

    assert pi.greeting.seat == 0


def test_the_watchdog_ends_a_hang_without_waking_the_old_bootloader(plug_in):
    nano, pi = plug_in(bootloader=OLD_BOOTLOADER, speed=FAST)
    resets = nano.resets

    nano.order("0 hang")

    assert pi.hear(BoxStatus, lambda status: status.hung).boot > pi.greeting.boot
    assert (pi.greeting.hung, nano.resets) == (False, resets)


def test_without_a_display_it_blinks_and_talks_and_takes_one_later(plug_in):
    nano, pi = plug_in(display=0)
    pi.paint(7, "A menu")
    pi.hear(BoxStatus, lambda status: status.revision == 7)
    nano.press("choose")

    assert not pi.greeting.display_ok
    assert pi.next_input().revision == 0
    assert nano.until(lambda: nano.blinks >= 2)

    nano.order(f"0 display {0x3F}")
    pi.paint(7, "A menu")
    nano.shows("A menu")


def test_a_jammed_bus_does_not_hang_it(at_a_menu):
    nano, pi = at_a_menu

    nano.order("0 jam 1")
    assert not pi.hear(BoxStatus, lambda status: not status.display_ok).hung

    nano.order("0 jam 0")
    pi.paint(8, "Mended")
    nano.shows("Mended")


def test_the_self_test_counts_each_control_and_then_lets_go():
    with Nano(3) as nano:
        held = (PINS["back"], PINS["choose"])
        nano.order(*(f"0 pin {pin} {CLOSED}" for pin in held), "0 reset")
        nano.shows("Self-test")
        nano.order(*(f"0 pin {pin} {OPEN}" for pin in held), "20000 mark")

        for button in ("back", "up", "up", "down", "choose", "dial"):
            nano.press(button)
        nano.turn(-3)

        nano.shows("01 02 01 01 01 97")
        assert nano.lamp
        nano.order(f"0 speed {FAST}")
        nano.shows("Waiting for the Pi")


def test_the_demo_s_python_box_speaks_and_looks_like_the_real_one(plug_in):
    nano, pi = plug_in()
    model, deframer = Firmware(3, pi.greeting.boot), Deframer()
    paint = Paint(3, pi.greeting.boot, 0, 7, True, to_cells("▶Declare".ljust(80)))
    assert [decode(each) for each in deframer.feed(model.step(b"", 0))] == [pi.greeting]
    assert nano.until(lambda: nano.lines == model.lines)

    pi.send(paint)
    model.step(frame(encode(paint)), 0)
    assert nano.until(lambda: (nano.lines, nano.lamp) == (model.lines, model.lamp))

    nano.turn(-1)
    model.queue_input(Control.TURN, -1)
    assert [decode(each) for each in deframer.feed(model.step(b"", 0))] == [pi.next_input()]

    nano.order(f"0 speed {FAST}")
    model.step(b"", 5)
    assert nano.until(lambda: (nano.lines, nano.lamp) == (model.lines, model.lamp))
