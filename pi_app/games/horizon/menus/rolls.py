"""The menus for choosing dice and rolling them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pi_app.games.horizon import commands, dice
from pi_app.games.horizon.dice import Die, DieReason, Pool
from pi_app.games.horizon.menus import reports
from pi_app.games.horizon.roles import ROLE_DESCRIPTIONS
from pi_app.games.horizon.state import Step
from pi_app.games.horizon.view import MenuContext
from pi_app.games.story.context import listed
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
        [
            f"Do you draw more dice? You may take {more}.",
            f"Your total is {context.turn.total}.",
            *_details_waiting(context),
        ],
    )


def _details_waiting(context: MenuContext) -> list[str]:
    view = context.view
    return [
        f"{view.name(part.seat)} rolled {part.total} for {view.quoted(part.label)}." for part in context.turn.unjudged
    ]


def roll_off(context: MenuContext) -> Question:
    question = _roll_question(context, context.turn.part_of(context.seat).hand)
    choices = question.choices
    if len(context.turn.roll_offs) > MAX_TIES_FOR_SCRIPTS:
        # Real dice stay on offer, but a script that always enters the same faces would tie for ever.
        choices = [replace(each, meta=each.id == "enter") for each in choices]
    return Question(
        ["Tied for lowest", *question.lines, *reports.last_turn(context)],
        choices,
        ["Who narrates next? Roll off.", reports.last_turn_in_full(context)],
    )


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
        [
            Choice(
                f"die:{sides}",
                f"d{sides}",
                partial(then, context, fuller),
                note=f"Rolls 1 to {sides} ({left.count(sides)} left)",
            )
            for sides, fuller in hands.items()
        ],
        [f"Which die do you take from {'the Supplies' if reason is DieReason.SUPPLY else 'your pile'}?"],
    )


def _extras(context: MenuContext, hand: Hand) -> Question:
    question, reasons = _roll_question(context, hand), {die.reason for die in hand}
    lines, choices = list(question.lines), list(question.choices)
    if spare := _left(context, hand, DieReason.PILE):
        lines.append(f"Spare: {dice.in_words(spare)}")
        if DieReason.TALENT not in reasons:
            pick = partial(_pick, context, hand, DieReason.TALENT, _extras)
            phone = "Add a die for my Talent or a Competency"
            choices.append(Choice("talent", "+1 die: Talent or Competency", pick, phone=phone, note=_skills(context)))
        if _uncited(context, hand):
            phone = "Add a die for a Discovery of mine"
            choices.append(Choice("cite", "+1 die: cite a Discovery", partial(_cite, context, hand), phone=phone))
    if DieReason.SUPPLY not in reasons and context.play.supplies:
        pick = partial(_pick, context, hand, DieReason.SUPPLY, _extras)
        phone, note = "Add a die from the Supplies", "You keep it if your detail is accepted."
        choices.append(Choice("supply", "+1 die: Supplies", pick, phone=phone, note=note))
    return Question(lines, choices, question.phone, context.view.lesson)


def _skills(context: MenuContext) -> str:
    member = context.play.member(context.seat)
    assert member
    talent = ROLE_DESCRIPTIONS[member.character.role].talent.removesuffix(".")
    return " · ".join([talent, *map(context.view.say, member.competencies)])


def _uncited(context: MenuContext, hand: Hand) -> list[str]:
    cited = {die.cites for die in hand}
    return [label for label in reversed(context.character.sheet) if label not in cited]


def _cite(context: MenuContext, hand: Hand) -> Question:
    pick = partial(_pick, context, hand, DieReason.CITATION, _extras)
    choices = [
        Choice(f"cite:{each}", context.view.brief(each, 40), partial(pick, each), phone=context.view.say(each))
        for each in _uncited(context, hand)
    ]
    return Question(["Cite which?"], choices, ["Which of your Discoveries plays a part in what you told?"])


def _roll_question(context: MenuContext, hand: Hand) -> Question:
    lines = [f"Roll {dice.in_words(die.sides for die in hand)}"]
    phone = [f"Roll {listed(f'a d{die.sides}' for die in hand)}."]
    if context.play.step is Step.ROLL:
        # With nothing typed, this is where a player learns the label to copy onto paper.
        label = context.turn.part_of(context.seat).label
        lines.append(f"for {context.view.brief(label)}")
        phone.append(f"It is for {context.view.quoted(label)}.")
    if len(dice.drawn(hand)) == len(context.play.supplies) > 0 and context.turn.succeeded is None:
        lines.append("It is the last die!")
        phone.append("This takes the last die, so the game ends with this turn.")
    table = Choice("roll", "Roll for me", commands.Roll(hand, seat=context.seat))
    if not dice.may_enter(hand, context.own.bound):
        kept = "Undone dice keep their faces."
        return Question([*lines, kept], [table], [*phone, kept])
    real = Choice("enter", "Enter real dice", partial(_face, context, hand, ()))
    return Question(lines, [real, table] if context.character.rolls_real_dice else [table, real], phone)


def _face(context: MenuContext, hand: Hand, faces: tuple[int, ...]) -> Question:
    sides, last = hand[len(faces)].sides, len(faces) == len(hand) - 1
    choices = []
    for face in range(1, sides + 1):
        more = (*faces, face)
        then = commands.Roll(hand, more, seat=context.seat) if last else partial(_face, context, hand, more)
        choices.append(Choice(f"face:{face}", str(face), then))
    progress = [f"Die {len(faces) + 1} of {len(hand)}, sum {sum(faces)}"] if len(hand) > 1 else []
    return Question([f"The d{sides} shows...", *progress], choices, [f"What does the d{sides} show?", *progress])
