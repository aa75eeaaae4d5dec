"""Playing simulated events, and summing many of them up as ranges."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Literal

from msgspec import Meta, Struct

from pi_app.forecast import players
from pi_app.forecast.players import Crowd, Insight, Player, cast_players
from pi_app.forecast.sandbox import Sandbox
from pi_app.games.attunement.cards import NoticeKind
from pi_app.games.attunement.commands import Attune, Oscillate
from pi_app.games.attunement.state import State
from pi_app.games.interface import Result

MOST_PLAYERS, MOST_MOVES, MOST_RUNS = 1000, 20_000, 1000
PLAYERS_WITH_NO_ROSTER = 50
SECONDS_A_MOVE = 60
# The turn passes over this many players who see no good move, and the next one guesses.
MOST_PASSES = 5
# How full the map is gets measured this many times in a run.
SAMPLES = 20
# A range leaves out this share of the runs at each end.
TAIL = 0.05

CrowdName = Literal["new", "mixed", "practised"]
CROWDS: dict[CrowdName, dict[Insight, int]] = {
    "new": {Insight.GUESSER: 70, Insight.LEARNER: 25, Insight.EXPERT: 5},
    "mixed": {Insight.GUESSER: 30, Insight.LEARNER: 45, Insight.EXPERT: 25},
    "practised": {Insight.GUESSER: 5, Insight.LEARNER: 25, Insight.EXPERT: 70},
}
"""Each crowd's percentage of each kind of player."""


class Scenario(Struct, frozen=True, forbid_unknown_fields=True):
    """What to simulate. With no number of `players`, everyone on the roster plays."""

    players: Annotated[int, Meta(ge=1, le=MOST_PLAYERS)] | None = None
    moves: Annotated[int, Meta(ge=1, le=MOST_MOVES)] = 1000
    runs: Annotated[int, Meta(ge=1, le=MOST_RUNS)] = 50
    seed: int = 0
    crowd: CrowdName = "mixed"

    def players_on(self, state: State) -> int:
        return self.players or min(len(state.board.roster), MOST_PLAYERS) or PLAYERS_WITH_NO_ROSTER


class Range(Struct, frozen=True):
    """The middle run, and the bounds of nine runs in ten."""

    low: int
    median: int
    high: int

    @classmethod
    def of(cls, values: Iterable[int]) -> Range:
        ranked = sorted(values)
        left_out = int(TAIL * len(ranked))
        return cls(ranked[left_out], ranked[len(ranked) // 2], ranked[-1 - left_out])


@dataclass
class Run:
    """One simulated event's totals. `attuned` is the count of attuned cities after each of `sampled_moves`."""

    quintessence: Counter[str] = field(default_factory=Counter)
    drachma: int = 0
    failures: int = 0
    calls: int = 0
    most_attuned: int = 0
    attuned: list[int] = field(default_factory=list)


def sampled_moves(moves: int) -> list[int]:
    return sorted({max(1, moves * sample // SAMPLES) for sample in range(1, SAMPLES + 1)})


def play_run(bare: State, scenario: Scenario, number: int) -> Run:
    """A run's number and the seed choose its players, so that two sets of rules are tried on the same people."""
    rng, run, sampled = Random(f"{scenario.seed}/{number}"), Run(), set(sampled_moves(scenario.moves))
    state, cast = cast_players(bare, scenario.players_on(bare), CROWDS[scenario.crowd], rng)
    game, crowd = Sandbox(state, rng), Crowd(bare.board, rng)
    for made in range(1, scenario.moves + 1):
        game.now += SECONDS_A_MOVE
        player, move = _next_move(game, crowd, cast)
        verdict = game.play(move)
        run.drachma += verdict.cost
        for payout in verdict.payouts:
            run.quintessence[payout.element] += payout.amount
        if verdict.result is Result.FAILURE and isinstance(move, Attune):
            crowd.learn_from_failure(player, move)
            run.failures += 1
            run.calls += any(notice.kind is NoticeKind.STREAK_CALL for notice in verdict.notices)
        run.most_attuned = max(run.most_attuned, len(game.state.attunements))
        if made in sampled:
            run.attuned.append(len(game.state.attunements))
    return run


def _next_move(game: Sandbox, crowd: Crowd, cast: Sequence[Player]) -> tuple[Player, Attune | Oscillate]:
    for _ in range(MOST_PASSES):
        player = game.rng.choice(cast)
        if move := crowd.move_of(player, game.state, game.now):
            return player, move
    player = game.rng.choice(cast)._replace(insight=Insight.GUESSER)
    return player, crowd.guess(player)


def assumptions(bare: State, scenario: Scenario) -> list[str]:
    """All that the figures take for granted, in words for a writer."""
    shares, roster, number = CROWDS[scenario.crowd], bare.board.roster, scenario.players_on(bare)
    builders = (
        "The roster's Master Builders"
        if any(entry.master_builder for entry in roster.values())
        else f"The roster names no Master Builder, so {players.SHARE_OF_MASTER_BUILDERS:.0%} of players are. They"
    )
    return [
        f"{scenario.runs:,} runs of {scenario.moves:,} moves each, one a minute, from a bare map, with seed "
        f"{scenario.seed}. A range holds at least {1 - 2 * TAIL:.0%} of the runs.",
        f"{number:,} players, {min(number, len(roster)):,} of them from the roster, take turns at random and never run "
        "out of drachma.",
        "Whoever has no concepts on the roster draws one for each of their elements. Where it gives no elements they "
        f"have one, and {players.SHARE_WITH_TWO_ELEMENTS:.0%} have two.",
        f"{shares[Insight.GUESSER]}% guess: any city, with any of their concepts.",
        f"{shares[Insight.LEARNER]}% build outwards from stickers and Wonders and avoid a neighbour's concept, but "
        "learn what each Magisterium forbids only by failing.",
        f"{shares[Insight.EXPERT]}% know all the rules, and take the best paid of {players.CITIES_CONSIDERED} bare "
        f"cities. After {MOST_PASSES} players who see no good move, the next one guesses.",
        f"{builders} oscillate a chain of {players.SHORTEST_TEMPTING_CHAIN} or more if they notice one, for any "
        "element, unless they are guessers.",
        "Nobody builds a road, has a boost or uses an exploit. These habits are guesses, not measurements of players.",
    ]
