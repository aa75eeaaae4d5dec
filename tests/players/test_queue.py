"""The queue, and the timers that keep it moving."""

import pytest


def offers(tent, seat):
    return [option["id"] for option in tent.served.get(f"/api/seats/{seat}").json["options"]]


def test_a_freed_seat_is_held_for_the_first_in_the_queue(tent):
    tent.fill("Cy", "Dov")
    assert [tent.player(name).page["place"] for name in ("Cy", "Dov", "Eli")] == [1, 2, None]

    tent.player("Ada").post("/api/seats/1/leave")

    assert [tent.player(name).sit(1).status for name in ("Eli", "Dov", "Cy")] == [409, 409, 200]
    assert (tent.seated, tent.queue) == ({1: "Cy", 2: "Bel"}, ["Dov"])


def test_two_free_seats_call_two_players_and_either_may_come_first(tent):
    tent.fill("Cy", "Dov", "Eli")
    for seat in (1, 2):
        tent.command("seat", seat=seat, character=None)

    assert [each["called"] for each in tent.served.get("/api/queue").json["front"]] == [True, True, False]
    assert [tent.player(name).sit(seat).status for name, seat in (("Dov", 1), ("Eli", 2), ("Cy", 2))] == [200, 409, 200]


def test_a_number_dialled_at_a_held_seat_joins_the_queue(tent):
    tent.fill("Cy")
    tent.command("seat", seat=1, character=None)

    reply = tent.tablet(1).dial(1, tent.served.pass_of("Eli")["number"])

    assert (reply.json["error"], tent.queue) == ("This seat is held. You are number 2 in the queue.", ["Cy", "Eli"])


def test_one_who_does_not_come_is_passed_over_and_the_next_gets_their_full_time(tent):
    tent.fill("Cy", "Dov")
    tent.command("seat", seat=1, character=None)

    tent.wait(1.9)
    assert tent.queue == ["Cy", "Dov"]
    tent.wait(0.2)
    assert (tent.queue, tent.player("Cy").page["lost"]) == (["Dov"], "passed_over")
    tent.wait(1.9)
    assert tent.player("Dov").sit(1).status == 200


def test_an_idle_seat_is_freed_and_a_press_or_a_move_keeps_one(tent):
    tent.fill()
    tent.wait(4)
    tent.player("Bel").press(2, "Devotion")
    tent.wait(4)
    assert (tent.seated, tent.player("Ada").page["lost"]) == ({2: "Bel"}, "idle")

    tent.command("attune", city="Rome", concept="Devotion", by="Bel")
    tent.wait(4)
    assert tent.seated == {2: "Bel"}
    tent.wait(1)
    assert tent.seated == {}


def test_a_player_who_waits_for_the_ref_has_twice_as_long(tent):
    tent.fill()
    tent.player("Ada").press(1, "Devotion", "declare")

    tent.wait(9)
    assert tent.seated == {1: "Ada"}
    tent.wait(1)
    assert (tent.seated, tent.served.state.stakes) == ({}, {})


def test_a_seat_that_a_ref_filled_is_freed_only_for_someone_who_waits(tent):
    for seat, name in ((1, "Ada"), (2, "Bel")):
        tent.command("seat", seat=seat, character=name)
        tent.wait(60)
    assert tent.seated == {1: "Ada", 2: "Bel"}

    tent.command("queue", character="Cy")
    tent.wait(0)

    assert tent.seated == {2: "Bel"}


def test_a_pause_or_a_restart_costs_nobody_their_place(tent):
    tent.fill("Cy")
    tent.command("seat", seat=1, character=None)
    tent.wait(1.5)

    tent.command("pause", paused=True)
    tent.wait(30)
    tent.command("pause", paused=False)
    tent.wait(1.5)
    tent.served.stop()
    tent.time.advance(3600)
    tent.served.start()
    tent.wait(1.5)

    assert (tent.seated, tent.queue) == ({2: "Bel"}, ["Cy"])


def test_a_limit_of_0_is_no_limit(tent):
    tent.command("house_rules", idle_minutes=0, call_minutes=0)
    tent.fill("Cy")
    tent.command("seat", seat=1, character=None)

    tent.wait(600)

    assert (tent.seated, tent.queue) == ({2: "Bel"}, ["Cy"])


def test_a_ref_adds_moves_skips_and_seats_anyone(tent):
    tent.fill("Cy", "Dov")

    tent.command("queue", character="Eli", place=1)
    tent.command("queue", character="Cy", place=3)
    assert tent.queue == ["Eli", "Dov", "Cy"]
    tent.command("leave_queue", character="Eli", passed_over=True)
    tent.command("seat", seat=1, character="Cy")

    assert (tent.seated, tent.queue) == ({1: "Cy", 2: "Bel"}, ["Dov"])


def test_a_paused_seat_says_so_and_stakes_nothing(tent):
    tent.fill()

    tent.command("pause", paused=True)

    assert tent.player("Ada").get("/api/seats/1").json["lines"][0] == "Play is paused."
    assert offers(tent, 1) == ["leave"]


@pytest.mark.parametrize(
    ("rule", "offered"), [("when_idle", [True, False]), ("always", [True, True]), ("never", [False, False])]
)
def test_an_empty_seat_offers_a_story_game_as_the_house_rule_says(tent, rule, offered):
    tent.command("house_rules", story_games=rule)
    with_nobody_seated = "game:atlantis" in offers(tent, 2)
    tent.player("Ada").sit(1)

    assert [with_nobody_seated, "game:atlantis" in offers(tent, 2)] == offered


def test_a_story_game_that_was_being_chosen_closes_when_a_character_sits(tent):
    tent.tablet(2).press(2, "game:atlantis")
    tent.player("Ada").sit(1)

    assert tent.tablet(2).press(2, "sit").json["code"] == "no_such_option"


def test_a_pass_cannot_take_a_seat_from_a_story_game_that_a_ref_started(tent):
    tent.command("house_rules", story_games="never")

    assert tent.command("start", game="atlantis", seats=[2, 3, 4])["result"] == "done"

    assert (tent.player("Ada").sit(2).json["code"], tent.player("Ada").sit(1).status) == ("seat_closed", 200)
