"""The lights in a running service."""

import socket
import threading

import pytest

from pi_app.base.errors import Problem
from pi_app.games.cue import city_place
from pi_app.service.hardware import Hardware
from pi_app.simulator.leds import SimulatedStrip
from tests.lights.decoders import next_ddp_frame
from tests.lights.rig import ADDRESSES, BOARD, led_at
from tests.support.tables import FakeTime, eventually

ROME = led_at(city_place("Rome"))


def health(served):
    return served.service.checks.named("Lights")


def write(data, name, text):
    (data / name).parent.mkdir(parents=True, exist_ok=True)
    (data / name).write_text(text)
    return data / name


@pytest.fixture
def strip():
    return SimulatedStrip(BOARD)


def test_a_move_reaches_wled(serve, wled):
    served = serve(lights=f"ddp://127.0.0.1:{wled.getsockname()[1]}")
    first = next_ddp_frame(wled)
    assert (len(first), first[ROME]) == (len(ADDRESSES), (0, 0, 0))

    served.command("attune", city="Rome", concept="Ingenuity")

    assert eventually(lambda: any(next_ddp_frame(wled)[ROME]))


def test_a_wled_that_drops_out_is_reported_and_then_found_again(serve, wled):
    served = serve(lights=f"ddp://127.0.0.1:{wled.getsockname()[1]}")
    # Tied to another peer, the socket refuses the table's packets as a closed one would, and keeps its port.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as other:
        other.bind(("127.0.0.1", 0))
        next_ddp_frame(wled)
        wled.connect(other.getsockname())
        eventually(lambda: "WLED has power" in health(served).detail)
    address = wled.getsockname()
    wled.close()

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as back:
        back.bind(address)
        eventually(lambda: health(served).status == "ok")
        assert next_ddp_frame(back)


def test_a_hung_bus_delays_no_move_and_shows_the_latest_once_it_is_free(serve, strip):
    entered, free = threading.Event(), threading.Event()

    def hung_bus():
        entered.set()
        free.wait()
        return strip.spi()

    served = serve(hardware=Hardware(spi=hung_bus), lights="spi")
    eventually(entered.is_set)
    try:
        assert served.command("attune", city="Rome", concept="Ingenuity")["result"] == "success"
        assert strip.sent == b""
    finally:
        free.set()

    eventually(lambda: strip.pixels()[ROME].any())


def test_the_string_goes_dark_at_a_stop_and_comes_back_with_no_old_animation(serve, strip):
    served = serve(hardware=Hardware(spi=strip.spi), lights="spi")
    served.command("attune", city="Rome", concept="Ingenuity")
    eventually(lambda: strip.pixels()[ROME].any())

    served.stop()
    assert strip.lights() == []
    served.start()

    eventually(strip.lights)
    assert [colour for x, y, colour in strip.lights() if (x, y) == strip.positions[ROME]] == ["#ff0000"]


def test_a_blackout_outlasts_a_power_cut(serve, strip):
    served = serve(hardware=Hardware(spi=strip.spi), lights="spi")
    served.post("/ref/lights/dimmer", {"blackout": True})
    served.stop()
    strip.sent = b""

    served.start()

    eventually(lambda: strip.sent)
    assert strip.lights() == []


def test_a_light_that_is_being_mapped_is_not_taken_for_a_sticker(serve, strip):
    time = FakeTime()
    served = serve(hardware=Hardware(spi=strip.spi), lights="spi", clock=time.clock())
    desk = served.service.desk
    served.post(f"/ref/lights/leds/{ROME}/light")
    eventually(lambda: strip.pixels()[ROME].any())

    assert desk.see({"Rome": None}) + desk.see({"Rome": "Ingenuity"}) == []

    served.post("/ref/lights/stop")
    eventually(lambda: not strip.pixels()[ROME].any())
    assert desk.see({"Rome": None}) + desk.see({"Rome": "Ingenuity"}) == []
    time.advance(5)
    assert len(desk.see({"Rome": None}) + desk.see({"Rome": "Ingenuity"})) == 1


@pytest.mark.parametrize(
    ("text", "cause"), [('{"format": 2, "leds": "new"}', "newer"), ('{"format": 1, "le', "is damaged")]
)
def test_a_layout_that_cannot_be_used_is_reported_and_left_untouched(serve, strip, tmp_path, text, cause):
    path = write(tmp_path, "lights/layout.json", text)
    served = serve(tmp_path, hardware=Hardware(spi=strip.spi), lights="spi")

    reply = served.post("/ref/lights/length", {"leds": 200})

    assert cause in reply.json["error"]
    assert cause in health(served).detail
    assert path.read_text() == text
    eventually(strip.lights)


def test_a_disk_that_takes_nothing_cannot_prevent_a_blackout(serve, strip, tmp_path):
    served = serve(tmp_path, hardware=Hardware(spi=strip.spi), lights="spi")
    eventually(strip.lights)
    write(tmp_path, "lights", "a file where the folder should be")

    reply = served.post("/ref/lights/dimmer", {"blackout": True})

    assert "could not be saved" in reply.json["error"]
    eventually(lambda: not strip.lights())


@pytest.mark.parametrize("line", ['order = "RGG"', "supply_amps = 0", "supply_amps = nan", 'gamma = "2"', "amps = 4"])
def test_a_wrong_setting_is_named(serve, tmp_path, line):
    write(tmp_path, "settings.toml", f"[lights]\n{line}\n")

    with pytest.raises(Problem, match=rf"\[lights\].*{line.split()[0]}"):
        serve(tmp_path)


def test_bad_requests_are_refused_and_change_nothing(serve, strip, tmp_path):
    served = serve(tmp_path, hardware=Hardware(spi=strip.spi), lights="spi")
    requests = [
        ("dimmer", {"brightness": 70}, 400),
        ("dimmer", {"blakout": True}, 400),
        ("length", {"leds": 1001}, 400),
        ("leds/3", {"at": [1]}, 400),
        ("leds/258", {"at": None}, 422),
        ("leds/258/light", {}, 422),
    ]

    assert [served.post(f"/ref/lights/{path}", body).status for path, body, _ in requests] == [
        each[2] for each in requests
    ]
    assert served.post("/ref/lights/dimmer", {"blackout": True}, holder="seat1").status == 403
    assert not (tmp_path / "lights").exists()


def test_with_no_leds_the_pages_still_get_frames_and_mapping_says_why_not(served):
    assert b"\nevent: spots\n" in served.get("/public/lights", holder=None).body
    assert "--lights" in served.post("/ref/lights/survey").json["error"]
    assert health(served).status == "absent"
