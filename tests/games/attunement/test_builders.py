"""Oscillation and roads."""

import pytest

from tests.support.attunement import NILE, felt, notices, paid


def test_an_oscillation_swaps_the_two_concepts(game):
    outcome = game.do("oscillate", cities=game.alternating(3))

    assert game.state.attunements == {"Giza": "Passion", "Memphis": "Devotion", "Saqqara": "Passion"}
    assert (outcome.result, outcome.payouts) == ("done", [{"city": None, "element": "Any", "amount": 1}])
    assert felt(outcome) == [("mover", "Devotion"), ("mover", "Passion")]


@pytest.mark.parametrize(
    ("length", "cost", "reward"),
    [(3, 10, 1), (4, 11, 1), (5, 12, 2), (6, 13, 3), (7, 14, 5), (8, 15, 8), (9, 16, 13), (10, 17, 21), (20, 27, 2584)],
)
def test_a_chain_pays_by_its_length_whatever_the_boosts(game, length, cost, reward):
    game.do("boost", level=2)

    outcome = game.do("oscillate", cities=game.alternating(length))

    assert (outcome.cost, paid(outcome)) == (cost, {None: reward})
    assert notices(outcome) == (["large_reward"] if length == 20 else [])


@pytest.mark.parametrize(
    "chain",
    [
        [],
        ["Giza", "Memphis"],
        ["Giza", "Memphis", "Giza"],
        ["Giza", "Memphis", "Nile 2"],
        ["Nile 1", "Nile 2", "Nile 3"],
        ["Melita", "Giza", "Memphis"],
    ],
    ids=["empty", "short", "repeating", "broken", "bare", "three concepts"],
)
def test_anything_but_an_alternating_chain_is_refused(game, chain):
    game.alternating(5)
    game.attuned(Melita="Euphoria")

    assert game.refuses("oscillate", cities=chain) == "bad_chain"


def test_an_oscillation_that_breaks_the_map_still_pays_and_leaves_the_streak(game):
    game.alternating(5)
    game.do("correct", streak=4)

    outcome = game.do("oscillate", cities=NILE[:3])

    assert (outcome.result, outcome.faults, outcome.streak, outcome.consequences) == ("done", [], 4, [])
    assert (outcome.cleared, paid(outcome)) == (["Nile 1", "Nile 2", "Saqqara"], {None: 1})
    assert felt(outcome)[2:] == [("tent", "clash"), ("tent", "disconnected")]


def test_an_oscillator_rests_for_an_hour(game):
    chain = game.alternating(3)
    game.grant("Geo", "oscillate")
    game.do("oscillate", cities=chain, by="Geo")

    game.time.advance(3599)
    assert game.refuses("oscillate", cities=chain, by="Geo") == "resting"
    game.time.advance(1)
    assert game.do("oscillate", cities=chain, by="Geo").result == "done"
    assert game.do("oscillate", cities=chain, by="Geo", override=True).result == "done"
    game.do("correct", cooldowns={"Geo": 0})
    assert game.do("oscillate", cities=chain, by="Geo").result == "done"


@pytest.mark.parametrize(("length", "flagged"), [(6, ["repeated_chain"]), (7, [])])
def test_a_chain_that_is_half_an_earlier_one_is_flagged(game, length, flagged):
    game.do("oscillate", cities=game.alternating(3))

    assert notices(game.do("oscillate", cities=game.alternating(length))) == flagged


def test_a_road_that_completes_a_city_pays_for_the_routes_it_then_has(game):
    game.attuned(Melita="Passion", Thugga="Devotion")
    game.do("correct", streak=2)

    outcome = game.route("road", "destroy", "Lambaesis", "Thugga")

    assert (outcome.result, outcome.cost, outcome.streak, paid(outcome)) == ("success", 75, 0, {"Thugga": 2})


def test_a_road_that_breaks_the_map_stands_and_is_a_failure(game):
    game.attuned(Melita="Passion", Thugga="Devotion", Sijilmasa="Devotion", Lambaesis="Passion")

    outcome = game.route("road", "create", "Thugga", "Sijilmasa")

    assert (outcome.result, outcome.streak, outcome.faults) == ("failure", 1, ["clash", "disconnected"])
    assert outcome.cleared == ["Lambaesis", "Sijilmasa", "Thugga"]
    assert felt(outcome) == [("mover", "clash"), ("mover", "disconnected")]
    assert "Sijilmasa" in game.state.board.neighbours["Thugga"]


def test_a_builder_has_one_road_in_all(game):
    game.grant("Geo", "road")
    game.route("road", "create", "Kor", "Delos", by="Geo")

    assert game.route("road", "destroy", "Kor", "Delos", by="Geo").code == "road_used"
    game.do("correct", built_road={"Geo": False})
    assert game.route("road", "destroy", "Kor", "Delos", by="Geo").result == "success"


@pytest.mark.parametrize("do", ["road", "route"])
def test_a_route_change_must_be_a_change(game, do):
    assert game.route(do, "create", "Thugga", "Melita").code == "route_exists"
    assert game.route(do, "destroy", "Melita", "Giza").code == "no_such_route"
    assert game.route(do, "create", "Melita", "melita").code == "bad_route"
    assert game.route(do, "create", "Melita", "Giza").result != "refused"


def test_builders_cannot_change_the_sea(game):
    assert game.route("road", "destroy", "Melita", "Giza", kind="sea").code == "not_a_road"


@pytest.mark.parametrize(
    ("do", "fields"), [("oscillate", {"cities": NILE[:3]}), ("road", {"change": "create", "from": "Kor", "to": "Giza"})]
)
def test_builders_moves_need_their_skills(game, do, fields):
    game.alternating(3)
    game.grant("Geo", "Passion")

    assert game.refuses(do, by="Geo", **fields) == "lacks_skill"


@pytest.mark.parametrize(("typed", "element"), [(None, "Any"), ("any", "Any"), ("fire", "Fire")])
def test_the_element_of_a_reward_may_be_typed_in_any_case(game, typed, element):
    outcome = game.do("oscillate", cities=game.alternating(3), element=typed)

    assert [payout["element"] for payout in outcome.payouts] == [element]
