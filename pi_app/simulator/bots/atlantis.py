"""A bot for the Atlantis game, which knows only what its seat shows. It supports more than it opposes."""

from __future__ import annotations

from random import Random

from pi_app.games.ports import ShownOption, ShownScreen
from pi_app.simulator.bots import weighted_choice

FIRST_OPTION_WEIGHT = 30
# Keyed by the part of an option's id before any colon. They apply even to the first option.
WEIGHTS = {
    "declare": 6,
    "support": 8,
    "oppose": 2,
    "just": 2,
    "leave": 0.6,
    "change": 0.5,
    "atlantis": 20,
    # Starting a game is left to people.
    "begin": 0,
    "add": 0,
}
# Islands grow harder and points do not come back, so a bot seldom leaves any but the first.
EASY = "Difficulty 5"


def choose(shown: ShownScreen, rng: Random) -> str | None:
    """The id of the option to press, or None to wait."""
    return weighted_choice(shown, rng, _weight)


def _weight(option: ShownOption, shown: ShownScreen) -> float:
    kind = option.id.partition(":")[0]
    if kind == "leave" and EASY not in shown.lines:
        return WEIGHTS[kind] / 10
    return WEIGHTS.get(kind, FIRST_OPTION_WEIGHT if option == shown.options[0] else 1)
