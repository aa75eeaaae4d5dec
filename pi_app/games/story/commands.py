"""The commands that every story game accepts."""

from __future__ import annotations

from pi_app.games.interface import Command


class Move(Command, frozen=True, kw_only=True):
    """The base of the moves that each game defines, made by the player of `seat`. A phone may add typed words."""

    seat: int
    text: str | None = None


class Gather(Command, frozen=True, tag="gather"):
    """Set the seats that are waiting to start. An empty list calls the start off."""

    seats: tuple[int, ...]


class Start(Command, frozen=True, tag="start"):
    """Play goes round in the order of the seats' numbers, from the first one listed. `names` match `seats`."""

    seats: tuple[int, ...]
    names: tuple[str, ...] = ()


class Join(Command, frozen=True, tag="join"):
    """At a seat that someone left, it is they who return, unless this is a `newcomer`."""

    seat: int
    newcomer: bool = False


class Leave(Command, frozen=True, tag="leave"):
    seat: int


class Skip(Command, frozen=True, tag="skip"):
    seat: int


class Rename(Command, frozen=True, tag="name"):
    seat: int
    text: str | None = None


class Write(Command, frozen=True, tag="write"):
    """Give words to a label such as "Page 7"."""

    label: str
    text: str | None = None


class PassBox(Command, frozen=True, tag="pass_box"):
    """Let one seat act for whoever is up or, with no seat, stop."""

    seat: int | None = None


class Teach(Command, frozen=True, tag="teach"):
    """Show or hide the lesson that goes with each step."""

    on: bool


class AskUndo(Command, frozen=True, tag="ask_undo"):
    """Ask for a second seat to agree to an undo or, with no seat, drop the question."""

    seat: int | None = None


class PutAway(Command, frozen=True, tag="put_away"):
    pass


class Resume(Command, frozen=True, tag="resume"):
    """Resume the game of this number or, with none, the latest that is unfinished."""

    number: int | None = None
