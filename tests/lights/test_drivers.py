import errno
import sys
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from pi_app.base.errors import Problem
from pi_app.lights.drivers import DdpDriver, SpiDriver, address_of
from pi_app.simulator.leds import SimulatedStrip
from tests.lights.decoders import bytes_on_the_line, next_ddp_frame
from tests.lights.rig import BOARD


def any_pixels(count):
    return np.random.default_rng(count).integers(0, 256, (count, 3), dtype=np.uint8)


def a_pi(root, model="Raspberry Pi 5 Model B Rev 1.0\0", buffer=32768, config=""):
    files = {
        "proc/device-tree/model": model,
        "sys/module/spidev/parameters/bufsiz": f"{buffer}\n",
        "boot/firmware/config.txt": config,
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True)
        (root / name).write_text(text)
    return root


@pytest.fixture
def strip():
    return SimulatedStrip(BOARD)


# A Pi divides its own clock down, and so gives 6.25 MHz when it is asked for 6.4.
@pytest.mark.parametrize("shortfall", [1, 6.25 / 6.4])
def test_the_waveform_carries_every_pixel_within_the_leds_timing(strip, shortfall):
    pixels = any_pixels(250)

    SpiDriver("GRB", strip.spi).send(pixels)

    wanted = [level for red, green, blue in pixels.tolist() for level in (green, red, blue)]
    assert bytes_on_the_line(strip.sent, strip.hertz * shortfall) == wanted
    assert (strip.pixels()[:250] == pixels).all()


@pytest.mark.parametrize(
    ("order", "wanted"),
    [("RGB", [200, 90, 30]), ("brg", [30, 200, 90]), ("GRBW", [60, 170, 0, 30]), ("WRGB", [30, 170, 60, 0])],
)
def test_the_colour_order_is_the_builders_and_a_white_led_takes_the_white(strip, order, wanted):
    SpiDriver(order, strip.spi).send(np.array([[200, 90, 30]], np.uint8))

    assert bytes_on_the_line(strip.sent, strip.hertz) == wanted


@pytest.mark.parametrize(
    ("number", "fix"), [(errno.ENOENT, "dtparam=spi=on"), (errno.EACCES, "group spi"), (errno.EBUSY, "nothing else")]
)
def test_a_bus_that_will_not_open_is_named_with_its_fix(number, fix):
    def refuse(bus, device):
        raise OSError(number, "no")

    with pytest.raises(Problem, match=fix):
        SpiDriver("GRB", lambda: SimpleNamespace(open=refuse)).send(any_pixels(1))


def test_a_missing_spidev_is_named_with_its_fix(monkeypatch):
    monkeypatch.setitem(sys.modules, "spidev", None)

    with pytest.raises(Problem, match="python3-spidev"):
        SpiDriver("GRB").send(any_pixels(1))


def test_a_frame_too_long_for_the_kernels_buffer_is_not_sent_in_pieces(strip, tmp_path):
    driver = SpiDriver("GRB", strip.spi, a_pi(tmp_path, buffer=4096))

    with pytest.raises(Problem, match=r"6,250 bytes.*spidev\.bufsiz=32768"):
        driver.send(any_pixels(250))

    assert strip.sent == b""


def test_the_advised_buffer_holds_the_longest_string(strip, tmp_path):
    SpiDriver("GRBW", strip.spi, a_pi(tmp_path)).send(any_pixels(1000))

    assert len(strip.sent) == 32_250


@pytest.mark.parametrize(
    ("model", "config", "warned"),
    [
        ("Raspberry Pi 4 Model B", "dtparam=spi=on\n#core_freq_min=500\n", True),
        ("Raspberry Pi 4 Model B", "core_freq=500\r\ncore_freq_min=500\r\n", False),
        ("Raspberry Pi 5 Model B", "", False),
    ],
)
def test_a_pi_4_with_a_wandering_clock_is_warned(strip, tmp_path, model, config, warned):
    driver = SpiDriver("GRB", strip.spi, a_pi(tmp_path, model, config=config))

    driver.send(any_pixels(1))

    assert ("core_freq_min=500" in (driver.warning or "")) is warned


@pytest.mark.parametrize("count", [1, 250, 480, 481, 1000])
def test_wled_gets_every_pixel_and_is_told_to_show_them_once(wled, count):
    pixels = any_pixels(count)

    with closing(DdpDriver(*wled.getsockname())) as driver:
        driver.send(pixels)

    assert next_ddp_frame(wled) == list(map(tuple, pixels.tolist()))


def test_sequence_numbers_run_from_1_to_15(wled):
    numbers = []
    with closing(DdpDriver(*wled.getsockname())) as driver:
        for _ in range(17):
            driver.send(any_pixels(1))
            next_ddp_frame(wled, numbers)

    assert numbers == [*range(1, 16), 1, 2]


@pytest.mark.parametrize(
    ("target", "address"),
    [
        ("ddp://wled.local", ("wled.local", 4048)),
        ("DDP://127.0.0.1:9/", ("127.0.0.1", 9)),
        ("ddp://[::1]", ("::1", 4048)),
    ],
)
def test_a_target_names_a_host_and_perhaps_a_port(target, address):
    assert address_of(target) == address


@pytest.mark.parametrize(
    "target",
    ["", "wled.local", "http://wled", "ddp://", "ddp://a:b", "ddp://a:0", "ddp://a:70000", "ddp://a..b", "ddp://a/b"],
)
def test_any_other_target_is_refused_with_an_example(target):
    with pytest.raises(Problem, match=r"ddp://HOST\[:PORT\]"):
        address_of(target)
