"""The moves of Sailing for Atlantis. Pages and traits are given by their labels, and players by their seats."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta

from pi_app.games.atlantis.island import Edge
from pi_app.games.atlantis.sheet import CORNERS, FIRST_CORNERSTONES, MAX_TRAIT_VALUE, QUARTERS
from pi_app.games.atlantis.voyage import VoteKind
from pi_app.games.story.commands import Move, Start

Corner = Annotated[int, Meta(ge=CORNERS[0], le=CORNERS[-1])]
QuarterNumber = Annotated[int, Meta(ge=1, le=QUARTERS)]
Label = Annotated[str, Meta(max_length=40)]


class SetSail(Start, frozen=True, tag="start"):
    blocks_per_side: Annotated[int, Meta(ge=1, le=6)] = 4


class Arrange(Move, frozen=True, tag="arrange"):
    """The first Cornerstones, clockwise from the top left. Any `text` is the player's name."""

    order: tuple[str, ...] = FIRST_CORNERSTONES


class LabelQuarter(Move, frozen=True, tag="label_quarter"):
    pass


class PlayPage(Move, frozen=True, tag="play_page"):
    """With no `beside`, the page goes wherever it keeps the island compact."""

    beside: Label | None = None
    edge: Edge | None = None


class CallConflict(Move, frozen=True, tag="call_conflict"):
    pass


class Pass(Move, frozen=True, tag="pass"):
    """End the turn, sit out, keep one's stakes, or apply, tap or take nothing."""


class Paid(Move, frozen=True, kw_only=True):
    """A move that may cost points, which come from `quarter` first."""

    quarter: QuarterNumber | None = None


class Declare(Paid, frozen=True, tag="declare"):
    opposes: int | None = None
    leave: bool = False
    arrive: tuple[int, ...] = ()


class Support(Paid, frozen=True, tag="support"):
    player: int


class Oppose(Paid, frozen=True, tag="oppose"):
    """Oppose with no stakes of one's own."""

    player: int


class ApplyTrait(Move, frozen=True, tag="apply"):
    """`off` picks an end of a full side. Without it, the more valuable end is used."""

    trait: Label
    page: Label
    off: Corner | None = None


class BuyTrait(Paid, frozen=True, tag="buy"):
    """The trait is built off `corner`, on the side that leads to the corner `toward`."""

    value: Annotated[int, Meta(ge=1, le=MAX_TRAIT_VALUE)]
    corner: Corner
    toward: Corner
    page: Label
    off: Corner | None = None


class RewriteTrait(Paid, frozen=True, tag="rewrite"):
    trait: Label
    page: Label
    off: Corner | None = None


class Tap(Move, frozen=True, tag="tap"):
    quarter: QuarterNumber


class Yield(Move, frozen=True, tag="yield"):
    pass


class TakeSouvenir(Paid, frozen=True, tag="take"):
    """With no `player` and `corner`, the page goes on the taker's Log."""

    page: Label
    player: int | None = None
    corner: Corner | None = None


class NameArrivals(Move, frozen=True, tag="name_arrivals"):
    arrive: tuple[int, ...]


class TellEpilogue(Move, frozen=True, tag="epilogue"):
    pass


class Propose(Move, frozen=True, tag="propose"):
    way: VoteKind


class Answer(Move, frozen=True, tag="answer"):
    agree: bool
