"""What a command answers: the verdict, and the card that tells the ref what to do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from pi_app.games.attunement.house_rules import Consequence
from pi_app.games.attunement.laws import Fault
from pi_app.games.interface import Outcome, Result

Listener = Literal["mover", "tent"]


class Payout(Struct, frozen=True):
    city: str | None
    element: str
    amount: int


def by_element(payouts: Iterable[Payout]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for payout in payouts:
        totals[payout.element] = totals.get(payout.element, 0) + payout.amount
    return totals


def in_words(quintessence: Mapping[str, int], drachma: int = 0) -> str:
    """As in "2 drachma, 6 Fire"."""
    amounts = {"drachma": drachma, **quintessence}
    return ", ".join(f"{amount:,} {what}" for what, amount in amounts.items() if amount) or "nothing"


class Transfer(Struct, frozen=True):
    """Drachma and quintessence between the table and a character. A positive number goes to the character."""

    character: str | None
    drachma: int = 0
    quintessence: dict[str, int] = {}

    def __neg__(self) -> Transfer:
        return Transfer(self.character, -self.drachma, {element: -each for element, each in self.quintessence.items()})


def net(transfers: Iterable[Transfer]) -> tuple[Transfer, ...]:
    """One sum for each character, leaving out whatever comes to nothing."""
    drachma: Counter[str | None] = Counter()
    quintessence: dict[str | None, Counter[str]] = {}
    for transfer in transfers:
        drachma[transfer.character] += transfer.drachma
        quintessence.setdefault(transfer.character, Counter()).update(transfer.quintessence)
    sums = (
        Transfer(name, drachma[name], {element: each for element, each in sorted(quintessence[name].items()) if each})
        for name in sorted(drachma, key=lambda name: name or "")
    )
    return tuple(each for each in sums if each.drachma or each.quintessence)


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
    AMENDMENT = "amendment"
    LOW_STOCK = "low_stock"
    ROAD = "road"
    LINK = "link"


class Notice(Struct, frozen=True):
    """Something that GameOps must hear of."""

    kind: NoticeKind
    text: str


class Card(Struct, frozen=True, omit_defaults=True):
    """`ref` is whose card it is. `settle` is to change hands now, and `owed` only went into the ledger.

    `why` explains the payouts, so it is as secret as the faults.
    """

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
    ref: str | None = None
    settle: tuple[Transfer, ...] = ()
    owed: tuple[Transfer, ...] = ()
    why: tuple[str, ...] = ()

    @property
    def owes(self) -> bool:
        """Whether a player or the table is out of pocket until it is done."""
        return bool(self.hand_out or self.take_back or self.refund or self.settle)


class PaperVerdict(Struct, frozen=True):
    """What came of one line of a batch."""

    summary: str
    result: Result
    cost: int
    payouts: tuple[Payout, ...]
    faults: tuple[Fault, ...]


class VerdictChange(Struct, frozen=True):
    """A command that an amendment changes, with its verdict before and after in words, and its lines if a batch."""

    seq: int
    summary: str
    was: str
    now: str
    moves: tuple[PaperVerdict, ...] | UnsetType = UNSET


class Verdict(Outcome, frozen=True, kw_only=True):
    """Only a correction has `cannot_hold` and `also_corrected`, only a batch `moves`, and only an amendment the rest.

    `also_corrected` are the changes that did not fit in the summary, in words.
    `edited` are the commands that were put right, and `changes` the later ones that come out otherwise.
    `dropped` are the seqs among `changed` that are now refused, and `retracted` those that no longer call GameOps.
    """

    streak: int
    cost: int = 0
    faults: tuple[Fault, ...] = ()
    cleared: tuple[str, ...] = ()
    payouts: tuple[Payout, ...] = ()
    consequences: tuple[Consequence, ...] = ()
    notices: tuple[Notice, ...] = ()
    card: Card | None = None
    cannot_hold: dict[str, str] | UnsetType = UNSET
    also_corrected: tuple[str, ...] | UnsetType = UNSET
    moves: tuple[PaperVerdict, ...] | UnsetType = UNSET
    edited: tuple[VerdictChange, ...] | UnsetType = UNSET
    changed: tuple[int, ...] | UnsetType = UNSET
    changes: tuple[VerdictChange, ...] | UnsetType = UNSET
    dropped: tuple[int, ...] | UnsetType = UNSET
    retracted: tuple[int, ...] | UnsetType = UNSET
    settle: tuple[Transfer, ...] | UnsetType = UNSET
