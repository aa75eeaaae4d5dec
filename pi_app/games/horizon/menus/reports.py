"""Read-only screens, so that a table with boxes and no shared screen misses nothing."""

from __future__ import annotations

from pi_app.games.horizon import dice
from pi_app.games.horizon.roles import ROLE_DESCRIPTIONS
from pi_app.games.horizon.state import Narration, StatementStatus, Step
from pi_app.games.horizon.view import Member, MenuContext
from pi_app.games.story.context import listed
from pi_app.games.story.questions import Question


def waiting(context: MenuContext) -> Question:
    view, step = context.view, context.play.step
    lines = [f"{view.name(view.up[0])} is to {context.play.task}."]
    if step in (Step.ROLL, Step.QUALIFY, Step.DRAW, Step.JUDGE):
        lines += turn_so_far(context)
    elif context.play.turn and step in (Step.NARRATE, Step.ROLL_OFF):
        lines += last_turn(context)
    elif view.last_move:
        lines.append(view.last_move.summary)
    return Question([*lines, *supplies(context)])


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
    return Question([headline, *_standings(context), *last_turn(context)])


def sheet(context: MenuContext, member: Member) -> Question:
    view, character = context.view, member.character
    calling = ROLE_DESCRIPTIONS[character.role]
    return Question(
        [
            f"{character.role}: {member.score.total}",
            f"Pile: {dice.in_words(character.pile) or 'empty'}",
            *(f"{item.points}: {item.rule}" for item in member.score.items),
            f"Goal: {calling.goal}",
            f"Talent: {calling.talent}",
            f"Restriction: {calling.restriction}",
            f"Competencies: {', '.join(map(view.brief, member.competencies)) or 'none yet'}",
            f"Discoveries: {', '.join(map(view.brief, character.sheet)) or 'none yet'}",
        ]
    )


def so_far(context: MenuContext) -> Question:
    view, play = context.view, context.play
    ratified = (each for each in play.statements if each.standing is StatementStatus.RATIFIED)
    lines = [
        *([f"Supplies: {dice.in_words(play.supplies)}"] if play.supplies else []),
        *_standings(context),
        *(f"{each.world.label}: {view.brief(each.label, 60)}" for each in ratified),
        *(f"{view.brief(each.label)} ({', '.join(each.tags) or 'other'})" for each in play.chart),
    ]
    return Question(lines or ["Nothing is ratified yet."])


def _standings(context: MenuContext) -> list[str]:
    return [f"{each.score.total} {context.view.name(each.seat)}, {each.character.role}" for each in context.play.crew]
