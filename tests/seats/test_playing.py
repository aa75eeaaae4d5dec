"""Simulated boxes on ptys, against the real service."""

import pytest

from pi_app.simulator.seatbox import NotOffered, SimulatedBox
from tests.support.tables import eventually


def shows(box, words):
    return eventually(lambda: words in " ".join(line.strip() for line in box.lines))


@pytest.fixture
def box():
    with SimulatedBox(3) as box:
        yield box


@pytest.fixture
def served(serve, box):
    served = serve(seats=(box.port,))
    served.command("grant", character="Zoë", skills=["Devotion", "Passion"])
    served.command("seat", seat=3, character="Zoë")
    shows(box, "Zoe")
    return served


def test_two_presses_make_a_stake_and_light_the_lamp(served, box):
    box.press("choose")
    box.press("dial")

    shows(box, "Place your sticker.")
    assert box.lamp
    assert served.get("/api/seats/3").json["lines"][0] == "Declared Devotion"


def test_a_dialled_city_is_proposed_and_its_verdict_read_off_the_box(served, box):
    for label in ("Devotion", "Dial the city", "T", "Thugga"):
        box.choose(label)
    assert len(served.service.desk.agenda().proposals) == 1

    served.command("attune", city="Thugga", concept="Devotion", by="Zoë")

    shows(box, "Failure: Thugga")
    assert not box.lamp


def test_the_back_button_leaves_a_menu(served, box):
    box.choose("Passion")

    box.press("back")

    assert box.lines[0].strip() == "Zoe"


def test_a_choice_that_is_not_there_is_an_error(served, box):
    with pytest.raises(NotOffered, match="Justice"):
        box.choose("Justice", timeout=0)


def test_a_box_plays_on_after_the_service_restarts(served, box):
    served.restart()

    box.choose("Passion")
    box.choose("Declare")

    shows(box, "Declared Passion")
