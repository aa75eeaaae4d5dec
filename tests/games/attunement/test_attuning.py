import pytest

from tests.support.attunement import felt, notices, paid


def test_the_first_city_must_hold_a_wonder(game):
    assert game.attune("Thugga", "Devotion").faults == ["disconnected"]
    assert game.attune("Melita", "Devotion").result == "success"
    assert game.attune("Thugga", "Passion").result == "success"


def test_an_inactive_wonder_still_anchors(game):
    game.do("wonder", wonder="Harbour", status="inactive")

    assert game.attune("Melita", "Devotion").result == "success"


def test_a_bare_city_costs_one_and_an_attuned_one_two_whatever_comes_of_it(game):
    moves = ["Devotion", "Devotion", "Purity", "Purity"]

    outcomes = [game.attune("Melita", concept) for concept in moves]

    assert [(each.result, each.cost) for each in outcomes] == [
        ("success", 1), ("success", 2), ("failure", 2), ("failure", 1),
    ]  # fmt: skip


def test_a_clash_clears_both_neighbours(game):
    game.attuned(Melita="Passion", Thugga="Devotion", Sijilmasa="Devotion")

    outcome = game.attune("Lambaesis", "Devotion")

    assert outcome.faults == ["clash"]
    assert outcome.cleared == ["Lambaesis", "Sijilmasa", "Thugga"]
    assert game.state.attunements == {"Melita": "Passion"}


def test_a_sea_route_makes_neighbours(game):
    game.attuned(Melita="Passion")

    assert game.attune("Giza", "Passion").cleared == ["Giza", "Melita"]


def test_a_city_with_no_magisterium_allows_nothing(game):
    game.attuned(Melita="Passion", Thugga="Devotion", Lambaesis="Passion", Cirta="Devotion", Jol="Passion")

    assert game.attune("Kor", "Devotion").faults == ["forbidden"]


def test_every_fault_that_applies_is_reported_in_order(game):
    game.do("house_rules", stranded_cities_fall=False)
    game.attuned(Jol="Passion")

    assert game.attune("Kor", "Passion").faults == ["clash", "disconnected", "forbidden"]


def test_a_failure_strands_the_cities_behind_it_for_one_step_of_the_streak(game):
    game.attuned(Melita="Passion", Thugga="Devotion", Lambaesis="Passion", Cirta="Devotion")

    outcome = game.attune("Thugga", "Purity")

    assert (outcome.faults, outcome.streak) == (["forbidden"], 1)
    assert outcome.cleared == ["Cirta", "Lambaesis", "Thugga"]
    assert felt(outcome) == [("mover", "Purity"), ("mover", "forbidden")]


def test_by_house_rule_stranded_cities_stay_until_it_is_turned_back_on(game):
    game.do("house_rules", stranded_cities_fall=False)
    game.attuned(Melita="Passion", Thugga="Devotion", Lambaesis="Passion")

    assert game.attune("Thugga", "Purity").cleared == ["Thugga"]
    outcome = game.do("house_rules", stranded_cities_fall=True)

    assert (outcome.cleared, outcome.streak) == (["Lambaesis"], 1)
    assert felt(outcome) == [("tent", "disconnected")]


def test_consequences_add_up_along_the_streak(game):
    ladder = ["tent_effect", "mass_strikedown", "bead_pull", "healing_bead_pull", "call_gameops"]

    outcomes = [game.attune("Kor", "Devotion") for _ in range(8)]

    assert [each.streak for each in outcomes] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert [each.consequences for each in outcomes] == [ladder[:n] for n in (0, 0, 1, 2, 3, 4, 5, 5)]
    assert [notices(each) for each in outcomes[3:]] == [[], *[["streak_warning"]] * 2, *[["streak_call"]] * 2]
    assert felt(outcomes[2]) == [("mover", "Devotion"), ("tent", "disconnected"), ("tent", "forbidden")]


def test_a_success_ends_the_streak_and_a_refusal_does_not(game):
    game.attune("Kor", "Devotion")
    game.attune("Kor", "Devotion")

    assert game.attune("Nowhere", "Devotion").streak == 2
    assert game.view.next_failure == ("tent_effect",)
    assert game.attune("Melita", "Devotion").streak == 0


def test_each_newly_complete_city_pays_twice_its_routes_in_its_element(game):
    game.attuned(Melita="Passion", Thugga="Devotion", Sijilmasa="Devotion", Giza="Devotion")

    outcome = game.attune("Lambaesis", "Passion")

    assert outcome.payouts == [
        {"city": "Sijilmasa", "element": "Water", "amount": 4},
        {"city": "Thugga", "element": "Air", "amount": 4},
    ]


def test_a_land_and_a_sea_route_to_one_neighbour_both_count(game):
    game.attuned(Melita="Passion", Thugga="Devotion", Lambaesis="Passion", Cirta="Devotion")

    assert paid(game.attune("Jol", "Passion")) == {"Cirta": 6}


def test_changing_a_concept_never_pays(game):
    game.attuned(Melita="Passion", Thugga="Devotion", Lambaesis="Passion")

    assert game.attune("Thugga", "Euphoria").payouts == []


def test_a_city_with_no_routes_is_never_complete(game):
    outcome = game.attune("Delos", "Passion")

    assert (outcome.result, outcome.payouts, game.state.times_paid) == ("success", [], {})


def complete_thugga(game, **fields):
    game.do("correct", cities={"Melita": "Passion", "Thugga": "Devotion", "Lambaesis": None})
    return paid(game.attune("Lambaesis", "Passion", **fields)).get("Thugga", 0) // 2


@pytest.mark.parametrize(("level", "times"), [(0, [2, 1, 1, 0, 0]), (1, [3, 2, 1, 1, 0]), (2, [5, 3, 2, 1, 1, 0])])
def test_payouts_run_down_the_fibonacci_sequence(game, level, times):
    game.do("boost", level=level)

    assert [complete_thugga(game) for _ in times] == times


def test_a_spent_city_pays_once_more_under_a_boost(game):
    assert [complete_thugga(game) for _ in range(5)] == [2, 1, 1, 0, 0]

    game.do("boost", level=1, city="Thugga")

    assert [complete_thugga(game) for _ in range(2)] == [1, 0]


def test_boosts_that_apply_add_up(game):
    game.grant("Geo", "Passion")
    game.grant("Asha", "Passion")
    game.do("boost", level=1)
    game.do("boost", level=3, city="Thugga")
    game.do("boost", level=1, city="Thugga")
    game.do("boost", level=1, character="Geo")
    game.do("boost", level=5, character="Asha")
    game.do("boost", level=5, city="Cirta")

    assert complete_thugga(game, by="Geo") == 8


def test_a_boost_runs_out(game):
    game.do("boost", level=2, minutes=10)
    game.time.advance(599)
    assert complete_thugga(game) == 5

    game.time.advance(1)

    assert (complete_thugga(game), game.view.boosts) == (1, ())


def test_a_boost_is_on_one_thing(game):
    assert game.refuses("boost", level=1, city="Thugga", character="Geo") == "bad_boost"


def test_names_match_whatever_their_case_accents_hyphens_and_spacing(game):
    game.grant("amdira", "DEVOTION")

    assert game.attune(" mé-li ta ", "devotion", by="AMDIRĀ").summary == "Amdirā: Melita to Devotion"


def test_an_unknown_name_is_refused_with_the_nearest(game):
    assert game.refuses("attune", city="Thuga", concept="Devotion") == "unknown_city"
    assert game.refuses("attune", city="Thugga", concept="Joy") == "unknown_concept"
    assert game.refuses("attune", city="Thugga", concept="Devotion", by="Nobody") == "unknown_character"
    assert "Did you mean Thugga?" in game.attune("Thuga", "Devotion").error


def test_a_move_needs_the_skill_unless_a_ref_overrides(game):
    game.grant("Geo", "Passion")
    assert game.refuses("attune", city="Melita", concept="Devotion", by="Geo") == "lacks_skill"

    outcome = game.attune("Melita", "Devotion", by="Geo", override=True)

    assert outcome.result == "success"
    assert '"override":true' in game.table.journal.entry(outcome.seq).command


def test_a_move_is_refused_if_its_price_has_changed(game):
    game.attuned(Melita="Passion")

    assert game.refuses("attune", city="Melita", concept="Devotion", price=1) == "price_changed"


def test_a_prepaid_move_spends_credit_and_no_coins(game):
    game.grant("Geo", "Passion")
    game.do("prepay", character="Geo", drachma=2)

    outcome = game.attune("Melita", "Passion", by="Geo", prepaid=True)

    assert (outcome.cost, outcome.card.get("take"), game.state.characters["Geo"].credit) == (1, None, 1)
    assert game.refuses("attune", city="Melita", concept="Passion", by="Geo", prepaid=True) == "no_credit"
    assert game.refuses("prepay", character="Geo", drachma=-2) == "no_credit"


def test_the_ref_sees_each_characters_moves_in_the_last_ten_minutes(game):
    game.grant("Geo", "Passion")
    game.grant("Asha", "Passion")
    game.attune("Melita", "Passion", by="Geo")
    game.time.advance(400)
    game.attune("Melita", "Passion", by="Geo")
    assert (game.view.overuse, list(game.view.characters)) == ({"Geo": 2}, ["Geo", "Asha"])

    game.time.advance(200)

    assert game.view.overuse == {"Geo": 1}


def test_gameops_hears_when_more_than_ten_cities_are_cleared(game):
    game.alternating(10)
    assert notices(game.attune("Giza", "Purity")) == []

    game.alternating(11)

    assert notices(game.attune("Giza", "Purity")) == ["mass_clearing"]
