"""What refs and GameOps know of the play. The board changes seldom, so pages fetch it apart."""

from __future__ import annotations

from msgspec import Struct

from pi_app.games.attunement.cards import Card, Transfer
from pi_app.games.attunement.house_rules import Consequence, HouseRules
from pi_app.games.attunement.rules.stock import is_low
from pi_app.games.attunement.state import DRACHMA, Boost, Character, Holding, Move, Note, Stake, State
from pi_app.games.attunement.zodiac import String, golden_arcs, golden_strings

OVERUSE_SECONDS = 10 * 60


class RefView(Struct, frozen=True):
    """`characters` has the most recent movers first, and `overuse` counts their moves in ten minutes."""

    attunements: dict[str, str]
    streak: int
    next_failure: tuple[Consequence, ...]
    times_paid: dict[str, int]
    house_rules: HouseRules
    characters: dict[str, Character]
    overuse: dict[str, int]
    boosts: tuple[Boost, ...]
    claims: dict[str, str]
    golden_strings: tuple[String, ...]
    golden_arcs: tuple[str, ...]
    wheel_started: bool
    seated: dict[int, str]
    queue: tuple[str, ...]
    retired: tuple[str, ...]
    stakes: dict[int, Stake]
    last_move: Move | None
    cards: tuple[Card, ...]
    paused: bool
    notes: tuple[Note, ...]
    box: dict[str, Holding]
    low_stock: tuple[str, ...]
    debts: tuple[Transfer, ...]
    neutral_signs: dict[str, str]


def ref_view(state: State, now: float) -> RefView:
    moves = [(move.by, move) for move in reversed(state.recent_moves) if move.by]
    overuse: dict[str, int] = {}
    for name, move in moves:
        if not move.quiet and now - move.at < OVERUSE_SECONDS:
            overuse[name] = overuse.get(name, 0) + 1
    recent_first = [*(name for name, _ in moves), *reversed(state.characters)]
    characters = {name: state.character(name) for name in recent_first}
    return RefView(
        attunements=state.attunements,
        streak=state.streak,
        next_failure=state.house_rules.ladder.consequences(state.streak + 1),
        times_paid=state.times_paid,
        house_rules=state.house_rules,
        characters=characters,
        overuse=overuse,
        boosts=tuple(boost for boost in state.boosts if boost.in_force(now)),
        claims=state.claims,
        golden_strings=golden_strings(state.board),
        golden_arcs=golden_arcs(state.board),
        wheel_started=state.wheel_started,
        seated=state.sitters(),
        queue=state.waiting(),
        retired=tuple(filter(state.passes.is_retired, state.everyone())) if state.passes.retired else (),
        stakes=state.live_stakes(),
        last_move=state.recent_moves[-1] if state.recent_moves else None,
        cards=state.cards,
        paused=state.paused,
        notes=state.notes,
        box=state.box,
        low_stock=tuple(what for what, holding in state.box.items() if what != DRACHMA and is_low(holding)),
        debts=state.debts,
        neutral_signs=state.neutral_signs,
    )
