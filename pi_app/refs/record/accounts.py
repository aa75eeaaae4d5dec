"""A character's ledger with running totals, the part of it that a player may see, and what should be in the box."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from pi_app.games.attunement.board import ELEMENTS
from pi_app.games.attunement.cards import Transfer
from pi_app.games.attunement.character_view import PlayerLine, player_lines
from pi_app.games.attunement.ledger import Account, LedgerLine
from pi_app.games.attunement.rules.stock import is_low
from pi_app.games.attunement.state import ANY_ELEMENT, DRACHMA, State


class RunningLine(Struct, frozen=True):
    """A line, and the sums of all the lines up to it."""

    line: LedgerLine
    total: Account


class Statement(Struct, frozen=True):
    """`total` is what the game says. Of its quintessence they were `handed` some, and of its drachma they `paid` some.

    The rest is `owed`, where a positive number is owed to them. `paid` counts their credit too.
    """

    character: str | None
    total: Account
    paid: int
    handed: dict[str, int]
    owed: Transfer
    lines: list[RunningLine]
    for_player: list[PlayerLine]


class Stock(Struct, frozen=True):
    """Drachma or one element. `event` is how much has gone into the box all event, less what came out.

    `left` should be there now, if it was ever `counted`, which was `minutes_ago`. `owed` has yet to come out.
    """

    what: str
    event: int
    owed: int
    counted: int | None = None
    minutes_ago: int | None = None
    left: int | None = None
    low: bool = False


def statement(state: State, everyone: Iterable[LedgerLine], character: str | None) -> Statement:
    lines = [line for line in everyone if line.character == character]
    total, running = Account(), []
    for line in lines:
        running.append(RunningLine(line, total := total.plus(line)))
    owed, handed = state.debt(character), Counter(total.quintessence)
    handed.subtract(owed.quintessence)
    return Statement(
        character=character,
        total=total,
        paid=total.drachma + total.credit + owed.drachma,
        handed={element: amount for element, amount in handed.items() if amount},
        owed=owed,
        lines=running,
        for_player=player_lines(lines),
    )


def cash_box(state: State, lines: Sequence[LedgerLine], now: float) -> list[Stock]:
    due, owed = _sum(line.transfer for line in lines), _sum(state.debts)
    stocks = []
    for what in (DRACHMA, *ELEMENTS, ANY_ELEMENT):
        sums = what, owed[what] - due[what], owed[what]
        if holding := state.box.get(what):
            low = what != DRACHMA and is_low(holding)
            stocks.append(Stock(*sums, holding.counted, int(now - holding.at) // 60, holding.left, low))
        elif what != ANY_ELEMENT or due[what]:
            stocks.append(Stock(*sums))
    return stocks


def _sum(transfers: Iterable[Transfer]) -> Counter[str]:
    total: Counter[str] = Counter()
    for transfer in transfers:
        total.update({DRACHMA: transfer.drachma, **transfer.quintessence})
    return total
