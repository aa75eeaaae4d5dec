"""The forecast's figures and exploits, each checked against a real table."""

import json
import os
import subprocess
from itertools import cycle
from random import Random

import pytest
from msgspec.structs import replace

from pi_app.base.errors import Problem
from pi_app.boards.folder import read_board
from pi_app.forecast.exploits import amount
from pi_app.forecast.players import Insight, cast_players
from pi_app.forecast.report import forecasts
from pi_app.forecast.runs import Range, Scenario
from pi_app.games.attunement.board import RosterEntry
from pi_app.games.attunement.house_rules import HouseRules, Ladder
from pi_app.games.attunement.state import State
from tests.support.processes import WONDERTABLE
from tests.support.tables import command, table_in_memory

SHORT = Scenario(players=12, moves=80, runs=3)


@pytest.fixture(scope="module")
def board(small_board):
    return read_board(small_board).board


def run_command(*flags, hash_seed="0"):
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    command = [*WONDERTABLE, "forecast", *map(str, flags)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout


def test_the_best_chain_on_the_shipped_map_pays_as_forecast_at_a_real_table():
    forecast, table = json.loads(run_command("--moves", 50, "--runs", 2, "--json")), table_in_memory()
    chain = forecast["best_chain"]

    laid = [
        command(table, "attune", city=city, concept=concept)
        for city, concept in zip(chain["cities"], cycle(chain["concepts"]))
    ]
    oscillated = command(table, "oscillate", cities=chain["cities"])

    assert {outcome["result"] for outcome in laid} == {"success"}
    assert len(laid) >= 77
    assert (oscillated["cost"], oscillated["payouts"][0]["amount"]) == (chain["cost"], chain["reward"])
    assert list(forecast["quintessence"]) == ["Air", "Earth", "Fire", "Water"]
    assert [exploit["rule"] for exploit in forecast["exploits"]] == [
        "oscillation_reward_cap",
        "payout_multipliers",
        "stranded_cities_fall",
    ]


def test_a_seed_gives_one_forecast_in_any_process(small_board):
    flags = "--board", small_board, "--players", 12, "--moves", 80, "--runs", 3

    words = run_command(*flags, "--seed", 1, hash_seed="1")

    assert words == run_command(*flags, "--seed", 1, hash_seed="2")
    assert all(part in words for part in ("Earth to stock", "The rule is oscillation_reward_cap", "It assumes"))


def test_each_rule_that_is_named_closes_its_exploit(board):
    [found] = forecasts(board, [HouseRules()], SHORT)
    closed = [replace(HouseRules(), **{exploit.rule: exploit.value}) for exploit in found.exploits]

    assert len(closed) >= 2
    for exploit, forecast in zip(found.exploits, forecasts(board, closed, SHORT), strict=True):
        assert exploit.title not in [each.title for each in forecast.exploits]


def test_the_figures_follow_the_rules(board):
    flat = HouseRules(attune_cost=3, reattune_cost=3, ladder=Ladder(call_gameops=None))
    doubled = replace(flat, payout_multipliers=(4, 2, 2), ladder=Ladder(call_gameops=1))
    nobody_oscillates = replace(board, roster={"Geo": RosterEntry(), "Absent": RosterEntry(master_builder=True)})
    scenario = replace(SHORT, players=12, crowd="new", runs=1)

    plain, generous = forecasts(nobody_oscillates, [flat, doubled], scenario)

    assert plain.drachma.median == 3 * scenario.moves
    assert plain.quintessence["Earth"].median > 0
    assert generous.quintessence["Earth"].median == 2 * plain.quintessence["Earth"].median
    assert (plain.gameops_calls.median, generous.gameops_calls.median) == (0, generous.failures.median)


def test_players_who_know_the_rules_fail_less_than_those_who_guess(board):
    [new], [practised] = (
        forecasts(board, [HouseRules()], replace(SHORT, moves=30, crowd=crowd)) for crowd in ("new", "practised")
    )

    assert practised.failures.high < new.failures.low
    assert practised.most_attuned.median > new.most_attuned.median


def test_players_have_what_the_roster_gives_them(board):
    roster = {"Geo": RosterEntry(concepts=("Purity",)), "Nefru": RosterEntry(elements=("Fire",), master_builder=True)}
    booked = replace(board, roster=roster)

    _, players = cast_players(State(booked, booked), 2, {Insight.EXPERT: 1}, Random(0))

    geo, nefru = sorted(players)
    assert (geo.concepts, geo.oscillates) == (("Purity",), False)
    assert ([board.concepts[each].element for each in nefru.concepts], nefru.oscillates) == (["Fire"], True)


def test_a_board_with_no_wonder_is_all_failures(board):
    [forecast] = forecasts(replace(board, wonders={}, links=()), [HouseRules()], SHORT)

    assert (forecast.failures.low, forecast.best_chain, forecast.exploits) == (SHORT.moves, None, [])


def test_a_board_with_no_concept_to_draw_is_refused(board):
    hidden = {name: replace(concept, available=False) for name, concept in board.concepts.items()}

    with pytest.raises(Problem, match="Nobody could be given a concept"):
        forecasts(replace(board, concepts=hidden, roster={}), [HouseRules()], SHORT)


def test_a_range_holds_nine_runs_in_ten():
    assert Range.of(range(1, 101)) == Range(6, 51, 95)
    assert Range.of([7]) == Range(7, 7, 7)


def test_a_huge_reward_is_written_as_a_power():
    assert [amount(1250), amount(2_111_485_077_978_050)] == ["1,250", "2.1 × 10¹⁵"]
