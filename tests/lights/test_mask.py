import pytest

from pi_app.lights.mask import FADE_SECONDS, LAG_SECONDS, LEASE_SECONDS
from pi_app.service.adapters import LedsForCamera
from tests.lights.rig import Rig, led_at

ROME = led_at("city:Rome")


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path)
    rig.do("attune", city="Rome", concept="Ingenuity")
    return rig


@pytest.fixture
def leds(rig):
    return LedsForCamera(rig.table, rig.led_strip.mask)


def test_a_masked_city_goes_out_at_once_and_counts_as_dark_when_a_camera_could_see_it(rig, leds):
    rig.at_rest()
    rig.record_frames(LAG_SECONDS + 0.1)
    before = rig.frame()
    leds.darken(["Rome"])

    assert (rig.frame() != before).any(axis=1).nonzero()[0].tolist() == [ROME]
    assert not rig.frame()[ROME].any()
    assert leds.lit() == {"Rome"}
    rig.record_frames(LAG_SECONDS + 0.1)
    assert leds.lit() == set()


def test_it_fades_back_when_the_camera_has_read_it(rig, leds):
    before = rig.at_rest()[ROME]
    leds.darken(["Rome"])
    rig.record_frames(0.5)

    leds.darken([])

    reds = rig.record_frames(FADE_SECONDS + 0.1)[:, ROME, 0].tolist()
    assert reds == sorted(reds)
    assert (reds[0], len(set(reds)) > 4, reds[-1]) == (0, True, before[0])


def test_it_comes_back_by_itself_if_the_camera_dies(rig, leds):
    before = rig.at_rest()[ROME]
    leds.darken(["Rome"])

    assert (rig.record_frames(LEASE_SECONDS + FADE_SECONDS + 0.1)[-1, ROME] == before).all()


def test_an_animation_is_not_spoiled(rig, leds):
    leds.darken(["Rome"])

    assert rig.record_frames(0.5)[-1, ROME].any()
    assert "Rome" in leds.lit()
