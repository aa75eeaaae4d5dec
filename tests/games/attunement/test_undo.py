def test_the_undo_card_says_what_to_refund_take_back_place_and_peel(game):
    game.attuned(Melita="Passion", Thugga="Devotion")
    game.attune("Lambaesis", "Passion")
    game.attune("Thugga", "Purity")

    of_failure, of_success = game.do("undo"), game.do("undo")

    assert (of_failure.card["refund"], of_failure.card["place"]) == (2, {"Lambaesis": "Passion", "Thugga": "Devotion"})
    assert (of_success.card["refund"], of_success.card["peel"]) == (1, ["Lambaesis"])
    assert of_success.card["take_back"] == [{"city": "Thugga", "element": "Air", "amount": 4}]
    assert (of_success.result, of_success.cost, of_success.cleared, of_success.payouts) == ("done", 0, [], [])
    assert (game.state.times_paid, game.state.streak) == ({}, 0)


def test_undoing_a_road_gives_it_back_and_says_what_to_ink(game):
    game.grant("Geo", "road")
    game.route("road", "create", "Kor", "Delos", by="Geo")

    outcome = game.do("undo")

    assert outcome.card["reminders"] == [
        "Strike out the land route from Delos to Kor on the map.",
        'GameOps is told that this no longer holds: "Trade changes: the road from Delos to Kor is built."',
    ]
    assert not game.state.characters["Geo"].built_road


def test_undo_passes_over_seatings_stakes_and_dismissed_cards(game):
    game.grant("Geo", "Passion")
    move = game.attune("Melita", "Passion")
    game.do("dismiss", cards=[move.seq])
    game.do("seat", seat=1, character="Geo")
    game.do("stake", seat=1, concept="Passion")

    assert game.do("undo").summary == "Undone: Melita to Passion"
    assert (game.view.seated, list(game.view.stakes)) == ({1: "Geo"}, [1])


def test_a_stake_that_an_undone_move_spent_stays_spent(game):
    game.grant("Geo", "Passion")
    game.do("seat", seat=1, character="Geo")
    game.do("stake", seat=1, concept="Passion", city="Melita")
    game.attune("Melita", "Passion", by="Geo")

    game.do("undo")

    assert game.state.stakes == {}


def test_undoing_a_character_empties_their_seat(game):
    game.grant("Newcomer", "Passion")
    game.do("seat", seat=1, character="Newcomer")
    game.do("stake", seat=1, concept="Passion")

    game.do("undo")

    assert (game.view.seated, game.view.stakes) == ({}, {})


def test_an_undo_with_a_target_takes_back_only_that(game):
    first = game.attune("Melita", "Passion")
    second = game.attune("Giza", "Devotion")

    assert game.refuses("undo", target=first.seq) == "stale_undo"
    assert game.do("undo", target=second.seq).result == "done"
    assert game.do("undo", target=first.seq).result == "done"
    assert game.refuses("undo") == "nothing_to_undo"


def test_undoing_a_casting_gives_back_the_blood_and_takes_back_the_slips_and_the_stake(game):
    game.do("open_channels", caster="Asha", target="Newcomer", same_blood=True, elements=["Air"])
    [concept] = game.state.characters["Newcomer"].skills
    game.do("seat", seat=1, character="Newcomer")
    game.do("stake", seat=1, concept=concept)

    assert game.do("undo").card["reminders"] == [
        f"Take back the slips for {concept} from Newcomer.",
        f"Tell Newcomer at seat 1 that their stake of {concept} is gone.",
        "Give 1 blood back to Asha.",
    ]


def test_an_undo_reverses_credit_and_word_to_gameops(game):
    game.do("claim", city="Jol", by="Geo")
    assert game.do("undo").card["reminders"][1:] == [
        "Tell Geo that the deed to Jol is not theirs.",
        'GameOps is told that this no longer holds: "Geo claimed Jol, and will come for the deed."',
    ]

    game.grant("Geo", "Passion")
    game.do("prepay", character="Geo", drachma=3)
    game.attune("Melita", "Passion", by="Geo", prepaid=True)
    assert game.do("undo").card["reminders"] == [
        "The credit of Geo goes from 2 to 3 drachma.",
        "Tell Geo that the effects read to them have ended.",
    ]


def test_an_undo_says_what_to_print_again_and_what_a_paper_list_had_moved(game):
    game.do("house_rules", road_cost=50)
    assert game.do("undo").card["reminders"] == ["Reprint the Road slip and the ref’s crib."]

    game.attuned(Melita="Passion", Thugga="Devotion")
    game.do("batch", moves=[{"do": "attune", "city": "Lambaesis", "concept": "Passion"}])
    assert game.do("undo").card["reminders"] == [
        "These moves cost 1 drachma and paid 4 Air. The ledgers leave that out until they are entered again."
    ]
