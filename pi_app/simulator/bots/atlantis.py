"""A traveller who knows only what their seat shows: helpful, a little quarrelsome, and in no hurry to leave."""

from __future__ import annotations

from random import Random

from pi_app.games.ports import ShownOption, ShownScreen
from pi_app.simulator.bots.story import choose_by_taste

USUAL = 30
# These go by the part of an option's id before any colon, and hold even for the usual choice.
TASTES = {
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
    return choose_by_taste(shown, rng, _taste)


def _taste(option: ShownOption, shown: ShownScreen) -> float:
    kind = option.id.partition(":")[0]
    if kind == "leave" and EASY not in shown.lines:
        return TASTES[kind] / 10
    return TASTES.get(kind, USUAL if option == shown.options[0] else 1)
