"""The limits on current and on flashing, judged from the bytes that reach the string."""

from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pi_app.base.threads import ChangeSignal
from pi_app.games.cue import Animation, AnimationKind, Cue, Glow, Rhythm
from pi_app.lights.animations import AnimationPlayer
from pi_app.lights.controls import Controls, Dimmer, LedGeometry, LedLayout, LightSettings
from pi_app.lights.drivers import SpiDriver
from pi_app.lights.mask import LedMask, MappingSignal
from pi_app.lights.safety import FlashGuard, PowerSupply
from pi_app.lights.scene import Canvas, Scene
from pi_app.lights.show import Show
from pi_app.lights.strip import LedStrip
from pi_app.simulator.leds import SimulatedStrip
from tests.lights.rig import ADDRESSES, BOARD, PLACES, Rig

GEOMETRY = LedGeometry.of(PLACES, 38)
COLOURS = st.just("#ffffff") | st.binary(min_size=3, max_size=3).map(lambda channels: f"#{channels.hex()}")
CUES = st.builds(
    lambda glow, lit, kind: Cue(dict.fromkeys(list(PLACES)[:lit], glow), animation=kind and Animation(kind, 0)),
    st.builds(Glow, COLOURS, st.sampled_from(Rhythm)),
    st.just(len(PLACES)) | st.integers(0, len(PLACES)),
    st.none() | st.sampled_from(AnimationKind),
)


class FakeRoom:
    """It gives cues that no game would."""

    def __init__(self):
        self.staged, self.time = Cue(), 0.0

    def cue(self):
        return self.staged

    def now(self):
        return self.time


def most_flashes_in_a_second(levels, rate):
    """WCAG's flash: a rise and a fall, each of a tenth of full light."""
    rises, rising, extreme = [], False, levels[0]
    for at, level in enumerate(levels):
        if (extreme - level if rising else level - extreme) >= 0.1:
            rising, extreme = not rising, level
            rises += [at] * rising
        extreme = max(extreme, level) if rising else min(extreme, level)
    return max((sum(at <= other < at + rate for other in rises) for at in rises), default=0)


@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(
    cues=st.lists(st.tuples(CUES, st.floats(0, 6)), min_size=1, max_size=4),
    amps=st.floats(1.3, 25),
    channel=st.floats(5, 60),
    gamma=st.floats(1, 3),
    order=st.sampled_from(["GRB", "GRBW"]),
    brightness=st.just(1.0) | st.floats(0.1, 1),
    leds=st.integers(1, 1000),
)
def test_no_frame_draws_more_than_the_supply_allows(
    tmp_path_factory, cues, amps, channel, gamma, order, brightness, leds
):
    room, changes, strip = FakeRoom(), ChangeSignal(), SimulatedStrip(BOARD)
    controls = Controls(tmp_path_factory.getbasetemp() / "nothing-is-stored")
    controls.dimmer.value, controls.layout.value = Dimmer(brightness), LedLayout(leds, tuple(ADDRESSES * 4)[:leds])
    supply = PowerSupply(LightSettings(amps, channel, order, gamma))
    show = Show(room, changes, lambda: GEOMETRY, controls, since=0)
    led_strip = LedStrip(
        show, controls, supply, SpiDriver(order, strip.spi), LedMask(room.now), MappingSignal(room.now), lambda: None
    )

    for room.staged, seconds in cues:
        changes.notify()
        for pause in (0.1, seconds):
            led_strip.step()
            room.time += pause
            pulse_widths = np.unpackbits(np.frombuffer(strip.sent.lstrip(b"\0"), np.uint8)).reshape(-1, 8).sum(axis=1)
            levels = np.packbits(pulse_widths > 3)
            assert len(levels) == leds * len(order)
            assert leds * 1 + levels.sum() / 255 * channel <= 0.8 * amps * 1000 + 1e-6


def test_a_full_map_is_dimmed_evenly_and_no_more_than_it_must_be():
    supply = PowerSupply(LightSettings(supply_amps=5))

    pixels = supply.pixels(supply.limit_current(np.ones((250, 3))))

    assert (pixels == 63).all()
    assert supply.milliamps(pixels) == pytest.approx(3956, abs=1)


def test_a_supply_too_small_for_the_dark_string_lights_nothing_and_says_so(tmp_path):
    rig = Rig(tmp_path, supply_amps=0.2)

    assert not rig.frame().any()
    assert "supply_amps" in rig.led_strip.health().detail


def test_leds_beyond_a_shortened_string_are_put_out(rig, monkeypatch):
    rig.at_rest()
    writes = []
    monkeypatch.setattr(rig.led_strip._driver._bus, "writebytes2", writes.append)

    rig.mapper.set_length(10)
    rig.frame()

    assert writes[0].lstrip(b"\0") == b"\xc0" * 24 * len(ADDRESSES)


def test_a_script_that_attunes_and_undoes_ten_times_a_second_cannot_make_a_strobe(rig):
    rig.dim(brightness=1)
    frames = []
    for _ in range(30):
        rig.do("attune", city="Rome", concept="Purity")
        frames.extend(rig.record_frames(0.05, rate=60))
        rig.do("undo")
        frames.extend(rig.record_frames(0.05, rate=60))

    rome = np.array(frames)[:, ADDRESSES.index(("city:Rome", 0)), 1] / 255
    assert most_flashes_in_a_second(rome, rate=60) == 3


@pytest.mark.parametrize("seed", range(5))
def test_no_run_of_frames_gets_more_than_three_flashes_a_second_past_the_guard(seed):
    rng, guard, frame, frames = np.random.default_rng(seed), FlashGuard(20), np.zeros((20, 3)), []
    restlessness = Random(seed).choice([0.1, 0.3, 1])
    for tick in range(300):
        frame = np.where(rng.random((20, 3)) < restlessness, rng.random((20, 3)), frame)
        frames.append(guard.limit_flashes(frame, tick / 60))
        assert (frames[-1] <= frame).all()

    light = np.array(frames) ** 2.2
    for measure in (light @ [0.2126, 0.7152, 0.0722], light[:, :, 0]):
        assert max(most_flashes_in_a_second(levels, rate=60) for levels in measure.T) <= 3


@pytest.mark.parametrize("kind", AnimationKind)
def test_no_animation_needs_the_guard(kind):
    canvas = Canvas(GEOMETRY)
    rhythms = list(Rhythm)
    scene = Scene(canvas, Cue({place: Glow("#ffb020", rhythms[at % 5]) for at, place in enumerate(PLACES)}))
    player = AnimationPlayer(canvas, Animation(kind, 0, ("city:Rome", "city:Pompeii", "city:Giza")))
    guard, now = FlashGuard(canvas.size), 0

    while player.playing(now):
        frame = player.paint(scene.paint(now), now)
        assert (guard.limit_flashes(frame, now) == frame).all()
        now += 1 / 30
    assert now > 1
