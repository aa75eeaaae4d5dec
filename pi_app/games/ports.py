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


class Shown(Struct, frozen=True):
    """A screen as it leaves the table: labels, and never the commands behind them."""

    revision: int
    over: bool
    lines: tuple[str, ...]
    options: tuple[ShownOption, ...]
    lamp: bool


class NotStored(Exception):
    """The journal could not be written, so nothing changed. The same command may be sent again."""


class Changes(Protocol):
    @property
    def count(self) -> int:
        """Rises whenever anything that a device or page shows may have changed."""

    def wait(self, seen: int, timeout: float) -> int:
        """Return `count` as soon as it differs from `seen`, or after `timeout` seconds."""


class SeatPort(Protocol):
    def shown(self) -> Shown: ...

    def press(self, revision: int, option: str, text: str | None = None) -> Shown:
        """Pick an option and return the next screen. Raises `Refusal` or `NotStored`."""


class StagePort(Protocol):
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
