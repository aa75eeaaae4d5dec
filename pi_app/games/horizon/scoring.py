"""The score, itemised by rule."""

from __future__ import annotations

from msgspec import Struct

from pi_app.games.horizon.roles import CALLINGS, Role
from pi_app.games.horizon.state import Deed, Expedition

NEVER_HOME = 0
WORTH = {
    Role.GOVERNOR: 3,
    Role.MISSIONARY: 2,
    Role.GENERAL: 2,
    Role.ANTHROPOLOGIST: 3,
    Role.NATURALIST: 3,
    Role.MERCHANT: 4,
    Role.GUIDE: 3,
}
WORTH_TO_A_GENERAL_AT_HOME = 3


class Item(Struct, frozen=True):
    """One rule's share of a score: `each` points for each of these Discoveries."""

    rule: str
    each: int
    discoveries: tuple[str, ...]
    points: int


class Score(Struct, frozen=True):
    items: tuple[Item, ...]
    total: int


def score(expedition: Expedition, seat: int) -> Score:
    """What a player would have if the game ended now."""
    character = expedition.characters[seat]
    last_home = expedition.last_home.get(seat, NEVER_HOME)
    earned = {("Discoveries on the sheet", 1): list(character.sheet)}
    for deed in expedition.deeds:
        if deed.role is character.role:
            earned.setdefault(_rule(deed, last_home), []).append(deed.discovery)
    items = tuple(Item(rule, each, tuple(labels), each * len(labels)) for (rule, each), labels in earned.items())
    return Score(items, sum(item.points for item in items))


def scores(expedition: Expedition) -> dict[int, Score]:
    """Everyone who has had a character, the best first."""
    scored = ((seat, score(expedition, seat)) for seat in sorted(expedition.characters))
    return dict(sorted(scored, key=lambda each: -each[1].total))


def winners(scored: dict[int, Score]) -> tuple[int, ...]:
    """Equal totals share the win."""
    best = max((each.total for each in scored.values()), default=0)
    return tuple(seat for seat, each in scored.items() if each.total == best)


def _rule(deed: Deed, last_home: int) -> tuple[str, int]:
    """The rule that a deed falls under, and its points."""
    calling = CALLINGS[deed.role]
    rule = f"{calling.seeks.plural.title()} {calling.deed}"
    match deed.role:
        case Role.GENERAL if last_home != NEVER_HOME:
            return f"{rule}, with the news brought home", WORTH_TO_A_GENERAL_AT_HOME
        case Role.NATURALIST if last_home < deed.turn:
            return f"{rule}, but not carried home", 0
        case Role.MERCHANT if last_home == NEVER_HOME:
            return f"{rule}, but the Merchant is not home", 0
    return rule, WORTH[deed.role]
