"""Simulated players, from those who guess to those who know the rules."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import count
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from pi_app.base.errors import Problem
from pi_app.forecast.sandbox import Sandbox
from pi_app.games.attunement.board import ELEMENTS, Board, RosterEntry
from pi_app.games.attunement.commands import Attune, OpenChannels, Oscillate
from pi_app.games.attunement.state import OSCILLATE, State
from pi_app.games.interface import Refusal

# These stand in where the roster is silent. They are guesses, and the forecast states them.
SHARE_WITH_TWO_ELEMENTS = 0.25
SHARE_OF_MASTER_BUILDERS = 0.05
# Under the rulebook a shorter chain pays 1 for 10 drachma or more, which would tempt nobody.
SHORTEST_TEMPTING_CHAIN = 5
# A person looks at part of the map, not all of it.
CITIES_CONSIDERED = 6
CASTER = "A simulated ghost"


class Insight(StrEnum):
    """How much of the secret rules a player has worked out."""

    GUESSER = "guesser"
    LEARNER = "learner"
    EXPERT = "expert"


class Player(NamedTuple):
    name: str
    insight: Insight
    concepts: tuple[str, ...]
    oscillates: bool


def cast_players(bare: State, number: int, shares: Mapping[Insight, int], rng: Random) -> tuple[State, list[Player]]:
    """Open the channels of `number` characters, from the roster while it lasts. Gives the game that has them."""
    board, characters, players = bare.board, {}, []
    names = rng.sample(list(board.roster), min(number, len(board.roster)))
    strangers = (f"Player {n}" for n in count(1) if not bare.character_names.get(f"Player {n}"))
    names += [next(strangers) for _ in range(number - len(names))]
    drawable = sorted({concept.element for concept in board.concepts.values() if concept.available})
    builders_listed = any(entry.master_builder for entry in board.roster.values())
    for name in names:
        entry = board.roster.get(name, RosterEntry())
        builder = entry.master_builder if builders_listed else rng.random() < SHARE_OF_MASTER_BUILDERS
        guessed = rng.sample(drawable, min(len(drawable), 1 + (rng.random() < SHARE_WITH_TWO_ELEMENTS)))
        # Each is cast on the bare game, since a game with one more name must index all of its names again.
        game = Sandbox(bare, rng)
        try:
            game.play(OpenChannels(CASTER, name, True, entry.elements or tuple(guessed) or None, builder))
        except Refusal:
            continue
        characters[name] = game.state.character(name)
        [insight] = rng.choices(list(shares), list(shares.values()))
        players.append(Player(name, insight, game.state.concepts_of(name), OSCILLATE in characters[name].skills))
    if not players:
        raise Problem("Nobody could be given a concept. List some on the roster, or make some available to draw.")
    return replace(bare, characters=characters), players


class Crowd:
    """Chooses each player's move. Learners pool what they see, as players in one tent do."""

    def __init__(self, board: Board, rng: Random) -> None:
        self._board, self._rng = board, rng
        self._cities = list(board.cities)
        # Sorted, since the order of a set of names differs between processes, and a seed must give one forecast.
        self._neighbours = {city: sorted(others) for city, others in board.neighbours.items()}
        self._allowed = {city: frozenset(board.allowed(city)) for city in board.cities}
        self._seen_to_fail: set[tuple[str | None, str]] = set()

    def move_of(self, player: Player, state: State, now: float) -> Attune | Oscillate | None:
        """None if they see nothing worth paying for."""
        if player.insight is Insight.GUESSER:
            return self.guess(player)
        if player.oscillates and state.character(player.name).rests_until <= now:
            chain = self._chain_on_the_map(state.attunements)
            if len(chain) >= SHORTEST_TEMPTING_CHAIN:
                return Oscillate(chain, player.name, element=self._rng.choice(ELEMENTS))
        moves = [move for move, _ in zip(self._likely_moves(player, state), range(CITIES_CONSIDERED), strict=False)]
        if not moves:
            return None
        best = (
            max(moves, key=lambda move: self._promise(state, move[0])) if player.insight is Insight.EXPERT else moves[0]
        )
        return Attune(*best, player.name)

    def guess(self, player: Player) -> Attune:
        return Attune(self._rng.choice(self._cities), self._rng.choice(player.concepts), player.name)

    def learn_from_failure(self, player: Player, move: Attune) -> None:
        """A learner's move fails for only one reason, so they all shun that concept in that Magisterium."""
        if player.insight is Insight.LEARNER:
            self._seen_to_fail.add((self._board.cities[move.city].magisterium, move.concept))

    def _likely_moves(self, player: Player, state: State) -> Iterator[tuple[str, str]]:
        """Bare cities beside a sticker or on a Wonder, each with a concept that the player expects to succeed."""
        attunements, start = state.attunements, self._rng.randrange(len(self._cities))
        neighbours, wonders, stickers = self._board.neighbours, self._board.wonder_cities, attunements.keys()
        for city in self._cities[start:] + self._cities[:start]:
            if city in attunements or (stickers.isdisjoint(neighbours[city]) and city not in wonders):
                continue
            taken = [attunements.get(other) for other in neighbours[city]]
            hopeful = [each for each in player.concepts if each not in taken and self._trusts(player, city, each)]
            if hopeful:
                yield city, self._rng.choice(hopeful)

    def _trusts(self, player: Player, city: str, concept: str) -> bool:
        if player.insight is Insight.EXPERT:
            return concept in self._allowed[city]
        return (self._board.cities[city].magisterium, concept) not in self._seen_to_fail

    def _promise(self, state: State, city: str) -> int:
        """An expert's estimate of what attuning a bare city would pay."""
        attunements, multipliers, total = state.attunements, state.house_rules.payout_multipliers, 0
        for each in (city, *self._neighbours[city]):
            times = state.times_paid.get(each, 0)
            if times < len(multipliers) and all(
                other in attunements or other == city for other in (each, *self._neighbours[each])
            ):
                total += len(self._neighbours[each]) * multipliers[times]
        return total

    def _chain_on_the_map(self, attunements: Mapping[str, str]) -> tuple[str, ...]:
        """The longest alternation that is found by following the stickers from a few cities."""
        starts = self._rng.sample(list(attunements), min(CITIES_CONSIDERED, len(attunements)))
        longest: list[str] = []
        for start in starts:
            for second in filter(attunements.__contains__, self._neighbours[start]):
                chain = self._extended(self._extended([start, second], attunements)[::-1], attunements)
                longest = max(longest, chain, key=len)
        return tuple(longest)

    def _extended(self, chain: list[str], attunements: Mapping[str, str]) -> list[str]:
        while onward := [
            city
            for city in self._neighbours[chain[-1]]
            if attunements.get(city) == attunements[chain[-2]] and city not in chain
        ]:
            chain.append(onward[0])
        return chain
