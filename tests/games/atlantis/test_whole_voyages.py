"""Whole voyages through seat menus, and what must hold at every moment of them."""

import re
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pi_app.games.atlantis.commands import ApplyTrait, BuyTrait, RewriteTrait, Tap
from pi_app.games.atlantis.game import GAME
from pi_app.games.interface import SEATS, Actor, Occasion, Refusal, Role
from pi_app.simulator.bots.atlantis import choose
from tests.games.atlantis.voyages import check_invariants, sailed
from tests.games.story.tent import SCRIPTS, Tent

PRESSES = 200
TYPING_ONLY = ("table:words", "table:names")


def started(players):
    tent = Tent(GAME)
    tent.do("start", seats=list(range(1, players + 1)))
    return tent


def meddle(tent, rng):
    """Any seat presses anything, `meta` included, and follows it until it comes to a command."""
    seat, seq = rng.choice(SEATS), tent.table.snapshot.seq
    for _ in range(3):
        options = [each for each in tent.ids(seat) if each not in TYPING_ONLY]
        if tent.table.snapshot.seq == seq:
            tent.press(seat, rng.choice(options))
    while {"back", "leave-menu"} & set(ids := tent.ids(seat)):
        tent.press(seat, ids[-1])
    if tent.shelf.tale is None and tent.do("resume")["result"] == "refused":
        tent.do("start", seats=[1, 2])


@pytest.mark.parametrize("players", range(2, 9))
@settings(max_examples=3, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(seed=st.integers(0, 2**32), player=st.sampled_from([choose, SCRIPTS["random"]]))
def test_points_are_conserved_and_someone_can_always_move(players, seed, player):
    tent, rng = started(players), Random(seed)
    for _ in range(PRESSES):
        if rng.random() < 0.15:
            meddle(tent, rng)
        tale = tent.shelf.tale
        if GAME.over(tale.play):
            break
        up = GAME.up(tale.play)
        assert up
        assert set(up) <= set(tale.present) == set(tale.play.crew)
        shown = tent.shown(up[0])
        assert shown.lamp
        tent.press(up[0], player(shown, rng))
        check_invariants(tent.shelf.tale)

    live = tent.shelf
    tent.restart()
    assert tent.shelf == live


def offered(view, path=()):
    screen = GAME.screen(view, path)
    assert len({option.id for option in screen.options}) == len(screen.options)
    for option in screen.options:
        if option.command:
            yield option
        elif option.id not in ("back", *TYPING_ONLY):
            yield from offered(view, option.goto)


def test_every_choice_on_offer_is_legal_and_scores_and_costs_what_it_says():
    tent, rng, tried = started(3), Random(3), set()
    while not GAME.over((shelf := tent.shelf).tale.play):
        before, seat = shelf.tale.play, GAME.up(shelf.tale.play)[0]
        options = list(offered(GAME.player_view(shelf, seat, 0))) if rng.random() < 0.25 else []
        for option in rng.sample(options, min(len(options), 25)):
            decision = GAME.decide(shelf, option.command, Occasion(Actor(Role.SEAT, seat), 0, 0, rng))
            tried.add(type(option.command))
            if isinstance(option.command, ApplyTrait | BuyTrait | RewriteTrait | Tap):
                after = GAME.fold(shelf, decision.events).tale.play
                group = next(each for each in (after.verdict or after).groups if seat in each.scores)
                score, cost = re.search(r"scores (\d+), (?:costs (\d+)|free)$", option.label).groups("0")
                assert group.scores[seat] - before.conflict.score(seat) == int(score)
                assert before.unspent(seat) - after.unspent(seat) == int(cost)
        tent.press(seat, choose(tent.shown(seat), rng))

    assert {ApplyTrait, BuyTrait, RewriteTrait, Tap} <= tried


@pytest.mark.parametrize("players", [2, 4, 8])
def test_bots_reach_atlantis_by_the_rules(players):
    tent, _ = sailed(players, choose, Random(players))

    voyage = tent.shelf.tale.play
    assert (voyage.unlocks, bool(voyage.arrived), bool(voyage.verdict.leavers)) == (4, True, True)
    check_invariants(tent.shelf.tale)


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_script_that_picks_any_option_reaches_the_end(script):
    tent, _ = sailed(3, SCRIPTS[script], Random(0))

    assert all(tent.shown(seat).over for seat in (1, 2, 3))


def test_one_box_passed_round_sails_the_whole_voyage():
    tent = started(3)
    tent.press(2, "table", "table:box")

    tent.play_out([2], SCRIPTS["first"], Random(0))

    assert tent.shelf.tale.play.arrived == (1, 2, 3)


def test_the_box_that_is_passed_round_can_yield_for_anyone():
    tent = started(2)
    tent.press(1, "table", "table:box", "arrange", "label", "arrange", "label", "page", "conflict", "declare")

    tent.press(1, "yield", "yield:2")

    assert tent.shelf.tale.play.conflict.yielded == (2,)


def test_a_bot_leaves_starting_to_people_and_agrees_to_an_undo():
    tent, rng = Tent(GAME), Random(0)
    tent.press(1, "game:atlantis", "sit", "add:2")
    assert choose(tent.shown(2), rng) is None
    tent.press(1, "begin", "arrange", "table", "table:undo")
    assert choose(tent.shown(2), rng) == "table:agree"


def test_a_stale_or_out_of_turn_press_changes_nothing():
    tent = started(2)
    tent.press(1, "arrange", "label")
    tent.press(2, "arrange", "label")
    box, seen = tent.seats.port(1, "box"), tent.shown(1)
    tent.press(2, "table", "table:skip:1")
    before = tent.table.snapshot

    with pytest.raises(Refusal, match="The screen changed"):
        box.press(seen.revision, "page")
    with pytest.raises(Refusal, match="not one of the choices"):
        tent.press(1, "page")

    assert tent.do("play_page", seat=1)["error"] == "It is not Player 1's turn. Player 2 must go."
    assert tent.table.snapshot is before


def test_a_sheet_is_filled_in_undisturbed_while_others_fill_theirs():
    tent = started(3)
    seen = tent.shown(3)

    tent.press(1, "arrange", text="Ana")
    tent.press(1, "label")

    assert tent.shown(3) == seen
