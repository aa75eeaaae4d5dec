"""What a seat shows. A box has four short lines, so each screen gives its key facts first."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pi_app.games.horizon.menus import reports, rolls, set_up, turns
from pi_app.games.horizon.state import Step
from pi_app.games.horizon.view import MenuContext, View
from pi_app.games.screen import MenuPath, Screen
from pi_app.games.story.questions import Choice, Question, follow

QUESTIONS: dict[Step, Callable[[MenuContext], Question]] = {
    Step.WORLDS: set_up.worlds,
    Step.ROLE: set_up.roles,
    Step.SUGGEST: set_up.suggest,
    Step.OFFER: set_up.offer,
    Step.INTRODUCE: set_up.introduce,
    Step.SUPPLIES: set_up.supplies,
    Step.NARRATE: turns.narrate,
    Step.QUALIFY: turns.qualify,
    Step.JUDGE: turns.judge,
    Step.ROLL: rolls.choose_dice,
    Step.DRAW: rolls.draw,
    Step.ROLL_OFF: rolls.roll_off,
}


def menu(view: View, player: int, path: MenuPath) -> Screen | None:
    context = MenuContext(view, player)
    if view.over:
        question = reports.result(context)
    elif player in view.up:
        question = replace(QUESTIONS[view.play.step](context), lesson=view.lesson)
    else:
        question = reports.waiting(context)
    choices = list(question.choices)
    if member := view.play.member(player):
        choices.append(Choice("sheet", "My sheet", partial(reports.sheet, context, member), meta=True))
    if view.play.statements:
        choices.append(Choice("so-far", "The story so far", partial(reports.so_far, context), meta=True))
    topic = f"{view.play.step} {view.play.turn.number if view.play.turn else 0}"
    return follow(replace(question, choices=choices), path, topic)
