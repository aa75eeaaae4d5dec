"""What a successful move earns."""

from __future__ import annotations

from collections.abc import Iterable

from pi_app.games.attunement import laws
from pi_app.games.attunement.cards import Payout
from pi_app.games.attunement.state import State


def earned(before: State, after: State, affected: Iterable[str], by: str | None, now: float) -> dict[str, Payout]:
    """Each of the `affected` cities pays if it has just become complete, unless it is spent."""
    payouts = {}
    for city in sorted(affected):
        was_complete = laws.is_complete(before.board, before.attunements, city)
        if laws.is_complete(after.board, after.attunements, city) and not was_complete:
            unspent = after.house_rules.multipliers(after.boost_level(city, by, now))[after.times_paid.get(city, 0) :]
            if unspent and (amount := len(after.board.destinations[city]) * unspent[0]):
                payouts[city] = Payout(city, after.board.cities[city].element, amount)
    return payouts
