import json

import pytest

from pi_app.games.attunement.events import CARDS_KEPT_OPEN
from pi_app.games.interface import Actor, Role

ASHA = Actor(Role.REF, name="Asha")
ROUTE = {"do": "route", "change": "create", "from": "Kor", "to": "Delos"}


def by_asha(game, command):
    return game.table.answer(json.dumps(command), ASHA)


def test_the_second_ref_to_enter_a_move_is_told_who_was_first_and_can_insist(game):
    move = {"do": "attune", "city": "Melita", "concept": "Passion"}
    first = by_asha(game, move | {"since": 0})

    second = game.table.judge(json.dumps(move | {"city": "melita", "since": 0}), Actor(Role.REF))

    assert (second.status, second.refusal.code) == (409, "just_entered")
    assert second.refusal.error == 'Asha just entered "Melita to Passion".'
    assert game.attune("Giza", "Devotion", since=0).result == "success"
    assert game.do(**move, since=first["seq"]).cost == 2


def test_a_move_that_was_undone_is_in_nobodys_way(game):
    game.attune("Melita", "Passion")
    game.do("undo")

    assert game.attune("Melita", "Passion", since=0).result == "success"


def test_a_move_from_paper_or_from_an_amendment_counts_as_entered(game):
    game.do("batch", moves=[{"do": "attune", "city": "Melita", "concept": "Passion"}])
    game.do("amend", after=0, reason="forgotten", **{"with": {"do": "attune", "city": "Delos", "concept": "Devotion"}})

    assert game.refuses("attune", city="Melita", concept="Passion", since=0) == "just_entered"
    assert game.refuses("attune", city="Delos", concept="Devotion", since=1) == "just_entered"


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        (ROUTE, ROUTE | {"change": "destroy"}, ROUTE | {"kind": "sea"}),
        *(
            ({"do": do, **one}, {"do": do, **one}, {"do": do, **one, **difference})
            for do, one, difference in [
                ("allow", {"magisterium": "Egypt", "concepts": []}, {"magisterium": "Greece"}),
                ("annex", {"city": "Kor", "magisterium": "Egypt"}, {"city": "Jol"}),
                ("wonder", {"wonder": "Shrine", "status": "inactive"}, {"wonder": "Arena"}),
                ("seat", {"seat": 1, "character": None}, {"seat": 2}),
                ("boost", {"level": 1, "city": "Kor"}, {"city": None}),
                ("house_rules", {"ladder": {"bead_pull": 9}}, {"ladder": {"tent_effect": 1}}),
                ("correct", {"cities": {"Delos": "Devotion"}}, {"cities": {"Melita": "Passion"}}),
            ]
        ),
    ],
)
def test_a_change_is_refused_if_its_subject_changed_meanwhile(game, first, same, other):
    by_asha(game, first)

    assert game.refuses(**same, since=0) == "changed_meanwhile"
    assert game.do(**other, since=0).result == "done"


def test_a_road_is_not_given_back_by_a_ref_who_meant_to_mark_it_as_used(game):
    since = game.do("grant", character="Geo", skills=["road"]).seq
    by_asha(game, ROUTE | {"do": "road", "by": "Geo"})

    assert game.refuses("correct", built_road={"geo": False}, since=since) == "changed_meanwhile"
    assert game.do("correct", cooldowns={"Geo": 5}, since=since).result == "done"
    assert game.refuses("correct", cooldowns={"Geo": 9}, since=since) == "changed_meanwhile"


def test_credit_is_not_taken_twice(game):
    game.grant("Geo")
    game.do("prepay", character="Geo", drachma=5, since=1)

    assert game.refuses("prepay", character="geo", drachma=5, since=1) == "just_entered"


def test_a_card_is_its_refs_until_another_takes_it_over(game):
    seq = game.attune("Melita", "Passion").seq
    by_asha(game, {"do": "take_card", "card": seq})
    own = by_asha(game, {"do": "attune", "city": "Giza", "concept": "Devotion"})

    assert [card.ref for card in game.state.cards] == [own["card"]["ref"]] * 2 == ["Asha"] * 2


def test_a_card_that_owes_something_never_falls_off(game):
    game.attuned(Melita="Passion", Thugga="Devotion")
    owing = game.attune("Lambaesis", "Passion")

    for _ in range(CARDS_KEPT_OPEN + 5):
        game.attune("Kor", "Passion")

    assert (game.state.cards[0].seq, len(game.state.cards)) == (owing.seq, CARDS_KEPT_OPEN + 1)


def test_a_note_shows_at_the_next_move_until_it_is_removed(game):
    note = by_asha(game, {"do": "note", "city": "melita", "text": "The sticker is loose"})

    assert game.attune("Melita", "Passion").card["reminders"] == ["Asha on Melita: The sticker is loose"]
    game.do("remove_note", note=note["seq"])
    assert game.state.notes == ()


def test_a_pause_stops_stakes_but_not_refs_and_undo_passes_over_it(game):
    game.grant("Geo", "Passion")
    game.do("seat", seat=1, character="Geo")
    game.attune("Kor", "Passion")
    game.do("pause", paused=True)

    assert game.refuses("stake", seat=1, concept="Passion") == "paused"
    assert game.attune("Kor", "Passion").streak == 2
    assert [game.do("undo").streak for _ in range(2)] == [1, 0]
    assert game.state.paused


def test_a_road_is_the_same_move_only_if_it_makes_the_same_change(game):
    built, destroyed = ROUTE | {"do": "road"}, ROUTE | {"do": "road", "change": "destroy"}
    game.do(**built)

    assert game.refuses(**built, since=0) == "just_entered"
    assert game.refuses(**destroyed, since=0) == "changed_meanwhile"
    assert game.refuses("batch", moves=[destroyed], since=0) == "changed_meanwhile"


def test_voiding_a_command_changes_what_it_had_set(game):
    boosted = game.do("boost", level=2).seq
    game.do("amend", target=boosted, reason="never happened", **{"with": None})

    assert game.refuses("boost", level=3, since=boosted) == "changed_meanwhile"


def test_an_adjustment_is_the_same_however_its_element_is_typed(game):
    game.do("adjust", character=None, element="Fire", amount=3, reason="short")

    assert game.refuses("adjust", character=None, element="fire", amount=3, reason="short", since=0) == "just_entered"
