"""Screens that only tell, so that a table with boxes and no shared screen misses nothing."""

from __future__ import annotations

from pi_app.games.horizon import dice
from pi_app.games.horizon.menus.asking import Asking
from pi_app.games.horizon.roles import CALLINGS
from pi_app.games.horizon.state import Narration, Standing, Step
from pi_app.games.horizon.view import Member
from pi_app.games.story.questions import Question
from pi_app.games.story.telling import listed


def waiting(asking: Asking) -> Question:
    view, step = asking.view, asking.play.step
    lines = [f"{view.name(view.up[0])} is to {asking.play.task}."]
    if step in (Step.ROLL, Step.QUALIFY, Step.DRAW, Step.JUDGE):
        lines += turn_so_far(asking)
    elif asking.play.turn and step in (Step.NARRATE, Step.ROLL_OFF):
        lines += last_turn(asking)
    elif view.last_move:
        lines.append(view.last_move.summary)
    return Question([*lines, *supplies(asking)])


def last_turn(asking: Asking) -> list[str]:
    turn = asking.turn
    rerolls = [
        f"{asking.view.name(seat)} ({dice.total(roll)})"
        for roll_off in turn.roll_offs[-1:]
        for seat, roll in roll_off.rolls.items()
    ]
    verdict = f"Turn {turn.number} {'stood' if turn.succeeded else 'failed'}: {turn.total}"
    return [verdict, f"Roll-off: {', '.join(rerolls)}"] if rerolls else [verdict]


def supplies(asking: Asking) -> list[str]:
    if not asking.play.stocked:
        return []
    return [f"Supplies: {len(asking.play.supplies)}" if asking.play.supplies else "Last die drawn!"]


def turn_so_far(asking: Asking) -> list[str]:
    return [asking.view.brief(asking.turn.subject), *(roll(asking, part) for part in asking.turn.parts if part.roll)]


def roll(asking: Asking, part: Narration) -> str:
    faces = f" ({'+'.join(str(fallen.face) for fallen in part.roll)})" if len(part.roll) > 1 else ""
    verdict = {None: "", True: ", accepted", False: ", rejected"}[part.accepted]
    return f"{asking.view.name(part.seat)}: {part.total}{faces}{verdict}"


def result(asking: Asking) -> Question:
    view, winners = asking.view, asking.play.winners
    headline = f"{listed(map(view.name, winners))} {'wins' if len(winners) == 1 else 'share the win'}!"
    return Question([headline, *_standings(asking), *last_turn(asking)])


def sheet(asking: Asking, member: Member) -> Question:
    view, character = asking.view, member.character
    calling = CALLINGS[character.role]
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


def so_far(asking: Asking) -> Question:
    view, play = asking.view, asking.play
    truths = (each for each in play.statements if each.standing is Standing.RATIFIED)
    lines = [
        *([f"Supplies: {dice.in_words(play.supplies)}"] if play.supplies else []),
        *_standings(asking),
        *(f"{each.world.label}: {view.brief(each.label, 60)}" for each in truths),
        *(f"{view.brief(each.label)} ({', '.join(each.tags) or 'other'})" for each in play.chart),
    ]
    return Question(lines or ["Nothing is ratified yet."])


def _standings(asking: Asking) -> list[str]:
    return [f"{each.score.total} {asking.view.name(each.seat)}, {each.character.role}" for each in asking.play.crew]
