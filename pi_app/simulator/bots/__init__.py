"""Bots for empty seats.

A story game's bot is the module named after the game, with a `choose` function. It has no memory or plan, and picks
among the options on its screen by fixed weights.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from pi_app.games.ports import ShownOption, ShownScreen
from pi_app.games.story.menus import AGREE_TO_UNDO


def weighted_choice(shown: ShownScreen, rng: Random, weight: Callable[[ShownOption, ShownScreen], float]) -> str | None:
    """A random option that advances play, by `weight`, or None if every weight is zero.

    A bot agrees to any undo, so that a person playing with bots can take a move back.
    """
    if any(option.id == AGREE_TO_UNDO for option in shown.options):
        return AGREE_TO_UNDO
    moves = [option for option in shown.options if not option.meta]
    weights = [weight(option, shown) for option in moves]
    return rng.choices(moves, weights)[0].id if any(weights) else None
