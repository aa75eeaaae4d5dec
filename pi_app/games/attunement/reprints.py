"""What must be printed again when the house rules or the board change."""

from __future__ import annotations

from pi_app.games.attunement.board import Board
from pi_app.games.attunement.house_rules import HouseRules

RULES_PRINTED_ON = {
    "every Attune City slip": ("attune_cost", "reattune_cost"),
    "the Oscillate slip": ("oscillation_cost", "oscillation_cost_per_city", "oscillation_rest_minutes"),
    "the Road slip": ("road_cost",),
}
ONLY_ON_THE_CRIB = ("oscillation_reward_cap", "large_reward", "payout_multipliers", "ladder", "stranded_cities_fall")
CRIB = "the ref’s crib"


def outdated_by_rules(old: HouseRules, new: HouseRules) -> list[str]:
    """The slips whose numbers change, and the crib, which has them all."""

    def any_changed(rules: tuple[str, ...]) -> bool:
        return any(getattr(old, rule) != getattr(new, rule) for rule in rules)

    slips = [slip for slip, rules in RULES_PRINTED_ON.items() if any_changed(rules)]
    return [*slips, CRIB] if slips or any_changed(ONLY_ON_THE_CRIB) else []


def on_the_slips(board: Board) -> dict[str, object]:
    """What each concept's slip takes from the board."""
    return {name: (each.colour, each.glyph, board.texts.concepts.get(name)) for name, each in board.concepts.items()}


def on_the_crib(board: Board) -> object:
    notes = {name: city.note for name, city in board.cities.items() if city.note}
    return board.concepts, board.texts, board.magisteria, notes


def outdated_by_board(old: Board, new: Board) -> list[str]:
    """The stickers, slips and crib that a revised board no longer matches."""

    def on_the_stickers(board: Board) -> dict[str, object]:
        return {name: (each.colour, each.glyph) for name, each in board.concepts.items()}

    restyled = sorted(name for name, _ in on_the_stickers(new).items() - on_the_stickers(old).items())
    slips = sorted(name for name, _ in on_the_slips(new).items() - on_the_slips(old).items())
    return [
        *([f"the stickers for {', '.join(restyled)}"] if restyled else []),
        *([f"the slips for {', '.join(slips)}"] if slips else []),
        *([CRIB] if on_the_crib(old) != on_the_crib(new) else []),
    ]


def reprint_reminder(items: list[str]) -> list[str]:
    """One sentence, or none if there is nothing to print."""
    *most, last = dict.fromkeys(sorted(items, key=CRIB.__eq__)) or [""]
    return [f"Reprint {', '.join(most)}{' and ' * bool(most)}{last}."] if items else []
