"""A player of Conquer the Horizon who knows only what their seat shows.

Its tastes are for its Goal, for extra dice, and for home as the Supplies run low.
"""

from __future__ import annotations

import re
from random import Random

from pi_app.games.ports import ShownOption, ShownScreen
from pi_app.simulator.bots.story import choose_by_taste

LOW_SUPPLIES = 10
# Tastes go by the part of an option's id before any colon. A bot leaves all else, such as beginning, to people.
SETTING_UP = {"ratify": 12, "write": 4, "deny": 1, "take": 6}
NARRATING = {"discover": 4, "exploit": 3, "scoring": 30, "home": 0.1, "alone": 2, "claim": 30, "both": 10, "colony": 2}
QUALIFYING = {"qualify": 2, "board": 12, "tag": 0.5, "pass": 3, "accept": 2, "reject": 1}
ROLLING = {"roll": 2, "talent": 3, "cite": 1, "supply": 0.7, "draw": 4}
INDIFFERENT = ("statement", "role", "pick", "suggest", "introduce", "stock", "find", "everyone", "plain", "die")
TASTES = SETTING_UP | NARRATING | QUALIFYING | ROLLING | dict.fromkeys(INDIFFERENT, 1)
HOMESICKNESS = 4


def choose(shown: ShownScreen, rng: Random) -> str | None:
    """The id of the option to press, or None to wait."""
    return choose_by_taste(shown, rng, _taste)


def _taste(option: ShownOption, shown: ShownScreen) -> float:
    kind = option.id.partition(":")[0]
    if kind == "reject" and option.label.endswith("fails"):
        return 0.1
    if kind == "home" and _running_low(shown):
        return HOMESICKNESS
    return TASTES.get(kind, 0)


def _running_low(shown: ShownScreen) -> bool:
    counts = (re.fullmatch(r"Supplies: (\d+)", line) for line in shown.lines)
    return any(count and int(count[1]) <= LOW_SUPPLIES for count in counts)
