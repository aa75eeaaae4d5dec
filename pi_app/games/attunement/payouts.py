"""What a successful move earns, and why."""

from __future__ import annotations

from collections.abc import Iterable

from pi_app.games.attunement import laws
from pi_app.games.attunement.cards import Payout
from pi_app.games.attunement.state import State

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def earned(before: State, after: State, affected: Iterable[str], by: str | None, now: float) -> dict[str, Payout]:
    """Each of the `affected` cities pays if it has just become complete, unless it is spent."""
    amounts = {
        city: len(after.board.destinations[city]) * _multiplier(after, city, by, now)
        for city in sorted(affected)
        if _is_complete(after, city) and not _is_complete(before, city)
    }
    return {city: Payout(city, after.board.cities[city].element, amount) for city, amount in amounts.items() if amount}


def explain(before: State, after: State, city: str, by: str | None, now: float) -> str:
    """Why a city pays what it does, or nothing. `after` has the move on it, but not yet its payouts."""
    if not _is_complete(after, city):
        bare = sorted(({city} | after.board.neighbours[city]) - after.attunements.keys())
        lack = f"{', '.join(bare)} {'are' if bare[1:] else 'is'} bare" if bare else "it has no routes"
        return f"{city}: nothing, as {lack}"
    if _is_complete(before, city):
        return f"{city}: nothing, as it was already complete"
    times, boost = after.times_paid.get(city, 0), after.boost_level(city, by, now)
    if not (multiplier := _multiplier(after, city, by, now)):
        return f"{city}: nothing, as it has paid {'once' if times == 1 else f'{times} times'}"
    routes = len(after.board.destinations[city])
    which = f"{ORDINALS[times]} payout" if times < len(ORDINALS) else f"payout number {times + 1}"
    boosted = f", with boost {boost}" if boost else ""
    return f"{city}: {routes} route{'s' * (routes != 1)} × {multiplier}, its {which}{boosted}"


def _is_complete(state: State, city: str) -> bool:
    return laws.is_complete(state.board, state.attunements, city)


def _multiplier(state: State, city: str, by: str | None, now: float) -> int:
    unspent = state.house_rules.multipliers(state.boost_level(city, by, now))[state.times_paid.get(city, 0) :]
    return unspent[0] if unspent else 0
