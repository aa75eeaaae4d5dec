"""Picking up dice and rolling them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pi_app.games.horizon import commands, dice
from pi_app.games.horizon.dice import Die, Heap, Reason
from pi_app.games.horizon.menus import reports
from pi_app.games.horizon.menus.asking import Asking
from pi_app.games.horizon.state import Step
from pi_app.games.story.questions import Choice, Question

STUBBORN_TIES = 3

Hand = tuple[Die, ...]
Next = Callable[[Asking, Hand], Question]


def gather(asking: Asking) -> Question:
    qualifying_from_pile = asking.seat != asking.turn.narration.seat and asking.character.pile
    return _pick(asking, (), Reason.PILE if qualifying_from_pile else Reason.SUPPLY, _extras)


def draw(asking: Asking) -> Question:
    more = min(asking.turn.draws_left, len(asking.play.supplies))
    return Question(
        [f"Draw up to {more} more?", *reports.turn_so_far(asking)[1:]],
        [
            Choice("draw", "Draw a die", partial(_pick, asking, (), Reason.SUPPLY, _throw)),
            Choice("pass", "No more dice", commands.Pass(seat=asking.seat)),
        ],
    )


def roll_off(asking: Asking) -> Question:
    throw = _throw(asking, asking.turn.part_of(asking.seat).hand)
    choices = throw.choices
    if len(asking.turn.roll_offs) > STUBBORN_TIES:
        # Real dice stay on offer, but a script that always enters the same faces would tie for ever.
        choices = [replace(each, meta=each.id == "enter") for each in choices]
    return Question(["Tied for lowest", *throw.lines, *reports.last_turn(asking)], choices)


def _left(asking: Asking, hand: Hand, reason: Reason) -> Heap:
    if reason is Reason.SUPPLY:
        return dice.without(asking.play.supplies, dice.drawn(hand))
    return dice.without(asking.character.pile, dice.own(hand))


def _pick(asking: Asking, hand: Hand, reason: Reason, then: Next, cites: str | None = None) -> Question:
    left = _left(asking, hand, reason)
    hands = {sides: (*hand, Die(sides, reason, cites)) for sides in reversed(left)}
    if len(hands) == 1:
        return then(asking, hands[left[0]])
    return Question(
        ["Take a Supply die" if reason is Reason.SUPPLY else "Pick from your pile", dice.in_words(left)],
        [Choice(f"die:{sides}", f"d{sides}", partial(then, asking, fuller)) for sides, fuller in hands.items()],
    )


def _extras(asking: Asking, hand: Hand) -> Question:
    throw, reasons = _throw(asking, hand), {die.reason for die in hand}
    lines, choices = list(throw.lines), list(throw.choices)
    if spare := _left(asking, hand, Reason.PILE):
        lines.append(f"Spare: {dice.in_words(spare)}")
        if Reason.TALENT not in reasons:
            choices.append(
                Choice("talent", "+1 die: Talent or Competency", partial(_pick, asking, hand, Reason.TALENT, _extras))
            )
        if _uncited(asking, hand):
            choices.append(Choice("cite", "+1 die: cite a Discovery", partial(_cite, asking, hand)))
    if Reason.SUPPLY not in reasons and asking.play.supplies:
        choices.append(Choice("supply", "+1 die: Supplies", partial(_pick, asking, hand, Reason.SUPPLY, _extras)))
    return Question(lines, choices)


def _uncited(asking: Asking, hand: Hand) -> list[str]:
    cited = {die.cites for die in hand}
    return [label for label in reversed(asking.character.sheet) if label not in cited]


def _cite(asking: Asking, hand: Hand) -> Question:
    pick = partial(_pick, asking, hand, Reason.CITATION, _extras)
    choices = [
        Choice(f"cite:{each}", asking.view.brief(each, 40), partial(pick, each)) for each in _uncited(asking, hand)
    ]
    return Question(["Cite which?"], choices)


def _throw(asking: Asking, hand: Hand) -> Question:
    lines = [f"Roll {dice.in_words(die.sides for die in hand)}"]
    if asking.play.step is Step.ROLL:
        # With nothing typed, this is where a player learns the label to copy onto paper.
        lines.append(f"for {asking.view.brief(asking.turn.part_of(asking.seat).label)}")
    if len(dice.drawn(hand)) == len(asking.play.supplies) > 0 and asking.turn.succeeded is None:
        lines.append("It is the last die!")
    table = Choice("roll", "Roll for me", commands.Roll(hand, seat=asking.seat))
    if not dice.may_enter(hand, asking.own.bound):
        return Question([*lines, "Undone dice keep their faces."], [table])
    real = Choice("enter", "Enter real dice", partial(_face, asking, hand, ()))
    return Question(lines, [real, table] if asking.character.rolls_real_dice else [table, real])


def _face(asking: Asking, hand: Hand, faces: tuple[int, ...]) -> Question:
    sides, last = hand[len(faces)].sides, len(faces) == len(hand) - 1
    choices = []
    for face in range(1, sides + 1):
        more = (*faces, face)
        then = commands.Roll(hand, more, seat=asking.seat) if last else partial(_face, asking, hand, more)
        choices.append(Choice(f"face:{face}", str(face), then))
    progress = [f"Die {len(faces) + 1} of {len(hand)}, sum {sum(faces)}"] if len(hand) > 1 else []
    return Question([f"The d{sides} shows...", *progress], choices)
