import pytest

from pi_app.api.ledger import LedgerFollower
from pi_app.gameops import exports
from pi_app.gameops.play_record import PlayRecorder
from pi_app.games.attunement.cards import Transfer
from tests.support.attunement import Play


def attune(city, concept, **fields):
    return {"do": "attune", "city": city, "concept": concept, **fields}


def amend(game, target, replacement, **fields):
    return game.do("amend", target=target, reason="a slip", **{"with": replacement}, **fields)


def owed(character, drachma=0, **quintessence):
    return {"character": character, "drachma": drachma, "quintessence": quintessence}


@pytest.fixture
def slip(game):
    """Geo attuned Thugga, but the ref entered Sijilmasa. So Asha's move on Sijilmasa cost 2, and paid nothing."""
    game.grant("Geo", "Devotion", "Passion")
    game.grant("Asha", "Purity", "Passion")
    game.attuned(Melita="Passion")
    wrong = game.attune("Sijilmasa", "Devotion", by="Geo")
    game.attune("Lambaesis", "Passion", by="Geo")
    game.later = game.attune("Sijilmasa", "Devotion", by="Geo")
    return wrong.seq


def test_later_moves_are_judged_again_and_one_card_gives_the_difference(game, slip):
    outcome = amend(game, slip, attune("Thugga", "Devotion", by="Geo"))

    assert set(game.state.attunements) == {"Melita", "Thugga", "Lambaesis", "Sijilmasa"}
    assert (outcome.result, outcome.changed) == ("done", [slip + 1, slip + 2])
    assert outcome.settle == outcome.card["settle"] == [owed("Geo", 1, Air=4)]
    assert outcome.card["place"] == {"Thugga": "Devotion"}
    assert "read" not in outcome.card
    assert outcome.changes[1]["was"] == "success, cost 2"
    assert outcome.changes[1]["now"] == "success, cost 1, paid 4 Water"


def test_kept_verdicts_move_only_the_sticker_and_the_cost(game):
    game.attuned(Melita="Passion", Thugga="Devotion")
    wrong = game.attune("Sijilmasa", "Devotion")
    game.attune("Kor", "Devotion")

    outcome = amend(game, wrong.seq, attune("Melita", "Euphoria"), keep_verdicts=True)

    assert (outcome.changed, outcome.streak, outcome.settle) == ([], 1, [owed(None, -1)])
    assert game.state.attunements == {"Melita": "Euphoria", "Thugga": "Devotion"}


def test_the_card_says_when_the_right_city_cannot_hold_its_concept(game):
    wrong = game.attune("Melita", "Passion")

    outcome = amend(game, wrong.seq, attune("Jol", "Passion"), keep_verdicts=True)

    assert (outcome.card["peel"], outcome.card["reminders"]) == (
        ["Melita"],
        ["Jol cannot hold Passion, so it is bare."],
    )


def test_kept_verdicts_stay_kept_when_an_earlier_command_is_amended(game):
    first = game.attune("Delos", "Devotion")
    game.attuned(Melita="Passion")
    wrong = game.attune("Thugga", "Devotion")
    game.attune("Lambaesis", "Passion")
    amend(game, wrong.seq, attune("Giza", "Devotion"), keep_verdicts=True)
    kept = game.state.attunements

    outcome = amend(game, first.seq, None)

    assert outcome.changed == []
    assert game.state.attunements == {city: concept for city, concept in kept.items() if city != "Delos"}


def test_a_grant_is_amended_under_moves_that_keep_their_verdicts(game):
    wrong = game.do("grant", character="Geo", skills=["Passion"])
    game.do("prepay", character="Geo", drachma=3)
    game.attune("Melita", "Passion", by="Geo", prepaid=True)

    outcome = amend(game, wrong.seq, {"do": "grant", "character": "Geo", "skills": ["Purity"]}, keep_verdicts=True)

    geo = game.state.characters["Geo"]
    assert (geo.skills, geo.credit, game.state.attunements) == (("Purity",), 2, {"Melita": "Passion"})
    assert (outcome.changed, outcome.settle) == ([], [])


def test_a_command_that_would_now_be_refused_is_dropped_and_comes_back_with_its_cause(game):
    grant = game.do("grant", character="Geo", skills=["Passion"])
    move = game.attune("Melita", "Passion", by="Geo")

    voiding = amend(game, grant.seq, None)
    assert (voiding.dropped, voiding.settle, game.state.attunements) == ([move.seq], [owed("Geo", 1)], {})

    assert amend(game, voiding.seq, None).settle == [owed("Geo", -1)]
    assert game.state.attunements == {"Melita": "Passion"}


def test_a_forgotten_move_is_inserted_and_can_be_amended_through_its_amendment(game):
    game.attuned(Melita="Passion")
    failed = game.attune("Lambaesis", "Passion")

    inserted = game.do("amend", after=failed.seq - 1, reason="forgotten", **{"with": attune("Thugga", "Devotion")})
    assert (inserted.changed, inserted.streak) == ([failed.seq], 0)

    amend(game, inserted.seq, attune("Sijilmasa", "Devotion"))
    assert set(game.state.attunements) == {"Melita", "Sijilmasa", "Lambaesis"}


def test_a_note_that_is_amended_into_a_move_counts_as_one(game):
    note = game.do("note", text="Melita to Passion")

    outcome = amend(game, note.seq, attune("Melita", "Passion"))

    assert outcome.settle == [owed(None, -1)]
    assert [line.transfer for line in LedgerFollower(game.table).lines()[1]] == [Transfer(None, -1)]
    assert PlayRecorder(game.table).snapshot().totals.moves == 1


def test_an_amendment_can_be_given_another_target(game):
    one, other = game.attune("Melita", "Passion"), game.attune("Giza", "Devotion")
    mistaken = amend(game, one.seq, None)

    amend(game, mistaken.seq, {"do": "amend", "target": other.seq, "with": None})

    assert game.state.attunements == {"Melita": "Passion"}


def test_undoing_an_amendment_reverses_its_card(game, slip):
    before = game.state.attunements
    amend(game, slip, attune("Thugga", "Devotion", by="Geo"))

    card = game.do("undo").card

    assert (game.state.attunements, card["peel"], card["settle"]) == (before, ["Thugga"], [owed("Geo", -1, Air=-4)])


def test_undoing_an_amendment_says_that_the_streak_goes_back(game):
    failed = game.attune("Kor", "Passion")

    assert amend(game, failed.seq, None).card["reminders"] == ["The streak goes from 1 to 0."]
    assert "The streak goes from 0 to 1." in game.do("undo").card["reminders"]


def test_a_stale_preview_is_refused_but_play_elsewhere_is_no_hindrance(game, slip):
    right = {"target": slip, "reason": "a slip", "with": attune("Thugga", "Devotion", by="Geo")}
    previewed = game.table.snapshot.seq
    game.attune("Thugga", "Devotion", by="Geo")
    assert game.refuses("amend", since=previewed, **right) == "changed_meanwhile"

    previewed = game.table.snapshot.seq
    game.attune("Delos", "Devotion")
    assert game.do("amend", since=previewed, **right).result == "done"


def test_an_amended_casting_draws_only_for_new_elements(game):
    casting = {"do": "open_channels", "caster": "Asha", "target": "Newcomer", "same_blood": True}
    first = game.do(**casting, elements=["Air", "Fire"])
    air, fire = game.state.characters["Newcomer"].skills

    outcome = amend(game, first.seq, casting | {"elements": ["Air", "Water"], "master_builder": True})

    kept, water, *builder = game.state.characters["Newcomer"].skills
    assert (kept, game.state.board.concepts[water].element, builder) == (air, "Water", ["oscillate", "road"])
    assert outcome.card["reminders"] == [
        f"Take back the slips for {fire} from Newcomer.",
        f"Give Newcomer the slips for {water}, oscillate, road.",
    ]


def test_a_casting_from_a_wrong_roster_entry_is_given_the_right_concepts_for_no_more_blood():
    game, casting = Play(), {"do": "open_channels", "caster": "Onnas", "target": "Arkhan", "same_blood": True}
    first = game.do(**casting)

    outcome = amend(game, first.seq, casting | {"concepts": ["Devotion", "Purity"]})

    assert game.state.characters["Arkhan"].skills == ("Devotion", "Purity")
    assert outcome.summary == (
        'Amended "Onnas opened the channels of Arkhan": concepts from none to Devotion, Purity (a slip)'
    )
    assert outcome.card["reminders"] == [
        "Take back the slips for Curiosity from Arkhan.",
        "Give Arkhan the slips for Purity.",
    ]


def test_an_amended_batch_says_which_line_changed_from_what_to_what(game):
    first = attune("Melita", "Passion")
    batch = game.do("batch", moves=[first, attune("Jol", "Devotion")])

    outcome = amend(game, batch.seq, {"do": "batch", "moves": [first, attune("Giza", "Devotion")]})

    assert outcome.summary == 'Amended "Moves from paper (2)": line 2, city from Jol to Giza (a slip)'


def test_later_commands_are_judged_at_their_own_times_and_prices(game):
    first = game.attune("Delos", "Devotion")
    game.do("boost", level=1, minutes=1)
    game.attuned(Melita="Passion", Lambaesis=None)
    game.attune("Thugga", "Devotion", price=1)
    game.attune("Lambaesis", "Passion")
    game.time.advance(3600)
    game.do("house_rules", attune_cost=5)
    game.do("start_wheel")

    outcome = amend(game, first.seq, None)

    assert (outcome.changed, outcome.settle) == ([], [owed(None, 1)])


def test_a_redone_casting_keeps_its_draw_and_is_redone_once(game):
    casting = game.do("open_channels", caster="Asha", target="Newcomer", same_blood=True, elements=["Air", "Fire"])
    drawn = game.state.characters["Newcomer"]
    game.do("undo")

    assert game.do("redo", target=casting.seq).summary == casting.summary
    assert game.state.characters["Newcomer"] == drawn
    assert game.refuses("redo", target=casting.seq) == "already_redone"


def test_what_cannot_be_amended_is_refused(game):
    voided = game.attune("Melita", "Passion")
    amend(game, voided.seq, None)
    undone = game.attune("Giza", "Passion")
    undo, live = game.do("undo"), game.attune("Giza", "Devotion")

    def refusal(**fields):
        return game.refuses("amend", **{"reason": "a slip", "with": None} | fields)

    assert [refusal(target=each.seq) for each in (voided, undone)] == ["not_in_force"] * 2
    assert (refusal(target=undo.seq), refusal(target=99), refusal(target=0)) == (
        "bad_amendment",
        *["no_such_entry"] * 2,
    )
    assert (refusal(), refusal(after=1), refusal(target=live.seq, reason=" ")) == (
        "bad_command",
        "bad_amendment",
        "no_reason",
    )
    assert refusal(target=live.seq, **{"with": attune("Nowhere", "Passion")}) == "unknown_city"


def test_an_undone_move_stays_out_of_the_totals_when_another_is_inserted_before_its_undo(game):
    undone = game.attune("Melita", "Passion").seq
    game.do("undo")

    game.do("amend", after=undone, reason="forgotten", **{"with": attune("Giza", "Devotion")})

    assert [line.text for line in LedgerFollower(game.table).lines()[1]] == ["Giza to Devotion"]
    assert PlayRecorder(game.table).snapshot().totals.moves == 1


def test_a_move_that_is_voided_with_its_verdict_kept_is_not_exported_as_a_change(game):
    amend(game, game.attune("Melita", "Passion").seq, None, keep_verdicts=True)

    record = exports.record(PlayRecorder(game.table).snapshot())

    assert (record.moves, [change.kind for change in record.changes]) == ([], ["amend"])


@pytest.mark.parametrize(
    "right",
    [
        attune("Giza", "Passion", by="george"),
        {"do": "batch", "moves": [attune("Giza", "Passion", by="George")]},
        {"do": "correct", "cities": {"Giza": "Passion"}, "cooldowns": {"George": 5}},
        {"do": "grant", "character": "George", "skills": ["Purity"]},
        {"do": "open_channels", "caster": "Asha", "target": "George", "same_blood": True, "elements": ["Air"]},
    ],
    ids=lambda command: command["do"],
)
def test_a_character_who_has_since_been_renamed_is_amended_under_their_present_name(game, right):
    game.grant("Goe", "Passion")
    wrong = game.attune("Melita", "Passion", by="Goe").seq
    game.do("rename", character="Goe", to="Geo")
    game.do("rename", character="Geo", to="George")

    outcome = amend(game, wrong, right)

    assert (outcome.result, outcome.changed, list(game.state.characters)) == ("done", [], ["George"])
