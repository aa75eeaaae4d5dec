"""A seat's menu, as a game hands it to the table, and the commands that its options give."""

from __future__ import annotations

from msgspec import Struct

MenuPath = tuple[str, ...]


class Command(Struct, frozen=True, kw_only=True, tag_field="do", forbid_unknown_fields=True):
    """Something asked for. Each subclass states its `tag`, which is its name in the API."""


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
