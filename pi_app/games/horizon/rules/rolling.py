"""Which dice a player may roll, and what becomes of a roll that is undone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from pi_app.games.horizon import commands, dice
from pi_app.games.horizon.dice import Die, Fallen, Heap, Reason
from pi_app.games.horizon.events import LeftLying, Rolled, RolledOff, Throw
from pi_app.games.horizon.rules import resolving
from pi_app.games.horizon.rules.order import Ruling, expect
from pi_app.games.horizon.state import Character, Expedition, Step
from pi_app.games.interface import Event, Refusal


def roll(telling: Ruling, move: commands.Roll) -> None:
    expect(telling, move.seat, Step.ROLL, Step.DRAW, Step.ROLL_OFF)
    step, hand = telling.play.step, _checked_hand(telling.play, move)
    lying = telling.play.lying.get(move.seat, ())
    fallen = dice.roll(hand, lying, telling.rng) if move.faces is None else dice.enter(hand, lying, move.faces)
    telling.summary = f"{telling.name(move.seat)} rolls {dice.total(fallen)} on {dice.in_words(d.sides for d in hand)}"
    if step is Step.ROLL_OFF:
        telling.record(RolledOff(move.seat, fallen))
        resolving.settle_roll_off(telling)
        return
    telling.record(Rolled(move.seat, fallen))
    if step is Step.DRAW:
        resolving.offer_draw(telling)
    else:
        resolving.go_round(telling)


def leave_lying(telling: Ruling, before: Expedition, undone: Iterable[Event]) -> None:
    """Undone dice wait for their player, ahead of any undone earlier, which were rolled later.

    They wait by size, through whatever else happens, so that no choice of dice or order of moves
    is rid of a bad face.
    """
    lying: dict[int, tuple[Fallen, ...]] = dict(before.lying)
    for throw in reversed([event for event in undone if isinstance(event, Throw)]):
        lying[throw.seat] = (*throw.roll, *lying.get(throw.seat, ()))
    if lying != telling.play.lying:
        telling.record(LeftLying(telling.tale.number, lying))


def _checked_hand(expedition: Expedition, move: commands.Roll) -> tuple[Die, ...]:
    character, turn = expedition.characters[move.seat], expedition.turn
    if expedition.step is Step.ROLL_OFF:
        same = turn.part_of(move.seat).hand
        _require(move.hand in ((), same), "A roll-off uses the same dice as before.")
        return same
    reasons = Counter(die.reason for die in move.hand)
    if expedition.step is Step.DRAW:
        _require(reasons == {Reason.SUPPLY: 1}, "Draw further dice from the Supplies, one at a time.")
    elif move.seat == turn.narration.seat:
        _require(reasons[Reason.SUPPLY] == 1, "The narrator takes exactly one die from the Supplies.")
        _require(not reasons[Reason.PILE], "The narrator's own dice are for a Talent, Competency or Discovery.")
    else:
        _require(reasons[Reason.SUPPLY] <= 1, "A Qualification may add only one die from the Supplies.")
        _require(not character.pile or reasons[Reason.PILE] == 1, "A Qualification starts with one die from your pile.")
        _require(bool(move.hand), "Your pile is empty, so take a die from the Supplies.")
    _require(reasons[Reason.TALENT] <= 1, "One die serves for your Talent and all your Competencies.")
    _require_citations(character, move.hand)
    _require_among(dice.drawn(move.hand), expedition.supplies, "the Supplies")
    _require_among(dice.own(move.hand), character.pile, "your pile")
    return move.hand


def _require_citations(character: Character, hand: tuple[Die, ...]) -> None:
    named = all((die.reason is Reason.CITATION) == (die.cites is not None) for die in hand)
    _require(named, "A citation's die, and no other, names the Discovery that it cites.")
    cited = [die.cites for die in hand if die.cites is not None]
    _require(set(cited) <= set(character.sheet), "You may cite only the Discoveries on your own sheet.")
    _require(len(set(cited)) == len(cited), "Each Discovery earns one die.")


def _require_among(wanted: Heap, held: Heap, where: str) -> None:
    if missing := dice.without(wanted, held):
        raise Refusal(
            "bad_die", f"There is no d{missing[0]} left in {where}. Dice there: {dice.in_words(held) or 'none'}."
        )


def _require(rule_holds: bool, rule: str) -> None:
    if not rule_holds:
        raise Refusal("bad_hand", rule)
