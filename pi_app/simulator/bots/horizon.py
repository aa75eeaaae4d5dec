"""A bot for Conquer the Horizon, which knows only what its seat shows.

It favours its Goal and extra dice, and heads for home as the Supplies run low.
"""

from __future__ import annotations

import re
from random import Random

from pi_app.games.ports import ShownOption, ShownScreen
from pi_app.simulator.bots import weighted_choice

LOW_SUPPLIES = 10
# Weights are keyed by the part of an option's id before any colon. Unlisted options are left to people.
SETTING_UP = {"ratify": 12, "write": 4, "deny": 1, "take": 6}
NARRATING = {"discover": 4, "exploit": 3, "scoring": 30, "home": 0.1, "alone": 2, "claim": 30, "both": 10, "colony": 2}
QUALIFYING = {"qualify": 2, "board": 12, "tag": 0.5, "pass": 3, "accept": 2, "reject": 1}
ROLLING = {"roll": 2, "talent": 3, "cite": 1, "supply": 0.7, "draw": 4}
NEUTRAL = ("statement", "role", "pick", "suggest", "introduce", "stock", "find", "everyone", "plain", "die")
WEIGHTS = SETTING_UP | NARRATING | QUALIFYING | ROLLING | dict.fromkeys(NEUTRAL, 1)
GO_HOME_WEIGHT = 4


def choose(shown: ShownScreen, rng: Random) -> str | None:
    """The id of the option to press, or None to wait."""
    return weighted_choice(shown, rng, _weight)


def _weight(option: ShownOption, shown: ShownScreen) -> float:
    kind = option.id.partition(":")[0]
    if kind == "reject" and option.label.endswith("fails"):
        return 0.1
    if kind == "home" and _running_low(shown):
        return GO_HOME_WEIGHT
    return WEIGHTS.get(kind, 0)


def _running_low(shown: ShownScreen) -> bool:
    counts = (re.fullmatch(r"Supplies: (\d+)", line) for line in shown.lines)
    return any(count and int(count[1]) <= LOW_SUPPLIES for count in counts)
