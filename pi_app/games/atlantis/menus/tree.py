"""Menus as a tree that is grown only along the path that a seat has taken."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pi_app.games.atlantis.sheet import Sheet
from pi_app.games.atlantis.view import VoyageView
from pi_app.games.atlantis.voyage import Voyage
from pi_app.games.screen import MenuPath, Option, Screen, back
from pi_app.games.story.views import TaleView


@dataclass(frozen=True)
class Hand:
    """A player at a menu. `quarter` is the one that they have chosen to pay from, if any."""

    tale: TaleView[VoyageView]
    seat: int
    quarter: int | None = None

    @property
    def voyage(self) -> Voyage:
        return self.tale.play.voyage

    @property
    def sheet(self) -> Sheet:
        return self.voyage.sheets[self.seat]

    def valued(self, label: str, value: int) -> str:
        return f"{self.tale.brief(label)} +{value}" if value else self.tale.brief(label)


class Menu(NamedTuple):
    lines: Sequence[str]
    choices: Sequence[Choice] = ()


class Branch(NamedTuple):
    id: str
    label: str
    grow: Callable[[], Menu]
    meta: bool = False


Choice = Option | Branch


def screen_at(menu: Menu, path: MenuPath) -> Screen | None:
    for step in path:
        branch = next((choice for choice in menu.choices if choice.id == step), None)
        if not isinstance(branch, Branch):
            return None
        menu = branch.grow()
    options = [
        Option(choice.id, choice.label, goto=(*path, choice.id), meta=choice.meta)
        if isinstance(choice, Branch)
        else choice
        for choice in menu.choices
    ]
    return Screen(tuple(menu.lines), (*options, back(path)) if path else tuple(options))


def as_meta(choice: Choice) -> Choice:
    if isinstance(choice, Branch):
        return choice._replace(meta=True)
    return Option(choice.id, choice.label, choice.command, choice.goto, True, choice.prompt)
