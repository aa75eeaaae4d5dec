from random import Random

import pytest

from pi_app.games.attunement import hints
from pi_app.games.attunement.commands import Attune
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.zodiac import golden_arcs
from pi_app.games.interface import Occasion, Result
from tests.support.tables import REF


@pytest.fixture
def state(table):
    return lambda: table.snapshot.state(GAME)


def test_on_a_bare_map_only_wonder_cities_are_open(state):
    assert {opening.city for opening in hints.openings(state(), None, 0)} == state().board.wonder_cities


@pytest.mark.parametrize(("moves", "stranded_cities_fall", "by"), [(40, True, None), (90, False, "Geo")])
def test_the_hints_are_exactly_the_moves_that_the_rules_reward(state, give, moves, stranded_cities_fall, by):
    random, concepts = Random(moves), ["Devotion", "Passion", "Ingenuity", "Purity", "Savagery"]
    give("house_rules", stranded_cities_fall=stranded_cities_fall)
    give("grant", character="Geo", skills=concepts)
    give("boost", level=1, character="Geo")
    for _ in range(moves):
        opening = random.choice([each for each in hints.openings(state(), None, 0) if each.cost == 1])
        give("attune", city=opening.city, concept=random.choice(opening.concepts))
    give("correct", cities=dict.fromkeys(sorted(state().attunements)[::4]))

    hinted = {
        (opening.city, concept): (opening.cost, opening.payouts)
        for opening in hints.openings(state(), by, 0)
        for concept in opening.concepts
    }

    occasion = Occasion(REF, 0, 1, random)
    verdicts = {
        (city, concept): GAME.decide(state(), Attune(city, concept, by), occasion).outcome
        for city in state().board.cities
        for concept in (concepts if by else state().board.concepts)
    }
    assert hinted == {move: (v.cost, v.payouts) for move, v in verdicts.items() if v.result is Result.SUCCESS}
    assert any(payouts for _, payouts in hinted.values())


def test_nothing_is_open_once_the_wheel_has_started(state, give):
    give("start_wheel")

    assert hints.openings(state(), None, 0) == []


def test_seven_links_close_the_wheel_at_the_start(state, give):
    closing = hints.closing(state().board)
    assert closing.fewest_links == 7

    for gap in closing.gaps:
        give("link", change="create", **dict(zip(("from", "to"), gap.links[0], strict=True)))

    assert len(golden_arcs(state().board)) == 12
    assert hints.closing(state().board).fewest_links == 0


def test_a_shared_sign_gives_a_choice_of_links_and_an_empty_one_leaves_none(state, give):
    give("wonder", wonder="Giza", status="neutral", sign="Taurus")

    closing = hints.closing(state().board)

    gaps = {gap.sign: gap.links for gap in closing.gaps}
    assert set(gaps["Aries"]) == {("Karakorum", "Giza"), ("Karakorum", "Abydos")}
    assert (closing.fewest_links, closing.vacant, gaps["Leo"]) == (None, ("Leo",), ())
