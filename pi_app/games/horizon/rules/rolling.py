"""Which dice a player may roll, and what becomes of a roll that is undone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from pi_app.games.horizon import commands, dice
from pi_app.games.horizon.dice import Die, DieReason, Pool, RolledDie
from pi_app.games.horizon.events import Rolled, RolledOff, RollEvent, UndoneRollsKept
from pi_app.games.horizon.rules import resolving
from pi_app.games.horizon.rules.order import Context, require_turn
from pi_app.games.horizon.state import Character, Expedition, Step
from pi_app.games.interface import Event, Refusal


def roll(context: Context, move: commands.Roll) -> None:
    require_turn(context, move.seat, Step.ROLL, Step.DRAW, Step.ROLL_OFF)
    step, hand = context.play.step, _checked_hand(context.play, move)
    lying = context.play.lying.get(move.seat, ())
    rolled = dice.roll(hand, lying, context.rng) if move.faces is None else dice.enter(hand, lying, move.faces)
    context.summary = f"{context.name(move.seat)} rolls {dice.total(rolled)} on {dice.in_words(d.sides for d in hand)}"
    if step is Step.ROLL_OFF:
        context.record(RolledOff(move.seat, rolled))
        resolving.settle_roll_off(context)
        return
    context.record(Rolled(move.seat, rolled))
    if step is Step.DRAW:
        resolving.offer_draw(context)
    else:
        resolving.next_qualifier(context)


def keep_undone_rolls(context: Context, before: Expedition, undone: Iterable[Event]) -> None:
    """Keep undone rolls in the order first rolled, so that their player gets the same faces again.

    They are matched by size and kept until used, so that no choice of dice or order of moves
    avoids a bad face.
    """
    lying: dict[int, tuple[RolledDie, ...]] = dict(before.lying)
    for event in reversed([event for event in undone if isinstance(event, RollEvent)]):
        lying[event.seat] = (*event.roll, *lying.get(event.seat, ()))
    if lying != context.play.lying:
        context.record(UndoneRollsKept(context.tale.number, lying))


def _checked_hand(expedition: Expedition, move: commands.Roll) -> tuple[Die, ...]:
    character, turn = expedition.characters[move.seat], expedition.turn
    if expedition.step is Step.ROLL_OFF:
        same = turn.part_of(move.seat).hand
        _require(move.hand in ((), same), "A roll-off uses the same dice as before.")
        return same
    reasons = Counter(die.reason for die in move.hand)
    if expedition.step is Step.DRAW:
        _require(reasons == {DieReason.SUPPLY: 1}, "Draw further dice from the Supplies, one at a time.")
    elif move.seat == turn.narration.seat:
        _require(reasons[DieReason.SUPPLY] == 1, "The narrator takes exactly one die from the Supplies.")
        _require(not reasons[DieReason.PILE], "The narrator's own dice are for a Talent, Competency or Discovery.")
    else:
        _require(reasons[DieReason.SUPPLY] <= 1, "A Qualification may add only one die from the Supplies.")
        _require(
            not character.pile or reasons[DieReason.PILE] == 1, "A Qualification starts with one die from your pile."
        )
        _require(bool(move.hand), "Your pile is empty, so take a die from the Supplies.")
    _require(reasons[DieReason.TALENT] <= 1, "One die serves for your Talent and all your Competencies.")
    _require_citations(character, move.hand)
    _require_among(dice.drawn(move.hand), expedition.supplies, "the Supplies")
    _require_among(dice.own(move.hand), character.pile, "your pile")
    return move.hand


def _require_citations(character: Character, hand: tuple[Die, ...]) -> None:
    named = all((die.reason is DieReason.CITATION) == (die.cites is not None) for die in hand)
    _require(named, "A citation's die, and no other, names the Discovery that it cites.")
    cited = [die.cites for die in hand if die.cites is not None]
    _require(set(cited) <= set(character.sheet), "You may cite only the Discoveries on your own sheet.")
    _require(len(set(cited)) == len(cited), "Each Discovery earns one die.")


def _require_among(wanted: Pool, held: Pool, where: str) -> None:
    if missing := dice.without(wanted, held):
        raise Refusal(
            "bad_die", f"There is no d{missing[0]} left in {where}. Dice there: {dice.in_words(held) or 'none'}."
        )


def _require(rule_holds: bool, rule: str) -> None:
    if not rule_holds:
        raise Refusal("bad_hand", rule)
