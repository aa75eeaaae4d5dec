"""All that a device may know of the table. Each port is bound to one actor."""

from __future__ import annotations

from typing import Protocol

from msgspec import Struct

from pi_app.games.cue import Cue
from pi_app.games.screen import Option, Screen, Wording


class ShownOption(Struct, frozen=True, omit_defaults=True):
    """An `Option` without its command."""

    id: str
    label: str
    meta: bool
    prompt: str | None = None
    phone: str | None = None
    note: str | None = None
    needs_text: bool = False
    urgent: bool = False
    box_only: bool = False
    keeps_words: bool = False

    @classmethod
    def of(cls, option: Option) -> ShownOption:
        return cls(
            id=option.id,
            label=option.label,
            meta=option.meta,
            prompt=option.prompt,
            phone=option.phone,
            note=option.note,
            needs_text=option.needs_text,
            urgent=option.urgent,
            box_only=option.box_only,
            keeps_words=option.keeps_words,
        )


class ShownScreen(Struct, frozen=True, omit_defaults=True):
    """A screen as it leaves the table: labels, and never the commands behind them.

    `answered` is the revision on which the seat's latest press was made. It tells a phone whose reply was lost
    that the press counted.
    """

    revision: int
    over: bool
    lines: tuple[str, ...]
    options: tuple[ShownOption, ...]
    lamp: bool
    phone: Wording | None = None
    answered: int | None = None

    @classmethod
    def of(cls, screen: Screen, revision: int, answered: int | None = None) -> ShownScreen:
        options = tuple(map(ShownOption.of, screen.options))
        return cls(revision, screen.over, screen.lines, options, screen.lamp, screen.phone, answered)


class SeatPort(Protocol):
    def shown(self) -> ShownScreen: ...

    def press(self, revision: int, option: str, text: str | None = None) -> ShownScreen:
        """Pick an option and return the next screen. Raises `Refusal` or `NotStored`."""


class RoomPort(Protocol):
    """What the whole room may see."""

    def cue(self) -> Cue: ...

    def now(self) -> float: ...


class RefPort(Protocol):
    """What a ref can do without a page. `confirm` and `undo` raise `Refusal` or `NotStored`."""

    def streak(self) -> int: ...

    def waiting(self) -> bool:
        """Whether there is a proposal that one press would confirm."""

    def confirm(self) -> None: ...

    def undo(self) -> None: ...
