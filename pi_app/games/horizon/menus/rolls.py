"""The menus for choosing dice and rolling them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pi_app.games.horizon import commands, dice
from pi_app.games.horizon.dice import Die, DieReason, Pool
from pi_app.games.horizon.menus import reports
from pi_app.games.horizon.state import Step
from pi_app.games.horizon.view import MenuContext
from pi_app.games.story.questions import Choice, Question

MAX_TIES_FOR_SCRIPTS = 3

Hand = tuple[Die, ...]
NextQuestion = Callable[[MenuContext, Hand], Question]


def choose_dice(context: MenuContext) -> Question:
    qualifying_from_pile = context.seat != context.turn.narration.seat and context.character.pile
    return _pick(context, (), DieReason.PILE if qualifying_from_pile else DieReason.SUPPLY, _extras)


def draw(context: MenuContext) -> Question:
    more = min(context.turn.draws_left, len(context.play.supplies))
    return Question(
        [f"Draw up to {more} more?", *reports.turn_so_far(context)[1:]],
        [
            Choice("draw", "Draw a die", partial(_pick, context, (), DieReason.SUPPLY, _roll_question)),
            Choice("pass", "No more dice", commands.Pass(seat=context.seat)),
        ],
    )


def roll_off(context: MenuContext) -> Question:
    question = _roll_question(context, context.turn.part_of(context.seat).hand)
    choices = question.choices
    if len(context.turn.roll_offs) > MAX_TIES_FOR_SCRIPTS:
        # Real dice stay on offer, but a script that always enters the same faces would tie for ever.
        choices = [replace(each, meta=each.id == "enter") for each in choices]
    return Question(["Tied for lowest", *question.lines, *reports.last_turn(context)], choices)


def _left(context: MenuContext, hand: Hand, reason: DieReason) -> Pool:
    if reason is DieReason.SUPPLY:
        return dice.without(context.play.supplies, dice.drawn(hand))
    return dice.without(context.character.pile, dice.own(hand))


def _pick(
    context: MenuContext, hand: Hand, reason: DieReason, then: NextQuestion, cites: str | None = None
) -> Question:
    left = _left(context, hand, reason)
    hands = {sides: (*hand, Die(sides, reason, cites)) for sides in reversed(left)}
    if len(hands) == 1:
        return then(context, hands[left[0]])
    return Question(
        ["Take a Supply die" if reason is DieReason.SUPPLY else "Pick from your pile", dice.in_words(left)],
        [Choice(f"die:{sides}", f"d{sides}", partial(then, context, fuller)) for sides, fuller in hands.items()],
    )


def _extras(context: MenuContext, hand: Hand) -> Question:
    question, reasons = _roll_question(context, hand), {die.reason for die in hand}
    lines, choices = list(question.lines), list(question.choices)
    if spare := _left(context, hand, DieReason.PILE):
        lines.append(f"Spare: {dice.in_words(spare)}")
        if DieReason.TALENT not in reasons:
            choices.append(
                Choice(
                    "talent", "+1 die: Talent or Competency", partial(_pick, context, hand, DieReason.TALENT, _extras)
                )
            )
        if _uncited(context, hand):
            choices.append(Choice("cite", "+1 die: cite a Discovery", partial(_cite, context, hand)))
    if DieReason.SUPPLY not in reasons and context.play.supplies:
        choices.append(Choice("supply", "+1 die: Supplies", partial(_pick, context, hand, DieReason.SUPPLY, _extras)))
    return Question(lines, choices)


def _uncited(context: MenuContext, hand: Hand) -> list[str]:
    cited = {die.cites for die in hand}
    return [label for label in reversed(context.character.sheet) if label not in cited]


def _cite(context: MenuContext, hand: Hand) -> Question:
    pick = partial(_pick, context, hand, DieReason.CITATION, _extras)
    choices = [
        Choice(f"cite:{each}", context.view.brief(each, 40), partial(pick, each)) for each in _uncited(context, hand)
    ]
    return Question(["Cite which?"], choices)


def _roll_question(context: MenuContext, hand: Hand) -> Question:
    lines = [f"Roll {dice.in_words(die.sides for die in hand)}"]
    if context.play.step is Step.ROLL:
        # With nothing typed, this is where a player learns the label to copy onto paper.
        lines.append(f"for {context.view.brief(context.turn.part_of(context.seat).label)}")
    if len(dice.drawn(hand)) == len(context.play.supplies) > 0 and context.turn.succeeded is None:
        lines.append("It is the last die!")
    table = Choice("roll", "Roll for me", commands.Roll(hand, seat=context.seat))
    if not dice.may_enter(hand, context.own.bound):
        return Question([*lines, "Undone dice keep their faces."], [table])
    real = Choice("enter", "Enter real dice", partial(_face, context, hand, ()))
    return Question(lines, [real, table] if context.character.rolls_real_dice else [table, real])


def _face(context: MenuContext, hand: Hand, faces: tuple[int, ...]) -> Question:
    sides, last = hand[len(faces)].sides, len(faces) == len(hand) - 1
    choices = []
    for face in range(1, sides + 1):
        more = (*faces, face)
        then = commands.Roll(hand, more, seat=context.seat) if last else partial(_face, context, hand, more)
        choices.append(Choice(f"face:{face}", str(face), then))
    progress = [f"Die {len(faces) + 1} of {len(hand)}, sum {sum(faces)}"] if len(hand) > 1 else []
    return Question([f"The d{sides} shows...", *progress], choices)
