from itertools import combinations

import cv2
import numpy as np
import pytest

from pi_app.games.attunement.cues import light_of
from pi_app.games.attunement.player_view import Look, looks
from pi_app.games.cue import Animation, AnimationKind, Cue, Gauge, Glow, arc_place, city_place, dial_place
from pi_app.lights.animations import AnimationPlayer
from pi_app.lights.controls import LedGeometry
from pi_app.lights.scene import Canvas, Scene
from tests.lights.rig import ADDRESSES, BOARD, PLACES, Rig, led_at

ROME = led_at(city_place("Rome"))
CITIES = len(BOARD.cities)
CANVAS = Canvas(LedGeometry.of(PLACES, 38))


def lit_places(frame, kind):
    return {
        ADDRESSES[led][0].partition(":")[2] for led in np.flatnonzero(frame.any(axis=1)) if kind in ADDRESSES[led][0]
    }


def strongest(pixel):
    return "RGB"[pixel.argmax()]


def a_chain_from_rome(length):
    chain = ["Rome"]
    while len(chain) < length:
        apart = (city for city in BOARD.neighbours[chain[-1]] if not BOARD.neighbours[city] & set(chain[:-1]))
        chain.append(max(sorted(set(apart) - set(chain)), key=lambda city: len(BOARD.neighbours[city])))
    return chain


def test_a_new_game_lights_twelve_dials_five_golden_arcs_and_no_city(rig):
    frame = rig.at_rest()

    assert len(lit_places(frame, "dial:")) == 12
    assert lit_places(frame, "arc:") == {"Gemini", "Libra", "Sagittarius", "Capricorn", "Pisces"}
    assert not frame[:CITIES].any()


def test_an_attuned_city_takes_its_concepts_light_until_it_is_undone(rig):
    rig.dim(brightness=1)
    rig.do("attune", city="Rome", concept="Ingenuity")
    assert rig.at_rest()[ROME].tolist() == [255, 0, 0]

    rig.do("undo")
    assert not rig.at_rest()[:CITIES].any()


def test_all_fourteen_concepts_can_be_told_apart():
    """Two lights differ plainly in their usual colour, or one keeps still and the other moves."""
    seen = {}
    for concept, look in looks(BOARD).items():
        scene = Scene(CANVAS, Cue({city_place("Rome"): light_of(look)}))
        frames = np.array([[scene.paint(tenth / 10)[ROME] for tenth in range(100)]], np.float32)
        lab = cv2.cvtColor(frames, cv2.COLOR_RGB2Lab)[0]
        seen[concept] = np.median(lab, axis=0), np.ptp(lab[:, 0]) > 12

    assert len(seen) == 14
    assert {concept for concept, (_, moves) in seen.items() if moves} == {"Curiosity", "Liminality", "Savagery"}
    for one, other in combinations(seen, 2):
        assert seen[one][1] != seen[other][1] or np.linalg.norm(seen[one][0] - seen[other][0]) > 25, (one, other)


@pytest.mark.parametrize(("colour", "light"), [("#204010", "#7fff3f"), ("#000000", "#ffffff")])
def test_a_sticker_of_a_boards_own_is_lit_brightly_in_its_colour(colour, light):
    assert light_of(Look("moss", colour, "Ms")) == Glow(light)


def test_a_dial_shows_the_status_of_its_wonder(rig):
    leo, colours = led_at(dial_place("Leo")), {}
    for status, titan in [("exclude", "Kronos"), ("enhance", "Kronos"), ("neutral", None), ("inactive", None)]:
        rig.do("wonder", wonder="Giza", status=status, titan=titan)
        pixel = rig.at_rest()[leo]
        colours[status] = strongest(pixel) if pixel.any() else None

    assert colours == {"exclude": "R", "enhance": "G", "neutral": "B", "inactive": None}


def test_a_new_link_between_neighbouring_signs_gilds_their_arc(rig):
    rig.do("link", change="create", **{"from": "Giza", "to": "Pompeii"})

    during = rig.record_frames(4)
    arc = rig.at_rest()[led_at(arc_place("Leo"), 4)]

    assert during[:, led_at(city_place("Giza"))].any(axis=1).all()
    assert arc[0] > arc[1] > arc[2]


def test_a_ref_lights_all_the_links_of_one_wonder(rig):
    linked = {end for link in BOARD.links if "Rome" in link for end in link}

    rig.do("show_links", wonder="Rome")

    assert lit_places(rig.record_frames(2)[-1], "city:") == {BOARD.wonders[name].city for name in linked} - {None}
    assert not rig.at_rest()[:CITIES].any()


def test_the_first_frame_after_a_move_already_shows_it(rig):
    rig.at_rest()

    rig.do("attune", city="Rome", concept="Ingenuity")

    assert rig.frame()[ROME].min() >= 10


def test_a_failure_glows_red_and_leaves_the_city_dark(rig):
    assert rig.do("attune", city="Thugga", concept="Devotion")["result"] == "failure"

    red, green, blue = rig.record_frames(1)[-1, led_at(city_place("Thugga"))]

    assert red > 50
    assert green == blue == 0
    assert not rig.at_rest()[:CITIES].any()


def test_a_payout_reaches_much_further_than_a_plain_success(rig):
    rig.allow_everything()
    reached = []
    for city, concept in zip(["Rome", *sorted(BOARD.neighbours["Rome"])], BOARD.concepts, strict=False):
        rig.at_rest()
        paid = bool(rig.do("attune", city=city, concept=concept)["payouts"])
        reached.append((paid, rig.record_frames(3.2, rate=10)[:, :CITIES].any(axis=(0, 2)).sum()))

    assert min(count for paid, count in reached if paid) > 1.5 * max(count for paid, count in reached if not paid)


def test_an_oscillation_runs_along_its_chain_in_order(rig):
    rig.allow_everything()
    chain = a_chain_from_rome(5)
    rig.do("correct", cities={city: ("Ingenuity", "Delirium")[at % 2] for at, city in enumerate(chain)})
    rig.at_rest()

    rig.do("oscillate", cities=chain[::-1])

    whiteness = rig.record_frames(3.5).min(axis=2)
    peaks = [whiteness[:, led_at(city_place(city))].argmax() for city in chain[::-1]]
    assert peaks == sorted(set(peaks))


def test_the_wheel_of_fire_burns_over_the_map_and_spares_the_attuned(rig):
    rig.do("attune", city="Rome", concept="Delirium")
    rig.at_rest()

    rig.do("start_wheel")

    assert rig.record_frames(24, rate=4).any(axis=(0, 2)).all()
    after = rig.at_rest()
    assert lit_places(after, "city:") == {"Rome"}
    assert strongest(after[ROME]) == "B"


def test_an_announced_effect_sweeps_every_city_from_west_to_east(rig):
    rig.do("correct", streak=3)
    failure = rig.do("attune", city="Thugga", concept="Devotion")
    rig.at_rest()

    rig.announcer.announce_card(failure["seq"])

    blue = rig.record_frames(4, rate=10)[:, :CITIES, 2]
    peaks = [blue[:, led_at(city_place(city))].argmax() for city in ("Gades", "Rome", "Babylon")]
    assert blue.any(axis=0).all()
    assert peaks == sorted(set(peaks))


def test_stickers_to_be_placed_or_peeled_pulse_until_it_is_done(rig):
    giza = led_at(city_place("Giza"))
    rig.do("attune", city="Rome", concept="Ingenuity")
    rig.desk.see({"Rome": None, "Giza": "Passion"})
    rig.at_rest()

    red = rig.record_frames(5)[:, [ROME, giza], 0]
    assert (red.min(axis=0) <= 1).all()
    assert (red.max(axis=0) > 40).all()

    rig.desk.see({"Rome": "Ingenuity", "Giza": None})
    rig.at_rest()
    assert not np.ptp(rig.record_frames(2)[:, [ROME, giza]], axis=0).any()


def test_moves_entered_from_paper_make_no_show(rig):
    rig.do("batch", moves=[{"do": "attune", "city": "Thugga", "concept": "Devotion"}])

    assert not rig.record_frames(1)[:, :CITIES].any()


def test_brightness_and_gamma_shape_the_level(tmp_path):
    rig = Rig(tmp_path, gamma=2)
    rig.do("attune", city="Rome", concept="Ingenuity")

    rig.dim(brightness=0.5)

    assert rig.at_rest()[ROME].tolist() == [63, 0, 0]


def test_a_blackout_takes_the_very_next_frame(rig):
    rig.do("start_wheel")
    assert rig.record_frames(1)[-1].any()

    rig.dim(blackout=True)

    assert not rig.frame().any()


def test_when_calm_a_move_lights_only_its_own_city_and_gently(rig):
    rig.dim(calm=True)
    rig.at_rest()

    rig.do("attune", city="Rome", concept="Ingenuity")

    frames = rig.record_frames(3)
    assert lit_places(frames.max(axis=0), "city:") == {"Rome"}
    assert np.abs(np.diff(frames, axis=0)).max() <= 12


def test_a_gauge_fills_the_ring_clockwise_from_the_top():
    frame = Scene(CANVAS, Cue(gauge=Gauge(0.5, "#00ff00"))).paint(0)

    assert lit_places(frame, "dial:") == {"Gemini", "Cancer", "Leo", "Virgo", "Libra", "Scorpio"}
    assert not frame[:CITIES].any()


@pytest.mark.parametrize("calm", [False, True])
@pytest.mark.parametrize("kind", AnimationKind)
def test_an_animation_with_no_place_is_seen_and_then_is_gone(kind, calm):
    player = AnimationPlayer(CANVAS, Animation(kind, at=100), calm=calm)

    frames = np.array([player.paint(CANVAS.dark(), 100 + tenth / 10) for tenth in range(-1, 250)])

    assert (frames.max(axis=(0, 2)) > 0.15).sum() >= 10
    assert 0 <= frames.min() <= frames.max() <= 1 + 1e-9
    assert not frames[[0, -1]].any()
