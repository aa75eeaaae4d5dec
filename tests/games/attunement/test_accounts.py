from pi_app.api.ledger import LedgerFollower
from pi_app.games.attunement.cards import Transfer
from pi_app.games.attunement.ledger import Account, accounts
from tests.support.attunement import notices


def account(game, name):
    return accounts(LedgerFollower(game.table).lines()[1]).get(name)


def left(game):
    return {what: holding.left for what, holding in game.state.box.items()}


def earn_four_air(game):
    game.grant("Geo", "Passion")
    game.attuned(Melita="Passion", Thugga="Devotion")
    return game.attune("Lambaesis", "Passion", by="Geo")


def test_a_payout_explains_itself_and_so_does_a_city_that_paid_nothing(game):
    assert earn_four_air(game).card["why"] == [
        "Lambaesis: nothing, as Cirta, Sijilmasa are bare",
        "Thugga: 2 routes × 2, its first payout",
    ]
    assert game.attune("Thugga", "Devotion").card["why"] == ["Thugga: nothing, as it was already complete"]

    game.do("correct", cities={"Thugga": "Devotion", "Lambaesis": None}, times_paid={"Thugga": 3})
    assert "Thugga: nothing, as it has paid 3 times" in game.attune("Lambaesis", "Passion").card["why"]


def test_the_ledger_adds_up_moves_credit_and_adjustments(game):
    earn_four_air(game)
    game.do("prepay", character="Geo", drachma=5)
    game.attune("Kor", "Passion", by="Geo", prepaid=True)
    game.do("adjust", character="Geo", element="Air", amount=-3, reason="paid twice")
    game.do("adjust", character="Geo", drachma=1, reason="overcharged")

    assert account(game, "Geo") == Account(moves=2, failures=1, drachma=1, credit=4, quintessence={"Air": 1})


def test_an_adjustment_needs_an_amount_and_a_reason(game):
    game.grant("Geo")

    assert game.refuses("adjust", character="Geo", reason="none") == "bad_adjustment"
    assert game.refuses("adjust", character="Geo", amount=2, reason="which element?") == "bad_adjustment"
    assert game.refuses("adjust", character="Geo", drachma=2, reason="") == "no_reason"


def test_a_merge_adds_up_two_records_and_the_kept_name_keeps_its_seat(game):
    earn_four_air(game)
    game.grant("Goe", "Devotion", "road")
    game.do("prepay", character="Goe", drachma=3)
    game.route("road", "create", "Kor", "Delos", by="Goe")
    game.do("seat", seat=1, character="Geo")
    game.do("seat", seat=2, character="Goe")
    assert game.refuses("rename", character="Goe", to="geo") == "name_taken"

    game.do("rename", character="Goe", to="geo", merge=True)

    [(name, geo)] = game.state.characters.items()
    assert (name, geo.skills, geo.credit, geo.built_road) == ("Geo", ("Passion", "Devotion", "road"), 3, True)
    assert game.state.seated == {1: "Geo"}
    assert account(game, "Geo") == Account(moves=2, drachma=76, credit=3, quintessence={"Air": 4})
    assert account(game, "Goe") is None


def test_an_amendment_settles_under_the_name_that_a_character_has_now(game):
    move = earn_four_air(game)
    game.do("rename", character="Geo", to="George")

    outcome = game.do("amend", target=move.seq, reason="never happened", **{"with": None})

    assert outcome.settle == [{"character": "George", "drachma": 1, "quintessence": {"Air": -4}}]


def test_the_box_follows_what_is_taken_and_handed_out_and_warns_when_it_runs_low(game):
    game.do("count", drachma=10, quintessence={"air": 15, "Fire": 50})

    outcome = earn_four_air(game)

    assert (left(game), notices(outcome)) == ({"Air": 11, "Fire": 50, "drachma": 11}, ["low_stock"])
    assert game.view.low_stock == ("Air",)
    game.do("undo")
    assert left(game) == {"Air": 15, "Fire": 50, "drachma": 10}


def test_a_shortage_makes_a_debt_that_is_settled_once_there_is_stock(game):
    game.do("count", quintessence={"Air": 1})

    outcome = earn_four_air(game)
    assert (outcome.result, outcome.payouts[0]["amount"], outcome.card["hand_out"][0]["amount"]) == ("success", 4, 1)
    assert game.state.debts == (Transfer("Geo", 0, {"Air": 3}),)

    game.do("count", quintessence={"Air": 100})
    assert game.do("settle", character="Geo").card["settle"][0]["quintessence"] == {"Air": 3}
    assert (game.state.debts, left(game)) == ((), {"Air": 97})


def test_nobody_gives_back_what_they_were_never_handed(game):
    game.do("count", quintessence={"Air": 1})
    move = earn_four_air(game)

    card = game.do("amend", target=move.seq, reason="never happened", **{"with": None}).card

    assert card["settle"] == [{"character": "Geo", "drachma": 1, "quintessence": {"Air": -1}}]
    assert (game.state.debts, left(game)) == ((), {"Air": 1})


def test_a_debt_that_is_waived_leaves_the_totals(game):
    earn_four_air(game)
    game.do("owe", character="Geo", quintessence={"Air": 4})

    game.do("settle", character="Geo", waive=True)

    assert (game.state.debts, account(game, "Geo").quintessence) == ((), {})
    assert game.refuses("settle", character="Geo") == "nothing_owed"


def test_an_oscillation_pays_in_the_element_that_the_ref_names_up_to_the_cap(game):
    game.do("house_rules", oscillation_reward_cap=4)

    outcome = game.do("oscillate", cities=game.alternating(8), element="fire")

    assert outcome.payouts == [{"city": None, "element": "Fire", "amount": 4}]
