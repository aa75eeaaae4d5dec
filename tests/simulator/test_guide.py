"""The demo's guide, followed by someone who does not always do as it says."""

import pytest

from pi_app.games.attunement.desk import Chore
from pi_app.games.attunement.game import GAME
from pi_app.refs.desk import Agenda
from pi_app.simulator.tent import guide
from tests.support.tables import command, table_in_memory


class Visitor:
    def __init__(self):
        self.table, self.stickers, self.steps = table_in_memory(), {}, []
        self.read_by_camera = set()
        guide.seat_characters(self.table)

    def reads(self):
        state = self.table.snapshot.state(GAME)
        chores = [Chore(city, self.stickers[city], None) for city in self.read_by_camera - state.attunements.keys()]
        self.steps.append(guide.next_step(state, Agenda([], chores), self.stickers))
        return self.steps[-1]

    def moves(self, concept="Devotion", city=None):
        """On the ringed city, unless another is given. Gives the result, and what the guide said of it."""
        self.reads()
        command(self.table, "stake", seat=1, concept=concept)
        [ringed] = self.reads().cities
        self.stickers[city or ringed] = concept
        self.read_by_camera.add(city or ringed)
        outcome = command(self.table, "attune", city=city or ringed, concept=concept, by="Geo")
        said = self.reads().text
        command(self.table, "dismiss", cards=[outcome["seq"]])
        return outcome["result"], said.split()[0].strip(":.").lower()


@pytest.fixture
def visitor():
    return Visitor()


def test_after_a_wrong_first_tap_it_goes_on_to_a_success(visitor):
    assert visitor.moves(city="Thugga") == ("failure", "failure")
    assert visitor.moves() == ("success", "success")

    assert visitor.reads().cities == ("Thugga",)
    assert [step.number for step in visitor.steps] == [1, 2, 4, 5, 6, 8, 9]


def test_after_a_second_success_it_still_leads_to_a_failure_and_never_goes_back(visitor):
    visitor.moves()
    assert visitor.moves(city="Giza") == ("success", "success")
    assert visitor.moves() == ("failure", "failure")

    numbers = [step.number for step in visitor.steps]
    assert numbers == [1, 2, 4, 5, 6, 7, 7, 7, 8]


@pytest.mark.parametrize("second", ["Devotion", "Liminality", "Passion"])
def test_the_ringed_city_suits_whichever_concept_was_declared(visitor, second):
    assert [visitor.moves("Passion")[0], visitor.moves(second)[0]] == ["success", "failure"]


def test_no_other_city_is_ringed_while_the_camera_reads_a_new_sticker(visitor):
    command(visitor.table, "stake", seat=1, concept="Devotion")

    visitor.stickers["Rome"] = "Devotion"

    assert (visitor.reads().number, visitor.reads().cities) == (2, ())


def test_the_card_of_an_undo_is_not_taken_for_a_success(visitor):
    visitor.moves()
    visitor.moves()
    command(visitor.table, "undo")

    assert visitor.reads().text.startswith("Now break a secret rule")
