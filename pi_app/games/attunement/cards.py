"""What a command answers: the verdict, and the card that tells the ref what to do."""

from __future__ import annotations

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from pi_app.games.attunement.house_rules import Consequence
from pi_app.games.attunement.laws import Fault
from pi_app.games.interface import Outcome, Result

Listener = Literal["mover", "tent"]


class Payout(Struct, frozen=True):
    city: str | None
    element: str
    amount: int


class Effect(Struct, frozen=True):
    """A roleplay effect to read aloud. `of` is a concept or a fault."""

    to: Listener
    of: str


class NoticeKind(StrEnum):
    STREAK_WARNING = "streak_warning"
    STREAK_CALL = "streak_call"
    MASS_CLEARING = "mass_clearing"
    LARGE_REWARD = "large_reward"
    REPEATED_CHAIN = "repeated_chain"
    CLAIM = "claim"
    WHEEL = "wheel"


class Notice(Struct, frozen=True):
    """Something that GameOps must hear of."""

    kind: NoticeKind
    text: str


class Card(Struct, frozen=True, omit_defaults=True):
    seq: int
    result: Result
    title: str
    by: str | None = None
    take: int = 0
    refund: int = 0
    hand_out: tuple[Payout, ...] = ()
    take_back: tuple[Payout, ...] = ()
    read: tuple[Effect, ...] = ()
    place: dict[str, str] = {}
    peel: tuple[str, ...] = ()
    faults: tuple[Fault, ...] = ()
    consequences: tuple[Consequence, ...] = ()
    reminders: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()


class Verdict(Outcome, frozen=True, kw_only=True):
    streak: int
    cost: int = 0
    faults: tuple[Fault, ...] = ()
    cleared: tuple[str, ...] = ()
    payouts: tuple[Payout, ...] = ()
    consequences: tuple[Consequence, ...] = ()
    notices: tuple[Notice, ...] = ()
    card: Card | None = None
