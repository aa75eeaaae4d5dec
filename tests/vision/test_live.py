import numpy as np
import pytest

from pi_app.base.errors import Problem
from pi_app.vision.evidence import EvidenceStore
from pi_app.vision.examples import ExampleStore
from pi_app.vision.network import Network
from pi_app.vision.pictures import Frame, decode
from pi_app.vision.reader import Reader
from pi_app.vision.watcher import LONGEST_UNSEEN_SECONDS, MapWatcher
from tests.support.exams import write_board
from tests.support.filming import Filming
from tests.support.painting import STICKER, Painting
from tests.support.tables import REF, command
from tests.support.tent import Tent


def test_a_sticker_is_proposed_once_the_hand_has_gone_with_its_evidence(start, tent, cities):
    film = start()

    film.reach(cities[0], lambda: tent.stick(cities[0], "Delirium"), rest=10)
    film.roll(2)

    assert film.proposed() == {cities[0]: "Delirium"}
    [(sighting, at)] = film.sighted.items()
    assert -0.05 < at - film.hand_left_at < 0.25
    evidence = decode(film.camera.evidence(sighting.id))
    before, after = (int(blue) - int(red) for blue, _, red in evidence[120, [120, -120]])
    assert before < 20 < 80 < after


@pytest.mark.parametrize("backlight", [0, 1])
def test_a_sticker_that_misses_its_dot_is_proposed_as_quickly(start, cities, backlight):
    film = start(backlight=backlight)

    film.place(cities[0], "Delirium", off=0.85j * STICKER)

    assert film.proposed() == {cities[0]: "Delirium"}


@pytest.mark.parametrize("off", [0.8, 0.85, 0.9])
def test_a_sticker_between_two_cities_is_one_question_for_the_ref(tmp_path, off):
    painting, rng = Painting(seed=5, cities=20, size=(700, 520)), np.random.default_rng(0)
    one, other = next(iter(painting.cities)), "Twin"
    painting.add_city(other, beside=one, away=1.7 * STICKER)
    tent = Tent(painting, rng, size=(640, 480))
    film = Filming(tent, write_board(painting, tmp_path / "board", rng, (800, 600)), tmp_path)
    film.roll(3)

    film.place(one, "Delirium", off=off * STICKER)

    [proposal] = film.desk.agenda().proposals
    assert (proposal.doubt, {choice.city for choice in proposal.choices}) == ("two_cities", {one, other})


def test_a_frame_that_changes_in_dozens_of_places_gives_no_move(start, tent, cities):
    film = start()
    for city in cities[:24]:
        tent.stick(city, "Delirium")
    film.redraw()

    film.roll(50)
    assert set(film.camera.view().reading.values()) == {"?"}
    assert "24 cities changed at once" in film.camera.health().detail
    film.now += LONGEST_UNSEEN_SECONDS
    film.roll(3)

    assert (film.sighted, film.chores()) == ({}, dict.fromkeys(cities[:24], "Delirium"))


def test_many_changes_that_the_game_expects_are_believed(taught, tent, cities):
    watcher, expected = MapWatcher(taught), dict.fromkeys(cities[:24], "Delirium")
    watcher.watch(Frame(tent.expose(), photo=True))
    for city, concept in expected.items():
        tent.stick(city, concept)

    assert watcher.watch(Frame(tent.expose(), photo=True), expected).changes.keys() == expected.keys()


def test_a_concept_that_was_taught_as_nearly_black_is_proposed(start, tent, cities):
    tent.stick(cities[0], "Savagery", shade=0.05)
    film = start()
    film.camera.teach({cities[0]: "Savagery"})
    film.roll(3)

    film.place(cities[1], "Savagery", shade=0.15)

    assert film.proposed() == {cities[1]: "Savagery"}


def test_a_sticker_that_cannot_be_read_for_sure_is_put_to_the_ref_if_it_was_staked(start, cities, monkeypatch):
    film = start()
    command(film.table, "grant", character="Geo", skills=["Delirium"])
    command(film.table, "seat", seat=1, character="Geo")
    command(film.table, "stake", seat=1, concept="Delirium")
    monkeypatch.setattr("pi_app.vision.classifier.SURE_ENOUGH", 2)

    film.place(cities[0], "Delirium")

    [proposal] = film.desk.agenda().proposals
    assert (proposal.doubt, film.proposed()) == ("guessed", {cities[0]: "Delirium"})
    assert film.camera.evidence(proposal.sighting.id)


def test_an_untouched_map_is_not_read_again_frame_after_frame(start, monkeypatch):
    film, readings = start(), []
    monkeypatch.setattr(Reader, "read", lambda *arguments: readings.append(arguments))

    film.roll(30)

    assert readings == []


def test_a_bump_a_new_light_and_a_coin_are_no_moves_and_play_goes_on(start, tent, cities):
    tent.stick(cities[0], "Ingenuity")
    film = start()

    for upset in (lambda: tent.aim(0.15), lambda: tent.light("shadows"), lambda: tent.drop_coin(cities[1])):
        upset()
        film.redraw()
        film.roll(35)
    film.place(cities[2], "Delirium")

    assert [(each.city, each.concept) for each in film.sighted] == [(cities[2], "Delirium")]
    assert film.chores() == {cities[0]: "Ingenuity"}


def test_a_shadow_that_has_just_fallen_by_a_city_does_not_hold_up_its_move(start, tent, cities):
    film = start()
    left = round(tent.spots[cities[0]].real + 1.6 * tent.sticker_pixels)
    film.scene[:, left : left + 40] //= 2
    film.roll(3)

    film.place(cities[0], "Delirium")

    assert film.proposed() == {cities[0]: "Delirium"}


def test_an_arm_that_rested_by_a_city_and_left_is_not_mistaken_for_the_scene(start, tent, cities):
    film = start()
    film.reach(cities[0], rest=35)
    film.roll(3)
    film.scene[:, round(tent.spots[cities[0]].real + 1.6 * tent.sticker_pixels) :][:, :40] //= 2
    film.roll(35)
    film.redraw()

    film.place(cities[0], "Delirium")

    assert film.proposed() == {cities[0]: "Delirium"}


def test_a_sticker_that_could_not_be_read_at_first_is_proposed_when_it_can(start, tent, cities):
    film = start(backlight=1)

    film.reach(cities[0], lambda: (tent.stick(cities[0], "Delirium"), tent.drop_coin(cities[0], off=0)))
    film.roll(5)
    assert film.proposed() == {}
    tent.coins.clear()
    film.redraw()
    film.roll(15)

    assert film.proposed() == {cities[0]: "Delirium"}


def test_peeling_a_stacked_sticker_is_no_move(start, tent, cities):
    tent.stick(cities[0], "Ingenuity")
    film = start()
    film.place(cities[0], "Delirium")
    assert film.proposed() == {cities[0]: "Delirium"}

    film.reach(cities[0], lambda: tent.peel(cities[0]))
    film.roll(3)

    assert (film.proposed(), film.chores()) == ({}, {cities[0]: "Ingenuity"})


def test_what_changed_while_the_camera_was_blind_is_a_chore(start, tent, cities):
    film = start()

    film.roll(12, film.scene * 0)
    assert film.camera.health().status == "trouble"
    film.now += LONGEST_UNSEEN_SECONDS
    film.roll(1, film.scene * 0)
    tent.stick(cities[0], "Purity")
    film.redraw()
    film.roll(20)

    assert (film.proposed(), film.chores()) == ({}, {cities[0]: "Purity"})
    assert film.camera.health().status == "ok"


def test_teaching_survives_a_restart_and_raises_no_proposal(start, tent, cities):
    tent.stick(cities[0], "Delirium")
    film = start()

    with pytest.raises(Problem, match=f"no sticker on {cities[1]}"):
        film.camera.teach({cities[0]: "Passion", cities[1]: "Purity"})
    film.camera.teach({cities[0]: "Passion"})
    film.roll(3)

    assert (film.proposed(), film.chores()) == ({}, {cities[0]: "Passion"})
    assert start().chores() == {cities[0]: "Passion"}


def test_a_confirmed_move_teaches_unless_the_sticker_was_another(start, cities):
    film = start()
    film.place(cities[0], "Delirium")
    film.place(cities[1], "Ingenuity")

    proposal = film.desk.agenda().proposals[0]
    film.desk.confirm(proposal.id, proposal.choices[0], REF)
    command(film.table, "attune", city=cities[1], concept="Purity")
    film.roll()

    assert film.camera.view().taught == {"Delirium": 1}


@pytest.mark.parametrize(("contents", "cause"), [('{"format": 3}', "newer Wonder Table"), ("{", "is damaged")])
def test_lessons_that_cannot_be_used_are_reported_and_left_alone(start, tent, cities, tmp_path, contents, cause):
    tent.stick(cities[0], "Delirium")
    start().camera.teach({cities[0]: "Passion"})
    [stored] = tmp_path.glob("lessons-*.json")
    stored.write_text(contents)

    film = start()

    assert cause in film.camera.health().detail
    with pytest.raises(Problem, match=cause):
        film.camera.teach({cities[0]: "Passion"})
    assert stored.read_text() == contents
    assert film.chores() == {cities[0]: "Delirium"}


def test_lessons_from_another_finder_keep_their_colours(start, tent, cities, tmp_path, monkeypatch):
    tent.stick(cities[0], "Delirium")
    start().camera.teach({cities[0]: "Passion"})
    monkeypatch.setattr(Network, "digest", "a newer one")

    film = start()

    assert film.chores() == {cities[0]: "Passion"}
    assert not any(each.signature for each in ExampleStore(tmp_path, film.state.printed.artwork).examples)


def test_only_the_newest_evidence_is_kept(tent, tmp_path):
    crop = tent.expose()[:65, :65]
    for name in "abc":
        EvidenceStore(tmp_path, most=2).keep(name, crop, crop)

    assert len(list(tmp_path.iterdir())) == 2
    assert EvidenceStore(tmp_path).of("c")
