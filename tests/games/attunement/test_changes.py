"""What refs change: routes, Magisteria, corrections, paper moves and the board itself."""

import msgspec
import pytest

from pi_app.boards.folder import read_board
from tests.support.attunement import felt, paid


def test_an_outside_change_never_pays_or_touches_the_streak(game):
    game.attuned(Melita="Passion", Thugga="Devotion")
    game.do("correct", streak=2)

    completing = game.route("route", "destroy", "Thugga", "Lambaesis", kind="land")
    stranding = game.route("route", "destroy", "Thugga", "Melita", kind="land")

    assert (completing.result, completing.cost, completing.payouts, completing.streak) == ("done", 0, [], 2)
    assert (stranding.cleared, stranding.faults, stranding.streak) == (["Thugga"], [], 2)
    assert felt(stranding) == [("tent", "disconnected")]


def test_a_new_sea_route_clears_both_of_a_clashing_pair(game):
    game.attuned(Melita="Passion", Delos="Passion")

    assert game.route("route", "create", "Melita", "Delos", kind="sea").cleared == ["Delos", "Melita"]


def test_allow_replaces_a_magisteriums_concepts(game):
    game.alternating(3)

    outcome = game.do("allow", magisterium="egypt", concepts=["Devotion", "Purity"])

    assert outcome.cleared == ["Memphis", "Saqqara"]
    assert felt(outcome) == [("tent", "disconnected"), ("tent", "forbidden")]
    assert game.attune("Memphis", "Purity").result == "success"


def test_a_city_can_change_its_magisterium(game):
    game.attuned(Melita="Devotion")

    assert game.do("annex", city="Melita", magisterium="Hellas Phoenicia").cleared == ["Melita"]
    assert game.attune("Melita", "Ingenuity").result == "success"
    assert game.do("annex", city="Melita", magisterium=None).cleared == ["Melita"]


def test_a_correction_costs_and_pays_nothing_and_is_repaired(game):
    game.attuned(Melita="Passion", Thugga="Devotion")

    quiet = game.do("correct", cities={"Lambaesis": "Passion"}, times_paid={"Cirta": 2}, streak=6)
    breaking = game.do("correct", cities={"Thugga": None})

    assert (quiet.cost, quiet.payouts, quiet.streak, quiet.notices) == (0, [], 6, [])
    assert game.state.times_paid == {"Cirta": 2}
    assert breaking.cleared == ["Lambaesis", "Thugga"]


def test_a_command_that_changes_nothing_is_logged_and_can_be_undone(game):
    outcome = game.do("boost", level=0)

    assert (outcome.result, outcome.seq) == ("done", 1)
    assert game.do("undo", target=1).result == "done"


def attunes(*moves):
    return [{"do": "attune", "city": city, "concept": concept} for city, concept in moves]


def test_paper_moves_are_judged_in_order_with_alerts_and_lights_quiet(game):
    moves = attunes(("Melita", "Passion"), ("Thugga", "Devotion"), ("Lambaesis", "Passion"), *[("Kor", "Purity")] * 7)

    outcome = game.do("batch", moves=moves)

    assert (outcome.cost, outcome.streak, paid(outcome), outcome.notices) == (10, 7, {"Thugga": 4}, [])
    assert outcome.card.keys().isdisjoint({"take", "hand_out", "read"})
    assert game.table.home.player_view(game.state, None, 0).last_move is None


def test_one_refused_paper_move_refuses_them_all(game):
    moves = attunes(("Melita", "Passion"), ("Nowhere", "Passion"))

    assert game.refuses("batch", moves=moves) == "unknown_city"
    assert game.do("batch", moves=moves).error.startswith("Move 2: ")


@pytest.fixture
def respelt(small_board):
    """The small board with Thugga in capitals and Sijilmasa renamed."""
    text = msgspec.json.encode(read_board(small_board).board).decode()
    return msgspec.json.decode(text.replace("Thugga", "THUGGA").replace("Sijilmasa", "Sirte"))


def test_play_follows_city_names_onto_an_adopted_board(game, respelt):
    game.attuned(Melita="Passion", Thugga="Devotion", Sijilmasa="Devotion")
    game.do("correct", times_paid={"Thugga": 2})
    game.do("boost", level=1, city="Thugga")

    outcome = game.do("adopt", board=respelt)

    assert game.state.attunements == {"Melita": "Passion", "THUGGA": "Devotion"}
    assert (game.state.times_paid["THUGGA"], game.state.boosts[0].city) == (2, "THUGGA")
    assert outcome.cleared == ["Sijilmasa"]
    game.do("undo")
    assert game.state.attunements == {"Melita": "Passion", "Thugga": "Devotion", "Sijilmasa": "Devotion"}


def test_a_board_that_contradicts_itself_is_not_adopted(game, respelt):
    del respelt["cities"]["Kor"]

    assert game.refuses("adopt", board=respelt) == "bad_board"


def test_revising_a_boards_lists_keeps_the_printed_map(game, respelt):
    printed = game.state.printed
    game.route("route", "create", "Kor", "Delos")
    revised = msgspec.json.decode(msgspec.json.encode(game.state.board)) | {"roster": {}}

    assert game.do("adopt", board=revised, same_map=True).summary == "Revised the board Small"
    assert (game.state.printed, game.state.board.roster) == (printed, {})
    assert game.refuses("adopt", board=respelt, same_map=True) == "bad_board"


def test_every_number_is_a_house_rule_and_the_entry_says_from_what_to_what(game):
    ladder = {"call_gameops": 2, "bead_pull": None}

    outcome = game.do("house_rules", attune_cost=3, payout_multipliers=[3, 1], ladder=ladder)

    assert outcome.summary == (
        "House rules: attune cost from 1 to 3; payout multipliers from 2, 1, 1 to 3, 1; "
        "bead pull from 5 to none; call gameops from 7 to 2"
    )
    assert game.attune("Kor", "Passion").cost == 3
    assert game.attune("Kor", "Passion").consequences == ["call_gameops"]
    assert game.state.house_rules.ladder.tent_effect == 3


def test_a_draw_a_seat_and_a_board_say_what_they_replace(game):
    game.grant("Geo")
    game.grant("Asha")
    game.do("seat", seat=1, character="Geo")

    assert game.do("seat", seat=1, character="Asha").summary == "Asha took seat 1 from Geo"
    assert game.do("seat", seat=1, character=None).summary == "Seat 1 was emptied of Asha"
    assert game.do("make_available", concept="Solitude").summary == "Solitude from out of the draw to in the draw"
    assert game.do("adopt", board=msgspec.to_builtins(read_board().board)).summary.endswith(", in place of Small")


def test_a_correction_that_a_city_cannot_hold_says_so_and_is_not_read_out(game):
    outcome = game.do("correct", cities={"Kor": "Passion"})

    assert outcome.summary == "Corrected Kor from bare to Passion; Kor fell bare"
    assert (outcome.cannot_hold, outcome.card["peel"]) == ({"Kor": "Passion"}, ["Kor"])
    assert "read" not in outcome.card


def test_the_card_for_moves_from_paper_lists_what_was_paid_and_peels_what_failed_within_it(game):
    game.attuned(Melita="Passion", Thugga="Devotion")
    moves = [("Lambaesis", "Passion"), ("Cirta", "Passion")]

    outcome = game.do("batch", moves=[{"do": "attune", "city": city, "concept": concept} for city, concept in moves])

    assert outcome.card["reminders"] == [
        "1. Lambaesis to Passion: success, cost 1, paid 4 Air",
        "2. Cirta to Passion: failure, cost 1",
    ]
    assert outcome.card["peel"] == ["Cirta", "Lambaesis"]
    assert [move["faults"] for move in outcome.moves] == [[], ["clash"]]


def test_a_long_correction_says_from_what_to_what_for_every_city(game):
    game.attuned(Melita="Passion")

    outcome = game.do("correct", cities={"Giza": "Devotion", "Memphis": "Passion", "Thugga": "Devotion"}, streak=2)

    assert outcome.summary.endswith("Thugga from bare to Devotion, and 1 more")
    assert outcome.also_corrected == ["the streak from 0 to 2"]
