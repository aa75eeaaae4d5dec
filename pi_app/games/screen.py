"""A seat's menu, as a game hands it to the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from pi_app.games.interface import Command

MenuPath = tuple[str, ...]


class Option(Struct, frozen=True):
    """A choice: it gives `command`, if any, and then opens the menu at `goto`.

    `meta` marks choices that do not advance play. With a `prompt`, a phone may send typed words,
    which fill the command's `text` field; a box sends none.
    """

    id: str
    label: str
    command: Command | None = None
    goto: MenuPath = ()
    meta: bool = False
    prompt: str | None = None


class Screen(Struct, frozen=True):
    """The usual choice comes first. An `idle` screen also offers the other games."""

    lines: tuple[str, ...]
    options: tuple[Option, ...] = ()
    lamp: bool = False
    over: bool = False
    idle: bool = False


def back(path: MenuPath) -> Option:
    return Option("back", "Back", goto=path[:-1], meta=True)
