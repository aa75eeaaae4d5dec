import pytest

from pi_app.games.interface import Refusal
from pi_app.games.names import Names
from tests.support.spellings import DIFFERENT, SAME


@pytest.mark.parametrize(("typed", "name"), SAME)
def test_a_name_is_found_without_what_people_leave_out(typed, name):
    assert Names("character", [name, "Geo"]).get(typed) == name


@pytest.mark.parametrize(("typed", "name"), DIFFERENT)
def test_a_mark_that_makes_another_letter_makes_another_name(typed, name):
    assert Names("character", [name]).get(typed) is None


def test_an_accent_counts_where_it_tells_two_names_apart():
    names = Names("character", ["Åsa", "Asa", "Zoë", "Zoé"])

    assert [names.find(typed) for typed in ("åsa", "ASA", "zoé")] == ["Åsa", "Asa", "Zoé"]
    with pytest.raises(Refusal, match="could be Zoë or Zoé"):
        names.find("Zoe")
