"""Read-only screens, so that a table with boxes and no shared screen misses nothing."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pi_app.games.horizon import dice
from pi_app.games.horizon.roles import ROLE_DESCRIPTIONS
from pi_app.games.horizon.state import Narration, StatementStatus, Step, TurnKind
from pi_app.games.horizon.view import Member, MenuContext
from pi_app.games.screen import Lesson
from pi_app.games.story.context import listed
from pi_app.games.story.questions import Question
from pi_app.games.story.views import counted


def waiting(context: MenuContext) -> Question:
    view, step = context.view, context.play.step
    up = view.name(view.up[0])
    lines, phone = [f"{up} is to {context.play.task}."], [f"Waiting for {up} to {context.play.task}."]
    if step in (Step.ROLL, Step.QUALIFY, Step.DRAW, Step.JUDGE):
        lines += turn_so_far(context)
        phone.append(venture(context))
    elif context.play.turn and step in (Step.NARRATE, Step.ROLL_OFF):
        lines += last_turn(context)
        phone.append(last_turn_in_full(context))
    elif view.last_move:
        lines.append(view.last_move.summary)
        phone.append(f"Last move: {view.last_move.summary}")
    lesson = view.lesson and Lesson(about=view.lesson.about)
    return Question([*lines, *supplies(context)], (), [*phone, *supplies_in_full(context)], lesson)


def venture(context: MenuContext) -> str:
    """A sentence on what the narrator is attempting."""
    view, turn = context.view, context.turn
    narration, subject = turn.narration, view.quoted(turn.subject)
    typed = f": {view.quoted(narration.label)}" if view.words[narration.label] else ""
    attempt = {
        TurnKind.DISCOVERY: f"finds {subject}",
        TurnKind.EXPLOITATION: f"Exploits {subject}{typed}",
        TurnKind.WAY_HOME: f"seeks the way home{typed}",
    }[turn.venture]
    return f"{view.name(narration.seat)} {attempt}" + (f", and rolled {narration.total}." if narration.roll else ".")


def last_turn_in_full(context: MenuContext) -> str:
    turn = context.turn
    what = context.view.quoted(turn.subject)
    what = f"The Exploitation of {what}" if turn.venture is TurnKind.EXPLOITATION else what
    return f"{what} {'came true' if turn.succeeded else 'came to nothing'}, with a total of {turn.total}."


def supplies_in_full(context: MenuContext) -> list[str]:
    play = context.play
    if not play.stocked:
        return []
    if not play.supplies:
        return ["The last die is drawn, so this is the last turn."]
    warning = " The game could end with this turn." if play.could_be_last else ""
    return [f"{counted(len(play.supplies), 'die is', 'dice are')} left in the Supplies.{warning}"]


def last_turn(context: MenuContext) -> list[str]:
    turn = context.turn
    rerolls = [
        f"{context.view.name(seat)} ({dice.total(roll)})"
        for roll_off in turn.roll_offs[-1:]
        for seat, roll in roll_off.rolls.items()
    ]
    verdict = f"Turn {turn.number} {'stood' if turn.succeeded else 'failed'}: {turn.total}"
    return [verdict, f"Roll-off: {', '.join(rerolls)}"] if rerolls else [verdict]


def supplies(context: MenuContext) -> list[str]:
    if not context.play.stocked:
        return []
    return [f"Supplies: {len(context.play.supplies)}" if context.play.supplies else "Last die drawn!"]


def turn_so_far(context: MenuContext) -> list[str]:
    return [
        context.view.brief(context.turn.subject),
        *(roll(context, part) for part in context.turn.parts if part.roll),
    ]


def roll(context: MenuContext, part: Narration) -> str:
    faces = f" ({'+'.join(str(rolled.face) for rolled in part.roll)})" if len(part.roll) > 1 else ""
    verdict = {None: "", True: ", accepted", False: ", rejected"}[part.accepted]
    return f"{context.view.name(part.seat)}: {part.total}{faces}{verdict}"


def result(context: MenuContext) -> Question:
    view, winners = context.view, context.play.winners
    headline = f"{listed(map(view.name, winners))} {'wins' if len(winners) == 1 else 'share the win'}!"
    scores = (
        f"{view.name(each.seat)}, the {each.character.role}: {counted(each.score.total, 'point')}"
        for each in context.play.crew
    )
    return Question([headline, *_standings(context), *last_turn(context)], (), [headline, *scores])


def sheet(context: MenuContext, member: Member) -> Question:
    view, character = context.view, member.character
    calling = ROLE_DESCRIPTIONS[character.role]

    def facts(say: Callable[[str], str]) -> list[str]:
        return [
            f"Pile: {dice.in_words(character.pile) or 'empty'}",
            *(f"{item.rule}: {item.points}" for item in member.score.items),
            f"Goal: {calling.goal}",
            f"Talent: {calling.talent}",
            f"Restriction: {calling.restriction}",
            f"Competencies: {', '.join(map(say, member.competencies)) or 'none yet'}",
            f"Discoveries: {', '.join(map(say, character.sheet)) or 'none yet'}",
        ]

    heading = f"You are the {character.role}, with {counted(member.score.total, 'point')}."
    return Question([f"{character.role}: {member.score.total}", *facts(view.brief)], (), [heading, *facts(view.say)])


def so_far(context: MenuContext) -> Question:
    view, play = context.view, context.play
    ratified = [each for each in play.statements if each.standing is StatementStatus.RATIFIED]

    def facts(say: Callable[[str], str]) -> list[str]:
        return [
            *([f"Supplies: {dice.in_words(play.supplies)}"] if play.supplies else []),
            *_standings(context),
            *(f"{each.world.label}: {say(each.label)}" for each in ratified),
            *(f"{say(each.label)} ({', '.join(each.tags) or 'other'})" for each in play.chart),
        ] or ["Nothing is ratified yet."]

    return Question(facts(partial(view.brief, width=60)), (), ["The story so far", *facts(view.say)])


def _standings(context: MenuContext) -> list[str]:
    return [f"{context.view.name(each.seat)}, {each.character.role}: {each.score.total}" for each in context.play.crew]
