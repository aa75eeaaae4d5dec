"""All that a device may know of the table. Each port is bound to one actor."""

from __future__ import annotations

from typing import Protocol

from msgspec import Struct

from pi_app.games.cue import Cue


class ShownOption(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    meta: bool
    prompt: str | None = None


class ShownScreen(Struct, frozen=True):
    """A screen as it leaves the table: labels, and never the commands behind them."""

    revision: int
    over: bool
    lines: tuple[str, ...]
    options: tuple[ShownOption, ...]
    lamp: bool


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
