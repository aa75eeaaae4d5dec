"""A seat's menu, as a game hands it to the table, and the commands that its options give."""

from __future__ import annotations

from msgspec import Struct

MenuPath = tuple[str, ...]


class Command(Struct, frozen=True, kw_only=True, tag_field="do", forbid_unknown_fields=True):
    """Something asked for. Each subclass states its `tag`, which is its name in the API."""


class Option(Struct, frozen=True):
    """A choice: it gives `command`, if any, and then opens the menu at `goto`.

    `meta` marks choices that do not advance play. With a `prompt`, a phone may send typed words,
    which fill the command's `text` field; a box sends none. They are optional unless it `needs_text`.
    Before a move that would lose typed words, a phone asks. One that `keeps_words` only leads on to another question.

    `label` fits a box. A phone shows `phone` instead, if there is one, with `note` beneath it. It puts
    `urgent` choices above all others, under `Wording.alert`, and leaves out those that are `box_only`.
    """

    id: str
    label: str
    command: Command | None = None
    goto: MenuPath = ()
    meta: bool = False
    prompt: str | None = None
    phone: str | None = None
    note: str | None = None
    needs_text: bool = False
    urgent: bool = False
    box_only: bool = False
    keeps_words: bool = False


class Lesson(Struct, frozen=True, omit_defaults=True):
    """How to take one step of a game. `about` are the paragraphs that answer "What is this?"."""

    aloud: str = ""
    cost: str = ""
    example: str = ""
    about: tuple[str, ...] = ()


class Link(Struct, frozen=True, omit_defaults=True):
    """A page that a phone may open. A `primary` one is the next thing to do."""

    label: str
    path: str
    primary: bool = False


class Wording(Struct, frozen=True, omit_defaults=True):
    """A screen in whole sentences, which a phone shows instead of a box's lines.

    `topic` names the step of the game that is being decided. Words typed under one topic never go to another.
    """

    heading: str
    details: tuple[str, ...] = ()
    lesson: Lesson | None = None
    alert: str = ""
    topic: str = ""
    links: tuple[Link, ...] = ()


class Screen(Struct, frozen=True):
    """The usual choice comes first. An `idle` screen also offers the other games."""

    lines: tuple[str, ...]
    options: tuple[Option, ...] = ()
    lamp: bool = False
    over: bool = False
    idle: bool = False
    phone: Wording | None = None

    @property
    def wording(self) -> Wording:
        return self.phone or Wording("".join(self.lines[:1]), self.lines[1:])


def back(path: MenuPath) -> Option:
    return Option("back", "Back", goto=path[:-1], meta=True)
