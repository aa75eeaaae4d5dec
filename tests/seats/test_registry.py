"""Finding boxes, seating them and watching their health, on ptys that each test makes for itself."""

import os
import select
import tty
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from pi_app.seats import registry, serial_ports
from pi_app.seats.protocol import frame
from pi_app.service.hardware import Hardware
from pi_app.simulator.seatbox import SimulatedBox
from tests.support.tables import eventually

CH340, GPS_RECEIVER = (0x1A86, 0x7523), (0x1546, 0x01A7)


class Usb:
    """The ports that the service may see, named as the kernel would: by the lowest free number."""

    def __init__(self, folder, stack):
        self._folder, self._stack, self._ports = folder, stack, {}

    def __call__(self):
        return list(self._ports.values())

    def plug(self, device, ids=CH340):
        path = next(path for number in range(20) if not (path := self._folder / f"ttyUSB{number}").is_symlink())
        path.symlink_to(device.port)
        self._ports[device.port] = SimpleNamespace(device=str(path), vid=ids[0], pid=ids[1])
        return device

    def unplug(self, device):
        os.unlink(self._ports.pop(device.port).device)  # noqa: PTH108

    def box(self, seat):
        return self.plug(self._stack.enter_context(SimulatedBox(seat)))

    def other_device(self, ids):
        near, far = os.openpty()
        tty.setraw(far)
        self._stack.callback(os.close, near)
        device = SimpleNamespace(near=near, port=os.ttyname(far))
        os.close(far)
        return self.plug(device, ids)


@pytest.fixture
def usb(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "SEARCH_SECONDS", 0.02)
    with ExitStack() as stack:
        yield Usb(tmp_path, stack)


@pytest.fixture
def served(usb, serve):
    return serve(seats=("auto",), hardware=Hardware(serial_ports=usb))


def shows(box, words):
    eventually(lambda: words in " ".join(" ".join(box.lines).split()))


def report(served):
    return served.get("/api/boxes").json


def health(served):
    return served.service.checks.named("Seat boxes")


def is_open(device):
    watch = select.poll()
    watch.register(device.near, select.POLLHUP)
    return not watch.poll(0)


def test_eight_boxes_are_found_while_the_table_runs(served, usb):
    assert health(served).status == "absent"

    for seat in range(8, 0, -1):
        usb.box(seat)

    eventually(lambda: health(served).detail == "Seated: 1, 2, 3, 4, 5, 6, 7, 8")


def test_boxes_that_come_back_on_each_other_s_ports_keep_their_seats(served, usb):
    served.command("grant", character="Geo", skills=["Devotion"])
    served.command("seat", seat=1, character="Geo")
    first, second = usb.box(1), usb.box(2)
    eventually(lambda: health(served).detail == "Seated: 1, 2")

    usb.unplug(first)
    usb.unplug(second)
    eventually(lambda: health(served).detail.count("was unplugged") == 2)
    usb.plug(second)
    usb.plug(first)

    eventually(lambda: health(served).status == "ok")
    assert [(box["seat"], box["port"][-1]) for box in report(served)["boxes"]] == [(1, "1"), (2, "0")]
    first.choose("Devotion")
    shows(first, "▶Declare")


def test_a_device_with_another_bridge_is_never_opened(served, usb):
    receiver = usb.other_device(GPS_RECEIVER)

    shows(usb.box(1), "Play a story")

    assert not is_open(receiver)
    assert report(served)["passed_over"] == []


def test_a_stranger_with_a_nano_s_bridge_is_sent_nothing_and_let_go(served, usb, monkeypatch):
    monkeypatch.setattr(serial_ports, "SILENCE_TIMEOUT_SECONDS", 0.5)
    printer = usb.other_device(CH340)
    os.write(printer.near, b"start\necho: ready\n")

    eventually(lambda: report(served)["passed_over"])

    assert not is_open(printer)
    with pytest.raises(OSError, match="Input/output error"):
        os.read(printer.near, 1)
    assert health(served).status == "absent"


def test_usb_is_not_searched_unless_asked(serve, usb):
    usb.box(1)

    served = serve(hardware=Hardware(serial_ports=pytest.fail))

    assert (report(served)["searching"], health(served).status) == (False, "absent")


def test_a_named_port_is_waited_for(serve, usb, tmp_path):
    served = serve(seats=(str(tmp_path / "ttyUSB0"),))
    eventually(lambda: "Plug the box in." in health(served).detail)

    shows(usb.box(2), "Play a story")


def test_firmware_of_another_version_is_named(served, usb):
    newer = usb.other_device(CH340)

    def greets():
        os.write(newer.near, frame(bytes([2, 1, 3])))
        return "protocol 2, not 1. Flash it again." in health(served).detail

    eventually(greets)


def test_two_boxes_with_one_seat_are_reported_and_neither_plays_until_one_is_moved(served, usb):
    served.command("grant", character="Geo", skills=["Devotion"])
    served.command("seat", seat=3, character="Geo")
    one, other = usb.box(3), usb.box(3)
    shows(one, "Two boxes say they are seat 3.")
    shows(other, "Two boxes say they are seat 3.")

    one.press("choose")

    shows(one, "That did not count.")
    assert served.get("/api/seats/3").json["lines"][0] == "Geo"
    assert health(served).detail.startswith("Seat 3: Two boxes have this seat")

    served.post("/api/boxes/offer", {"seat": 4})
    other.press("back")

    eventually(lambda: health(served).detail == "Seated: 3, 4")
    one.choose("Devotion")


def test_a_spare_takes_over_a_seat_and_a_playing_box_cannot_take_the_offer(served, usb):
    bystander, broken, spare = usb.box(1), usb.box(2), usb.box(0)
    shows(bystander, "Play a story")
    shows(broken, "Play a story")
    served.post("/api/boxes/offer", {"seat": 2})
    shows(spare, "make this seat 2.")

    bystander.press("back")
    spare.press("dial")

    eventually(lambda: (bystander.seat, broken.seat, spare.seat) == (1, 0, 2))


def test_bad_requests_are_refused_and_players_may_not_ask(served):
    assert served.post("/api/boxes/offer", {"seat": 9}).json["error"] == "The seats are numbered 1 to 8."
    assert served.post("/api/boxes/release", {"seat": "all"}).status == 400
    assert served.post("/api/boxes/test", {"port": "nowhere", "on": True}).json["code"] == "no_such_box"
    assert served.post("/api/boxes/offer", {"seat": 1}, holder="seat1").status == 403


def test_a_ref_seats_a_new_box_tests_it_and_frees_it(served, usb, visit):
    served.command("grant", character="Geo", skills=["Devotion"])
    served.command("seat", seat=3, character="Geo")
    page, box = visit(served.url("/ref/boxes", "ref")), usb.box(0)

    page.get_by_role("button", name="Seat 3", exact=True).click()
    expect(page.get_by_role("status")).to_have_text("Press a button on the box for seat 3.")
    shows(box, "make this seat 3.")
    box.press("choose")
    expect(page.locator('[data-seat="3"]')).to_contain_text("Working")

    page.get_by_role("button", name="Test its buttons").click()
    shows(box, "Testing the controls")
    for button in box.BUTTONS:
        box.press(button)
    box.turn(1)
    box.turn(-1)
    shows(box, "They all work.")
    expect(page.locator(".counts .works")).to_have_count(7)
    page.get_by_role("button", name="End the test").click()
    shows(box, "Geo Choose a concept.")

    page.get_by_role("button", name="Free seat 3").click()
    shows(box, "This box has no seat")
