"""Making a whole forecast, and putting it into words."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pi_app.forecast.chains import Chain, longest_chain
from pi_app.forecast.exploits import BestChain, Exploit, amount, best_chain, exploits
from pi_app.forecast.runs import Range, Run, Scenario, assumptions, play_run, sampled_moves
from pi_app.games.attunement.board import ELEMENTS, Board
from pi_app.games.attunement.house_rules import HouseRules
from pi_app.games.attunement.state import State


class MapSample(Struct, frozen=True):
    """How many cities are attuned after a number of moves."""

    moves: int
    attuned: Range


class Forecast(Struct, frozen=True):
    """docs/reference/forecast.md describes each field."""

    board: str
    cities: int
    scenario: Scenario
    rules: HouseRules
    quintessence: dict[str, Range]
    drachma: Range
    failures: Range
    gameops_calls: Range
    most_attuned: Range
    attuned: list[MapSample]
    best_chain: BestChain | None
    exploits: list[Exploit]
    assumptions: list[str]


def forecasts(
    board: Board, rule_sets: Sequence[HouseRules], scenario: Scenario, on_run: Callable[[], object] = lambda: None
) -> list[Forecast]:
    """A forecast for each set of rules. `on_run` is called after each run of each. Raises `Problem`."""
    longest, made = longest_chain(board), []
    for rules in rule_sets:
        bare, runs = State(board, board, rules), []
        for number in range(scenario.runs):
            runs.append(play_run(bare, scenario, number))
            on_run()
        made.append(_summary(bare, scenario, runs, longest))
    return made


def _summary(bare: State, scenario: Scenario, runs: Sequence[Run], longest: Chain | None) -> Forecast:
    return Forecast(
        board=bare.board.name,
        cities=len(bare.board.cities),
        scenario=replace(scenario, players=scenario.players_on(bare)),
        rules=bare.house_rules,
        quintessence={element: Range.of(run.quintessence[element] for run in runs) for element in ELEMENTS},
        drachma=Range.of(run.drachma for run in runs),
        failures=Range.of(run.failures for run in runs),
        gameops_calls=Range.of(run.calls for run in runs),
        most_attuned=Range.of(run.most_attuned for run in runs),
        attuned=[
            MapSample(moves, Range.of(run.attuned[sample] for run in runs))
            for sample, moves in enumerate(sampled_moves(scenario.moves))
        ],
        best_chain=best_chain(bare, longest),
        exploits=exploits(bare, longest),
        assumptions=assumptions(bare, scenario),
    )


def in_words(forecast: Forecast) -> Iterator[str]:
    """The lines of a forecast, for a terminal."""
    figures = {f"{element} to stock": each for element, each in forecast.quintessence.items()} | {
        "Drachma taken": forecast.drachma,
        "Failures": forecast.failures,
        "Calls to GameOps": forecast.gameops_calls,
        "Cities attuned at most": forecast.most_attuned,
        "Cities attuned at the end": forecast.attuned[-1].attuned,
    }
    yield f"{forecast.board}, with {forecast.cities} cities"
    yield ""
    yield f"{'':26}{'low':>12}{'median':>12}{'high':>12}"
    for label, each in figures.items():
        yield f"{label:26}" + "".join(f"{amount(number):>12}" for number in (each.low, each.median, each.high))
    yield ""
    yield "Exploits" if forecast.exploits else "No exploit was found."
    for exploit in forecast.exploits:
        yield f"- {exploit.title}. {exploit.method} {exploit.remedy} The rule is {exploit.rule}."
    yield ""
    yield "It assumes"
    yield from (f"- {assumption}" for assumption in forecast.assumptions)
