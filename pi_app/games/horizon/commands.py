"""The moves of the game. Each has the `seat` of its player, and any typed `text`."""

from __future__ import annotations

from pi_app.games.horizon.dice import Die
from pi_app.games.horizon.roles import CharacterRole, Tag
from pi_app.games.horizon.state import Claim, World
from pi_app.games.story.commands import Move


class Propose(Move, frozen=True, tag="propose"):
    """Write a statement about one of the Worlds."""

    world: World


class Ratify(Move, frozen=True, tag="ratify"):
    statement: str


class Deny(Move, frozen=True, tag="deny"):
    statement: str


class PickRole(Move, frozen=True, tag="pick_role"):
    """The text is the character's name."""

    role: CharacterRole


class Suggest(Move, frozen=True, tag="suggest"):
    """Send a Competency round the table."""


class Take(Move, frozen=True, tag="take"):
    """Accept the Competency on offer."""


class Introduce(Move, frozen=True, tag="introduce"):
    """The text is the character's description."""


class Stock(Move, frozen=True, tag="stock"):
    """`dice` gives the size of each die."""

    dice: tuple[int, ...]


class Discover(Move, frozen=True, tag="discover"):
    tag: Tag = Tag.OTHER


class Exploit(Move, frozen=True, tag="exploit"):
    discovery: str
    claim: Claim | None = None
    for_colony: bool = False


class SeekHome(Move, frozen=True, tag="seek_home"):
    returning: tuple[int, ...]


class Qualify(Move, frozen=True, tag="qualify"):
    tag: Tag | None = None
    claim: Claim | None = None
    board: bool = False


class Pass(Move, frozen=True, tag="pass"):
    """Pass on a Competency, on Qualifying, or on an Exploiter's further dice."""


class Roll(Move, frozen=True, tag="roll"):
    """With no `faces`, the table rolls. A roll-off needs no `hand`: it is the same as before."""

    hand: tuple[Die, ...] = ()
    faces: tuple[int, ...] | None = None


class Judge(Move, frozen=True, tag="judge"):
    """Accept or reject the next Qualification."""

    accept: bool
