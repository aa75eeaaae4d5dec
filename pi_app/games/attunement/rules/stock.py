"""The cash box, the stock of quintessence, and what is owed. A shortage makes a debt, and never refuses a move."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from msgspec import UNSET
from msgspec.structs import replace

from pi_app.games.attunement.board import ELEMENT_NAMES, ELEMENTS
from pi_app.games.attunement.cards import NoticeKind, Transfer, by_element, in_words, net
from pi_app.games.attunement.commands import Adjust, CountBox, Owe, Settle
from pi_app.games.attunement.events import Adjusted, BoxChanged, BoxCounted, DebtChanged
from pi_app.games.attunement.ruling import Ruling
from pi_app.games.attunement.state import ANY_ELEMENT, DRACHMA, Holding
from pi_app.games.interface import Refusal
from pi_app.games.names import Names

# Refs and GameOps are warned while there is still time to fetch more: at a fifth of the last count or, if that is
# less, at what one city of six routes pays the first time.
LOW_SHARE, LOW_AMOUNT = 0.2, 12
QUINTESSENCE_NAMES = Names("element", (*ELEMENTS, ANY_ELEMENT))


def is_low(holding: Holding) -> bool:
    return holding.left <= max(LOW_AMOUNT, LOW_SHARE * holding.counted)


def count(ruling: Ruling, command: CountBox) -> None:
    counts = {ELEMENT_NAMES.find(element): amount for element, amount in command.quintessence.items()}
    if command.drachma is not UNSET:
        counts[DRACHMA] = command.drachma
    if not counts:
        raise Refusal("bad_count", "Give the drachma or the quintessence that is in the box.")
    found = []
    for what, amount in counts.items():
        holding = ruling.state.box.get(what)
        expected = f" ({holding.left:,} expected)" if holding else ""
        found.append(f"{what} no more" if amount is None else f"{amount:,} {what}{expected}")
    ruling.emit(BoxCounted({what: None if n is None else Holding(n, ruling.now, n) for what, n in counts.items()}))
    ruling.summary = f"Counted {', '.join(found)}"


def adjust(ruling: Ruling, command: Adjust) -> None:
    if bool(command.amount) != (command.element is not None):
        raise Refusal("bad_adjustment", "Quintessence needs both an element and an amount other than 0.")
    reason = require_reason(command.reason)
    amounts = {} if command.element is None else {command.element: command.amount}
    transfer = _transfer(ruling, command.character, command.drachma, amounts)
    ruling.emit(Adjusted(transfer, reason))
    ruling.exchanged.append(transfer)
    ruling.summary = f"{describe(transfer, 'got', 'gave back')}: {reason}"


def owe(ruling: Ruling, command: Owe) -> None:
    debt = _transfer(ruling, command.character, command.drachma, command.quintessence)
    ruling.emit(DebtChanged(debt))
    # The box was counted down when the card was raised.
    ruling.exchanged.append(-debt)
    ruling.summary = describe(debt, "is owed", "owes")


def settle(ruling: Ruling, command: Settle) -> None:
    debt = ruling.state.debt(_character(ruling, command.character))
    if not net([debt]):
        raise Refusal("nothing_owed", f"Nothing is owed to or by {debt.character or 'a player with no name'}.")
    ruling.emit(DebtChanged(-debt))
    if command.waive:
        ruling.emit(Adjusted(-debt, "waived"))
    else:
        ruling.settle = (debt,)
    ruling.summary = f"{'Waived' if command.waive else 'Settled'}: {describe(debt, 'was owed', 'owed')}"


def count_down(ruling: Ruling) -> None:
    """Follow all that a ruling hands over in the box. What is not there comes off its card, and is owed."""
    if not (ruling.state.box or ruling.state.debts):
        return
    for transfer in ruling.exchanged:
        _take_from_box(ruling, transfer)

    asked = Transfer(ruling.by, ruling.refund - ruling.take, by_element(ruling.hand_out))
    left = Counter(_hand_over(ruling, asked).quintessence)
    payouts, ruling.hand_out = ruling.hand_out, []
    for payout in payouts:
        if amount := min(payout.amount, left[payout.element]):
            left[payout.element] -= amount
            ruling.hand_out.append(replace(payout, amount=amount))
    ruling.settle = net([_hand_over(ruling, _set_off(ruling, transfer)) for transfer in ruling.settle])

    for element, holding in ruling.state.box.items():
        was = ruling.before.box.get(element)
        if element != DRACHMA and was and was.at == holding.at and holding.left < was.left:
            if holding.left <= 0 < was.left:
                ruling.tell_gameops(NoticeKind.LOW_STOCK, f"The map has run out of {element}.")
            elif is_low(holding) and (was.left == was.counted or not is_low(was)):
                ruling.tell_gameops(NoticeKind.LOW_STOCK, f"The map has only {holding.left:,} {element} left.")


def describe(transfer: Transfer, gets: str, gives: str) -> str:
    """As in "Geo got 2 drachma and gave back 3 Fire", with the caller's verbs."""
    parts = []
    for verb, side in ((gets, transfer), (gives, -transfer)):
        quintessence = {element: amount for element, amount in side.quintessence.items() if amount > 0}
        if quintessence or side.drachma > 0:
            parts.append(f"{verb} {in_words(quintessence, max(side.drachma, 0))}")
    return f"{transfer.character or 'A player with no name'} {' and '.join(parts)}"


def require_reason(typed: str) -> str:
    if reason := " ".join(typed.split()):
        return reason
    raise Refusal("no_reason", "Give a reason, so that the other refs can tell why.")


def _set_off(ruling: Ruling, transfer: Transfer) -> Transfer:
    """Nobody gives back what they are still owed, and nobody is refunded what they have yet to pay."""
    debt = ruling.state.debt(transfer.character)

    def cancelled(amount: int, owed: int) -> int:
        return 0 if amount * owed >= 0 else min(amount, -owed, key=abs)

    quintessence = {each: cancelled(n, debt.quintessence.get(each, 0)) for each, n in transfer.quintessence.items()}
    return _book(
        ruling, transfer, Transfer(transfer.character, cancelled(transfer.drachma, debt.drachma), quintessence)
    )


def _hand_over(ruling: Ruling, transfer: Transfer) -> Transfer:
    """As much of a transfer as the stock allows."""
    box = ruling.state.box
    short = {each: max(0, n - max(0, box[each].left)) for each, n in transfer.quintessence.items() if each in box}
    possible = _book(ruling, transfer, Transfer(transfer.character, 0, short))
    _take_from_box(ruling, possible)
    return possible


def _book(ruling: Ruling, transfer: Transfer, part: Transfer) -> Transfer:
    """Put `part` of a transfer in the ledger, and return the rest."""
    for owed in net([part]):
        ruling.emit(DebtChanged(owed))
        ruling.owed.append(owed)
    return next(iter(net([transfer, -part])), Transfer(transfer.character))


def _take_from_box(ruling: Ruling, transfer: Transfer) -> None:
    amounts = {DRACHMA: transfer.drachma, **transfer.quintessence}
    if counted := {what: -amount for what, amount in amounts.items() if amount and what in ruling.state.box}:
        ruling.emit(BoxChanged(counted))


def _character(ruling: Ruling, typed: str | None) -> str | None:
    """A debt can outlive its character's record, as when their only grant is voided."""
    if typed is None or any(debt.character == typed for debt in ruling.state.debts):
        return typed
    return ruling.state.character_names.find(typed)


def _transfer(ruling: Ruling, character: str | None, drachma: int, quintessence: Mapping[str, int]) -> Transfer:
    amounts = {QUINTESSENCE_NAMES.find(element): amount for element, amount in quintessence.items()}
    for transfer in net([Transfer(_character(ruling, character), drachma, amounts)]):
        return transfer
    raise Refusal("bad_adjustment", "Give an amount of drachma or of quintessence other than 0.")
