import pytest

from pi_app.games.horizon.state import Step
from tests.support.expedition import PLENTY, at_landfall

SHEET = "Discoveries on the sheet"


def narrating(role, other="Native Guide", supplies=PLENTY):
    """Seat 1 has this role, is up, and has found two peoples, two species and two resources."""
    game = at_landfall(role, other, supplies=supplies)
    if game.play.up != 1:
        game.move("skip")
    for tag in ("people", "species", "resource") * 2:
        game.unopposed("discover", tag=tag)
    return game


def claim(game, *discoveries, **fields):
    for discovery in discoveries:
        game.unopposed("exploit", discovery=discovery, claim=fields)


def go_home(game):
    game.unopposed("seek_home", returning=[1])


def test_each_different_discovery_scores_one_underlined_or_not():
    game = narrating("Governor")
    game.unopposed("exploit", discovery="People 1")
    game.move("skip")
    game.unopposed("exploit", discovery="People 1")

    assert (game.points(1), game.points(2)) == ({SHEET: 6}, {SHEET: 1})


def test_the_governor_scores_three_a_resource_whoever_exploits_it_for_the_colony():
    game = narrating("Governor")
    claim(game, "Resource 1")
    game.move("skip")
    for resource in ("Resource 1", "Resource 2"):
        game.unopposed("exploit", discovery=resource, for_colony=True)

    assert game.points(1) == {SHEET: 6, "Resources exploited for the colony": 6}
    assert game.points(2) == {SHEET: 2}
    assert game.refused("exploit", discovery="People 1", for_colony=True) == "bad_claim"


def test_the_missionary_scores_two_a_people():
    game = narrating("Missionary")
    claim(game, "People 1", "People 2")

    assert game.points(1) == {SHEET: 6, "Peoples converted": 4}


def test_the_general_scores_two_a_people_or_three_on_returning():
    game = narrating("General")
    claim(game, "People 1")
    assert game.points(1) == {SHEET: 6, "Peoples conquered": 2}

    go_home(game)
    claim(game, "People 2")
    assert game.points(1) == {SHEET: 7, "Peoples conquered, with the news brought home": 6}


def test_the_anthropologist_scores_three_a_people_asked_about_another():
    game = narrating("Anthropologist")
    for about in (None, "People 1", "Species 1", "People 9"):
        assert game.refused("exploit", discovery="People 1", claim={"about": about}) == "bad_claim"

    claim(game, "People 1", about="People 2")
    claim(game, "People 2", about="People 1")
    assert game.points(1) == {SHEET: 6, "Peoples studied": 6}


def test_the_naturalist_scores_three_a_species_sampled_before_the_last_return():
    game = narrating("Naturalist")
    claim(game, "Species 1")
    go_home(game)
    claim(game, "Species 2")
    assert game.points(1) == {SHEET: 7, "Species sampled": 3, "Species sampled, but not carried home": 0}

    go_home(game)
    assert game.points(1) == {SHEET: 8, "Species sampled": 6}


def test_the_merchant_scores_four_a_resource_only_on_returning_even_by_the_last_die():
    game = narrating("Merchant", supplies=[6] * 9)
    claim(game, "Resource 1", "Resource 2")
    assert sum(game.points(1).values()) == 6

    go_home(game)
    assert game.play.step is Step.OVER
    assert game.points(1) == {SHEET: 7, "Resources exploited for profit": 8}


def test_the_native_guide_scores_three_a_relationship():
    game = narrating("Native Guide", other="General")
    claim(game, "People 1", "People 2")

    assert game.points(1) == {SHEET: 6, "Peoples befriended": 6}


def test_a_claim_needs_the_matching_tag_and_scores_once():
    game = narrating("Missionary")
    claim(game, "People 1")

    assert game.refused("exploit", discovery="Species 1", claim={}) == "bad_claim"
    assert game.refused("exploit", discovery="People 1", claim={}) == "bad_claim"
    assert "already scored" in game.refusal["error"]


def test_one_exploitation_can_serve_both_the_merchant_and_the_colony():
    game = narrating("Merchant", other="Governor")
    game.press("exploit", "scoring:Resource 1")
    assert game.labels() == [
        "Take the profit",
        "Take the profit, and for the colony",
        "For the colony",
        "Claim nothing",
    ]

    game.press("both:", "die:6", "roll")
    game.all_pass()
    assert [deed.role for deed in game.play.deeds] == ["Merchant", "Governor"]


@pytest.mark.parametrize(("accept", "points"), [(True, {SHEET: 1, "Peoples befriended": 3}), (False, {SHEET: 0})])
def test_a_qualifiers_claim_scores_only_if_it_is_accepted(accept, points):
    game = narrating("Missionary")
    game.move("exploit", discovery="People 1", claim={})
    game.roll(15)
    game.qualify(2, claim={})
    assert "Claims as Native Guide" in game.shown().lines
    game.move("judge", accept=accept)

    assert game.points(2) == points
    assert game.points(1)["Peoples converted"] == 2


def test_a_qualifier_may_claim_by_the_tag_that_they_add_but_never_in_a_discovery():
    game = narrating("Missionary")
    game.move("discover", tag="people")
    game.roll(15)
    assert game.refused("qualify", claim={}) == "bad_claim"
    game.all_pass()

    game.move("exploit", discovery="Resource 1")
    game.roll(15)
    assert game.refused("qualify", claim={}) == "bad_claim"
    game.press("tag", "tag:people", "claim:", "die:4", "roll", "accept")
    assert game.points(2) == {SHEET: 1, "Peoples befriended": 3}


def test_a_failed_exploitation_scores_nothing():
    game = narrating("Missionary")
    game.move("exploit", discovery="People 1", claim={})
    game.roll(2)
    game.qualify(15)
    game.press("reject")

    assert game.points(1) == {SHEET: 6}


def test_equal_totals_share_the_win():
    game = at_landfall("Governor", "Merchant", "General", supplies=[20] * 2)
    game.move("discover")
    game.roll(9)
    game.qualify(3)
    game.press("pass", "accept")

    assert game.shown(3).lines[0] == "Laura and Seth share the win!"
