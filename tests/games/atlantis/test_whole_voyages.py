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
from tests.games.atlantis.voyages import check_invariants, play_voyage
from tests.games.story.story_table import SCRIPTS, StoryTable

PRESSES = 200


def started(players):
    story = StoryTable(GAME)
    story.do("start", seats=list(range(1, players + 1)))
    return story


def meddle(story, rng):
    """Any seat presses anything, `meta` included, and follows it until it comes to a command."""
    seat, seq = rng.choice(SEATS), story.table.snapshot.seq
    for _ in range(3):
        options = [each.id for each in story.shown(seat).options if not each.needs_text]
        if story.table.snapshot.seq == seq:
            story.press(seat, rng.choice(options))
    while {"back", "leave-menu"} & set(ids := story.ids(seat)):
        story.press(seat, ids[-1])
    if story.state.tale is None and story.do("resume")["result"] == "refused":
        story.do("start", seats=[1, 2])


@pytest.mark.parametrize("players", range(2, 9))
@settings(max_examples=3, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(seed=st.integers(0, 2**32), player=st.sampled_from([choose, SCRIPTS["random"]]))
def test_points_are_conserved_and_someone_can_always_move(players, seed, player):
    story, rng = started(players), Random(seed)
    for _ in range(PRESSES):
        if rng.random() < 0.15:
            meddle(story, rng)
        tale = story.state.tale
        if GAME.over(tale.play):
            break
        up = GAME.up(tale.play)
        assert up
        assert set(up) <= set(tale.present) == set(tale.play.crew)
        shown = story.shown(up[0])
        assert shown.lamp
        story.press(up[0], player(shown, rng))
        check_invariants(story.state.tale)

    live = story.state
    story.restart()
    assert story.state == live


def offered(view, path=()):
    screen = GAME.screen(view, path)
    assert len({option.id for option in screen.options}) == len(screen.options)
    for option in (each for each in screen.options if not each.needs_text):
        if option.command:
            yield option
        elif option.id != "back":
            yield from offered(view, option.goto)


def test_every_choice_on_offer_is_legal_and_scores_and_costs_what_it_says():
    story, rng, tried = started(3), Random(3), set()
    while not GAME.over((state := story.state).tale.play):
        before, seat = state.tale.play, GAME.up(state.tale.play)[0]
        options = list(offered(GAME.player_view(state, seat, 0))) if rng.random() < 0.25 else []
        for option in rng.sample(options, min(len(options), 25)):
            decision = GAME.decide(state, option.command, Occasion(Actor(Role.SEAT, seat), 0, 0, rng))
            tried.add(type(option.command))
            if isinstance(option.command, ApplyTrait | BuyTrait | RewriteTrait | Tap):
                after = GAME.fold(state, decision.events).tale.play
                group = next(each for each in (after.verdict or after).groups if seat in each.scores)
                score, cost = re.search(r"scores (\d+), (?:costs (\d+)|free)$", option.label).groups("0")
                assert group.scores[seat] - before.conflict.score(seat) == int(score)
                assert before.unspent(seat) - after.unspent(seat) == int(cost)
        story.press(seat, choose(story.shown(seat), rng))

    assert {ApplyTrait, BuyTrait, RewriteTrait, Tap} <= tried


@pytest.mark.parametrize("players", [2, 4, 8])
def test_bots_reach_atlantis_by_the_rules(players):
    story, _ = play_voyage(players, choose, Random(players))

    voyage = story.state.tale.play
    assert (voyage.unlocks, bool(voyage.arrived), bool(voyage.verdict.leavers)) == (4, True, True)
    check_invariants(story.state.tale)


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_script_that_picks_any_option_reaches_the_end(script):
    story, _ = play_voyage(3, SCRIPTS[script], Random(0))

    assert all(story.shown(seat).over for seat in (1, 2, 3))


def test_one_box_passed_round_sails_the_whole_voyage():
    story = started(3)
    story.press(2, "table", "table:box")

    story.play_out([2], SCRIPTS["first"], Random(0))

    assert story.state.tale.play.arrived == (1, 2, 3)


def test_the_box_that_is_passed_round_can_yield_for_anyone():
    story = started(2)
    story.press(1, "table", "table:box", "arrange", "label", "arrange", "label", "page", "conflict", "declare")

    story.press(1, "yield", "yield:2")

    assert story.state.tale.play.conflict.yielded == (2,)


def test_a_bot_leaves_starting_to_people_and_agrees_to_an_undo():
    story, rng = StoryTable(GAME), Random(0)
    story.press(1, "game:atlantis", "sit", "add:2")
    assert choose(story.shown(2), rng) is None
    story.press(1, "begin", "arrange", "table", "table:undo")
    assert choose(story.shown(2), rng) == "table:agree"


def test_a_stale_or_out_of_turn_press_changes_nothing():
    story = started(2)
    story.press(1, "arrange", "label")
    story.press(2, "arrange", "label")
    box, seen = story.seats.port(1, "box"), story.shown(1)
    story.press(2, "table", "table:skip:1")
    before = story.table.snapshot

    with pytest.raises(Refusal, match="The screen changed"):
        box.press(seen.revision, "page")
    with pytest.raises(Refusal, match="not one of the choices"):
        story.press(1, "page")

    assert story.do("play_page", seat=1)["error"] == "It is not Player 1's turn. Player 2 must go."
    assert story.table.snapshot is before


def test_a_sheet_is_filled_in_undisturbed_while_others_fill_theirs():
    story = started(3)
    seen = story.shown(3)

    story.press(1, "arrange", text="Ana")
    story.press(1, "label")

    assert story.shown(3) == seen
