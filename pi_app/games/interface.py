"""What a game must provide to be played at the table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from pi_app.games.cue import Cue
from pi_app.games.screen import Command, Link, MenuPath, Screen

__all__ = [
    "PASS_DIGITS", "SEATS", "Actor", "AnyGame", "Busy", "Command", "Decision", "DialPass", "Event", "Game",
    "LastPlayers", "Malformed", "Occasion", "OtherGames", "Outcome", "Past", "Position", "Refusal", "Result", "Role",
    "Stale", "StateT", "Step", "Undo", "Undone", "ViewT",
]  # fmt: skip

SEATS = range(1, 9)
PASS_DIGITS = 6


class Role(StrEnum):
    REF = "ref"
    GAMEOPS = "gameops"
    SEAT = "seat"
    PLAYER = "player"
    PUBLIC = "public"


class Actor(Struct, frozen=True, omit_defaults=True):
    """Who gave a command. `via` names the way in, such as "panel", where it is not a page.

    `name` is the one that a ref or GameOps gave on their own phone, and `character` is whose pass was used.
    """

    role: Role
    seat: int | None = None
    via: str | None = None
    name: str | None = None
    character: str | None = None


class Event(Struct, frozen=True, kw_only=True, tag_field="event"):
    """Something that happened. Each subclass states its `tag`, which is its name in the journal."""


class Undo(Command, frozen=True, tag="undo"):
    """Take back a game's latest command. With a `target` seq, only if that is the one."""

    target: int | None = None


class DialPass(Command, frozen=True, tag="dial_pass"):
    """A pass's number, dialled on a seat's menu. The seat hands it on, so it reaches no game and no journal."""

    number: str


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


class Position(NamedTuple):
    """A command's place in the order of play. One that was inserted follows entry `seq`."""

    seq: int
    inserted_by: int = 0


class Step(Struct, frozen=True):
    """An earlier command, as amendments have left it. One that was voided has no `command`."""

    position: Position
    actor: Actor
    time: float
    wall: float | None
    command: Command | None
    events: Sequence[Event]
    outcome: Outcome
    undoable: bool = True

    @property
    def seq(self) -> int:
        """An inserted command goes by the seq of the amendment that inserted it."""
        return self.position.inserted_by or self.position.seq


class Past(Protocol):
    """One game's earlier commands, for the few decisions that look back."""

    def step(self, position: Position) -> Step | None:
        """The game's command at that position, undone or not, if it has one."""

    def is_undone(self, seq: int) -> bool: ...

    def times(self, seq: int) -> tuple[float, float | None]:
        """The table time and wall time of any game's entry. Seq 0 is the start of play."""

    def entered_after(self, seq: int) -> Iterable[Step]:
        """The later entries that are in force. An undo has the events that it took back, if those came by `seq`."""

    def rewind(self, position: Position) -> tuple[Any, list[Step]]:
        """The state just before a position, and the commands in force from there on."""


class LastPlayers(Struct, frozen=True):
    """The names that the players of a game gave, by seat. `since` is the seq at which they last sat down to it."""

    since: int = 0
    names: dict[int, str] = {}


class OtherGames(Struct, frozen=True):
    """What one game may know of the rest.

    They hold `seats`, and someone is playing at those that are `busy`, each given with its game's title.
    `on_display` is the title of the one that has the display and the lights, if one has.
    """

    seats: frozenset[int] = frozenset()
    busy: dict[int, str] = {}
    on_display: str | None = None
    last_players: LastPlayers = LastPlayers()


@dataclass(frozen=True)
class Occasion:
    """All that a decision may know beyond the state: who asks, the table time, and the entry's seq.

    `since` is the latest seq that the sender knew of when they began to enter the command.
    """

    actor: Actor
    now: float
    seq: int
    rng: Random
    past: Past | None = None
    since: int | None = None
    other_games: OtherGames = field(default_factory=OtherGames)


@dataclass(frozen=True)
class Decision:
    """What a command causes. Undo passes over a decision that is not `undoable`.

    `revisions` take the place of the earlier steps at their positions, and `events` follow on the game so revised.
    A `command` is journalled in place of the one that was given, as when a redo repeats another.
    """

    events: Sequence[Event]
    outcome: Outcome
    undoable: bool = True
    revisions: Sequence[Step] = ()
    command: Command | None = None


@dataclass(frozen=True)
class Undone:
    """The entry that an undo takes back."""

    seq: int
    summary: str
    events: Sequence[Event]
    command: Command | None = None
    actor: Actor | None = None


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

    def links(self, state: StateT) -> tuple[Link, ...]:
        """Pages of this game that a phone may open from any idle screen."""
        return ()

    def sitter(self, state: StateT, seat: int) -> str | None:
        """The character that this game has at a seat, if it has characters."""
        return None

    def allows_other_games(self, state: StateT) -> bool:
        """Whether players may start another game from their seats. Only the table's home game is asked."""
        return True

    def starts_again(self, command: Command) -> bool:
        """Whether this command, on an idle screen, would begin a new game."""
        return False

    def undo(self, before: StateT, after: StateT, undone: Undone, occasion: Occasion) -> Decision:
        """Answer for an undo, or refuse it. Any events are applied to `after` and stay in force."""
        return Decision((), Outcome(summary=f"Undone: {undone.summary}"))

    def undo_target(self, state: StateT) -> int | None:
        """The seq that an undo would take back, if that is not simply the game's latest command."""
        return None

    def last_players(self, state: StateT) -> LastPlayers:
        return LastPlayers()

    def among(self, view: ViewT, others: OtherGames) -> ViewT:
        """A player's view, with whatever it needs to know of the other games."""
        return view

    def closing(self, state: StateT) -> Command | None:
        """If the game has ended and still has seats or the lights, the command that gives them back."""
        return None

    def refused(self, state: StateT) -> Outcome:
        """The outcome that a refusal's `code` and `error` are added to."""
        return Outcome(result=Result.REFUSED)

    def fold(self, state: StateT, events: Iterable[Event]) -> StateT:
        for event in events:
            state = self.apply(state, event)
        return state


AnyGame = Game[Any, Any]
