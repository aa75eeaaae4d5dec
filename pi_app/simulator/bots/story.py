"""What the story games' bots share. A bot has no memory and no plan, only tastes among the choices on its screen."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from pi_app.games.ports import ShownOption, ShownScreen
from pi_app.games.story.menus import AGREE_TO_UNDO


def choose_by_taste(shown: ShownScreen, rng: Random, taste: Callable[[ShownOption, ShownScreen], float]) -> str | None:
    """An option that advances play, weighted by `taste`, or None if it has a taste for none.

    A bot agrees to any undo, so that a person playing with bots can take a move back.
    """
    if any(option.id == AGREE_TO_UNDO for option in shown.options):
        return AGREE_TO_UNDO
    moves = [option for option in shown.options if not option.meta]
    tastes = [taste(option, shown) for option in moves]
    return rng.choices(moves, tastes)[0].id if any(tastes) else None
