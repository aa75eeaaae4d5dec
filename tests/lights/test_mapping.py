from itertools import combinations, count

import numpy as np
import pytest

from pi_app.base.errors import Problem
from pi_app.games.cue import arc_place, city_place, dial_place
from pi_app.lights.controls import Controls, LedGeometry
from pi_app.lights.mapper import POINTING_SECONDS
from pi_app.lights.survey import LedSurvey, code_of
from pi_app.simulator.leds import SimulatedStrip
from tests.lights.rig import BOARD, PLACES, Camera, Rig, threaded_at_random

[ROME], [GIZA] = PLACES[city_place("Rome")], PLACES[city_place("Giza")]
TWO_CITIES = LedGeometry.of({"city:West": [(50, 50)], "city:East": [(110, 50)]}, reach=38)


def surveyed(positions, photograph=lambda picture, lit: picture):
    """A survey of a small, grey map."""
    survey, strip = LedSurvey(len(positions), TWO_CITIES), SimulatedStrip(BOARD, positions)
    while survey.round:
        lit = survey.round.lit
        strip.lights = lambda lit=lit: [(*positions[led], "#c0c0c0") for led in lit if positions[led]]
        survey.take(photograph(strip.shine(np.full((200, 300, 3), 60, np.uint8)), lit))
    return survey.layout()


def test_250_shuffled_leds_with_5_dead_are_mapped_in_under_a_minute(tmp_path):
    strip, truth = threaded_at_random(250, dead=5, seed=1)
    rig = Rig(tmp_path, strip)
    rig.capture = Camera(strip, rig.time, hand_over=(9, 10))
    rig.mapper.set_length(250)

    seconds = rig.survey()

    layout = Controls(tmp_path).layout.value
    assert list(layout.leds) == [None if led in strip.dead else address for led, address in enumerate(truth)]
    assert set(layout.unseen) == strip.dead
    assert seconds < 60

    lost = {truth[led][0] for led in strip.dead if not truth[led][0].startswith("arc:")}
    assert {spot.place for spot in layout.report(rig.room.geometry()).unlit} == lost

    rig.do("attune", city="Giza", concept="Passion")
    assert rig.at_rest()[truth.index((city_place("Giza"), 0))].any()


def test_any_two_codes_differ_in_four_bits_and_none_is_anothers_inverse():
    codes = [code_of(number) for number in range(1, 256)]

    assert min((one ^ other).bit_count() for one, other in combinations(codes, 2)) == 4
    for length in range(7, 17):
        assert 2**length - 1 not in map(code_of, range(1, 1024))


def test_a_spare_led_is_seen_but_given_no_place_and_a_hidden_one_is_listed():
    layout = surveyed([(112, 47), (230, 150), None, (50, 50)])

    assert layout.leds == (("city:East", 0), None, None, ("city:West", 0))
    assert layout.unseen == (2,)


def test_an_led_halfway_between_two_cities_is_not_guessed():
    assert surveyed([(81, 50)]).leds == (None,)


def test_three_leds_in_one_heap_never_pass_for_a_dead_one():
    for heap in [(0, 1, 3), (1, 2, 4), (0, 2, 6), (3, 4, 5)]:
        layout = surveyed([(50, 50) if led in heap else None for led in range(7)])

        assert {led for led, address in enumerate(layout.leds) if address} <= set(heap)


def test_a_hidden_leds_faint_reflection_is_not_taken_for_it():
    def with_reflection(picture, lit):
        picture[40:60, 100:120] += 9 * (2 in lit)
        return picture

    layout = surveyed([(50, 50), (230, 150), None], with_reflection)

    assert layout.leds == (("city:West", 0), None, None)


def test_with_no_camera_the_survey_says_so_and_the_show_goes_on(rig):
    rig.survey()

    assert "map the LEDs by tapping" in rig.mapper.mapping().trouble
    assert rig.at_rest().any()


def test_a_camera_that_loses_the_map_for_a_moment_does_not_spoil_a_survey(tmp_path):
    top_left = PLACES[dial_place("Aries")][0]
    rig, captures = Rig(tmp_path, SimulatedStrip(BOARD, [top_left])), count()
    rig.capture = lambda: None if next(captures) in (3, 4) else rig.strip.shine(np.full((200, 200, 3), 60, np.uint8))
    rig.mapper.set_length(1)

    rig.survey()

    assert rig.controls.layout.value.leds == ((dial_place("Aries"), 0),)


@pytest.mark.parametrize("lag", [0.7, 1.2, 1.8])
def test_a_camera_that_lags_is_waited_for_and_misplaces_nothing(tmp_path, lag):
    addresses = [(dial_place("Aries"), 0), *((arc_place("Aries"), point) for point in range(9))]
    rig = Rig(tmp_path, SimulatedStrip(BOARD, [PLACES[place][point] for place, point in addresses]))
    past = SimulatedStrip(BOARD, rig.strip.positions)
    history = [(-lag, b"")]

    def capture():
        past.hertz, past.sent = rig.strip.hertz, [sent for at, sent in history if at <= rig.time() - lag][-1]
        return past.shine(np.full((160, 800, 3), 60, np.uint8))

    rig.capture = capture
    rig.mapper.set_length(10)
    rig.mapper.survey()
    while rig.mapper.mapping().progress is not None:
        pause = rig.led_strip.step()
        history.append((rig.time(), rig.strip.sent))
        rig.time.advance(pause)

    assert list(rig.controls.layout.value.leds) == addresses


def test_a_survey_that_sees_nothing_keeps_what_was_known(rig):
    rig.mapper.place(0, ROME)
    rng = np.random.default_rng(0)
    rig.capture = lambda: rng.integers(0, 256, (120, 160, 3), dtype=np.uint8)

    rig.survey()

    assert "saw no LED" in rig.mapper.mapping().trouble
    assert rig.controls.layout.value.leds[0] == (city_place("Rome"), 0)


def test_a_blackout_ends_a_survey_and_prevents_another(rig):
    rig.mapper.survey()
    assert rig.frame().any()

    rig.dim(blackout=True)

    assert not rig.frame().any()
    assert rig.mapper.mapping().progress is None
    with pytest.raises(Problem, match="End the blackout"):
        rig.mapper.survey()


def test_without_a_camera_leds_light_one_by_one_and_the_ref_taps_the_map(rig):
    rig.mapper.set_length(3)
    for led, tap in enumerate([(GIZA[0] + 9, GIZA[1] - 9), None, ROME]):
        rig.mapper.point_at(led)
        assert np.argwhere(rig.at_rest()).tolist() == [[led, 0]]
        rig.mapper.place(led, tap)
    rig.mapper.stop()

    rig.do("attune", city="Rome", concept="Delirium")

    assert np.flatnonzero(rig.at_rest().any(axis=1)).tolist() == [2]


def test_the_show_comes_back_if_the_ref_walks_away(rig):
    rig.mapper.point_at(0)

    rig.time.advance(POINTING_SECONDS + 1)

    assert rig.frame().any(axis=1).sum() > 12


def test_a_length_typed_wrongly_loses_no_place(rig):
    rig.mapper.place(200, ROME)

    rig.mapper.set_length(25)
    rig.mapper.set_length(250)

    assert rig.controls.layout.value.on(rig.room.geometry())[200] == (city_place("Rome"), 0)
