"""What a game must provide to be played at the table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from pi_app.games.cue import Cue
from pi_app.games.screen import Command, MenuPath, Screen

__all__ = [
    "SEATS", "Actor", "AnyGame", "Busy", "Command", "Decision", "Event", "Game", "Malformed", "Occasion", "Outcome",
    "Refusal", "Result", "Role", "Stale", "StateT", "Undo", "Undone", "ViewT",
]  # fmt: skip

SEATS = range(1, 9)


class Role(StrEnum):
    REF = "ref"
    GAMEOPS = "gameops"
    SEAT = "seat"
    PUBLIC = "public"


class Actor(Struct, frozen=True, omit_defaults=True):
    """Who gave a command. `via` names the way in, such as "panel", where it is not a page."""

    role: Role
    seat: int | None = None
    via: str | None = None


class Event(Struct, frozen=True, kw_only=True, tag_field="event"):
    """Something that happened. Each subclass states its `tag`, which is its name in the journal."""


class Undo(Command, frozen=True, tag="undo"):
    """Take back a game's latest command. With a `target` seq, only if that is the one."""

    target: int | None = None


class Result(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    DONE = "done"
    REFUSED = "refused"


class Outcome(Struct, frozen=True, kw_only=True):
    """The answer to a command. `summary` names it in the history and on the undo button."""

    result: Result = Result.DONE
    summary: str = ""


class Refusal(Exception):
    """Not a move at all: it costs nothing, changes nothing and is not logged.

    `status` is its HTTP status. A plain refusal is against the rules, or names something unknown.
    """

    status: ClassVar[int] = 422

    def __init__(self, code: str, error: str) -> None:
        super().__init__(error)
        self.code = code
        self.error = error


class Malformed(Refusal):
    """The request could not be right at any moment of any game."""

    status = 400


class Stale(Refusal):
    """What the sender saw has changed since."""

    status = 409


class Busy(Refusal):
    """The same request may be sent again in a moment."""

    status = 429


@dataclass(frozen=True)
class Occasion:
    """All that a decision may know beyond the state: who asks, the table time, and the entry's seq."""

    actor: Actor
    now: float
    seq: int
    rng: Random


@dataclass(frozen=True)
class Decision:
    """What a command causes. Undo passes over a decision that is not `undoable`."""

    events: Sequence[Event]
    outcome: Outcome
    undoable: bool = True


@dataclass(frozen=True)
class Undone:
    """The entry that an undo takes back."""

    seq: int
    summary: str
    events: Sequence[Event]


StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")


class Game(ABC, Generic[StateT, ViewT]):
    """A game's rules and views. States are immutable: the table shares them between threads.

    `ViewT` is the player's view. Screens and cues are made from it alone, so they cannot show
    anything that `player_view` did not choose to put in.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    commands: ClassVar[tuple[type[Command], ...]]
    events: ClassVar[tuple[type[Event], ...]]
    outcome: ClassVar[type[Outcome]] = Outcome

    @abstractmethod
    def initial(self) -> StateT: ...

    @abstractmethod
    def decide(self, state: StateT, command: Command, occasion: Occasion) -> Decision:
        """Judge a command, or raise `Refusal`."""

    @abstractmethod
    def apply(self, state: StateT, event: Event) -> StateT:
        """Record an event, running no rules. It never fails, even if an earlier entry was undone."""

    @abstractmethod
    def ref_view(self, state: StateT, now: float) -> Struct: ...

    @abstractmethod
    def player_view(self, state: StateT, seat: int | None, now: float) -> ViewT:
        """What a seat may know or, with no seat, what anyone in the room may."""

    @abstractmethod
    def screen(self, view: ViewT, path: MenuPath) -> Screen | None:
        """The menu at `path`, or None if it is gone. The empty path always has one."""

    @abstractmethod
    def cue(self, view: ViewT) -> Cue: ...

    @abstractmethod
    def claim(self, state: StateT, seat: int | None) -> int | None:
        """The seq at which this game took a seat (with no seat, the lights), or None if it has not.

        The latest claim wins.
        """

    def invitation(self, view: ViewT) -> str | None:
        """A label with which another game's idle seat may open this game's menu."""
        return None

    def undo(self, before: StateT, after: StateT, undone: Undone, occasion: Occasion) -> Decision:
        """Answer for an undo, or refuse it. Any events are applied to `after` and stay in force."""
        return Decision((), Outcome(summary=f"Undone: {undone.summary}"))

    def refused(self, state: StateT) -> Outcome:
        """The outcome that a refusal's `code` and `error` are added to."""
        return Outcome(result=Result.REFUSED)

    def fold(self, state: StateT, events: Iterable[Event]) -> StateT:
        for event in events:
            state = self.apply(state, event)
        return state


AnyGame = Game[Any, Any]
