"""Every number of the rules, with the rulebook's value. Pages, print and GameOps all take them from here."""

from __future__ import annotations

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from pi_app.games.interface import SEATS

SHORTEST_CHAIN = 3
# GameOps is warned at this many failures before it is called.
WARNINGS_BEFORE_THE_CALL = 2
# GameOps hears of a command that clears more cities than this.
MASS_CLEARING = 10

Mode = Literal["confirm", "auto"]
StoryGames = Literal["when_idle", "always", "never"]


class Consequence(StrEnum):
    TENT_EFFECT = "tent_effect"
    MASS_STRIKEDOWN = "mass_strikedown"
    BEAD_PULL = "bead_pull"
    HEALING_BEAD_PULL = "healing_bead_pull"
    CALL_GAMEOPS = "call_gameops"


class Ladder(Struct, frozen=True):
    """The streak from which each consequence applies. One with None never does."""

    tent_effect: int | None = 3
    mass_strikedown: int | None = 4
    bead_pull: int | None = 5
    healing_bead_pull: int | None = 6
    call_gameops: int | None = 7

    @property
    def rungs(self) -> dict[Consequence, int]:
        """Lowest first."""
        rungs = {each: streak for each in Consequence if (streak := getattr(self, each))}
        return dict(sorted(rungs.items(), key=lambda rung: rung[1]))

    @property
    def warning(self) -> int | None:
        """The streak from which GameOps is warned."""
        return self.call_gameops and max(1, self.call_gameops - WARNINGS_BEFORE_THE_CALL)

    def consequences(self, streak: int) -> tuple[Consequence, ...]:
        return tuple(consequence for consequence, rung in self.rungs.items() if streak >= rung)


class HouseRules(Struct, frozen=True):
    """Costs are in drachma. A ref is asked again before an oscillation pays more than `large_reward`."""

    stranded_cities_fall: bool = True
    large_reward: int = 21
    mode: Mode = "confirm"
    attune_cost: int = 1
    reattune_cost: int = 2
    road_cost: int = 75
    oscillation_cost: int = 10
    oscillation_cost_per_city: int = 1
    oscillation_rest_minutes: float = 60
    oscillation_reward_cap: int | None = None
    payout_multipliers: tuple[int, ...] = (2, 1, 1)
    ladder: Ladder = Ladder()
    story_games: StoryGames = "when_idle"
    seats_in_use: int = len(SEATS)
    # Longer than the two minutes of roleplay that a skill may take, and than a word with the ref. 0 is no limit.
    idle_minutes: float = 5
    # Time to cross the tent, or to come in from outside it. 0 is no limit.
    call_minutes: float = 2

    def price_to_attune(self, *, attuned: bool) -> int:
        return self.reattune_cost if attuned else self.attune_cost

    def price_to_oscillate(self, length: int) -> int:
        return self.oscillation_cost + self.oscillation_cost_per_city * (length - SHORTEST_CHAIN)

    def oscillation_reward(self, length: int) -> int:
        """The Fibonacci numbers: 1, 1, 2, 3, 5… from the shortest chain up."""
        reward, following = 1, 1
        for _ in range(length - SHORTEST_CHAIN):
            reward, following = following, reward + following
        return reward if self.oscillation_reward_cap is None else min(reward, self.oscillation_reward_cap)

    def multipliers(self, boost: int) -> tuple[int, ...]:
        """What a city's routes are multiplied by at each payout. A level of boost puts the first two's sum in front."""
        row = self.payout_multipliers
        for _ in range(boost):
            row = (sum(row[:2]), *row)
        return row
