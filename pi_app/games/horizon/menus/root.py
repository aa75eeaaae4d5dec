"""The first screen: the question for whoever is up, and the news for everyone else."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pi_app.games.horizon.menus import hands, reports, set_up, ventures
from pi_app.games.horizon.menus.asking import Asking
from pi_app.games.horizon.state import Step
from pi_app.games.horizon.view import View
from pi_app.games.screen import MenuPath, Screen
from pi_app.games.story.questions import Choice, Question, follow

QUESTIONS: dict[Step, Callable[[Asking], Question]] = {
    Step.WORLDS: set_up.worlds,
    Step.ROLE: set_up.roles,
    Step.SUGGEST: set_up.suggest,
    Step.OFFER: set_up.offer,
    Step.INTRODUCE: set_up.introduce,
    Step.SUPPLIES: set_up.supplies,
    Step.NARRATE: ventures.narrate,
    Step.QUALIFY: ventures.qualify,
    Step.JUDGE: ventures.judge,
    Step.ROLL: hands.gather,
    Step.DRAW: hands.draw,
    Step.ROLL_OFF: hands.roll_off,
}


def menu(view: View, player: int, path: MenuPath) -> Screen | None:
    asking = Asking(view, player)
    if view.over:
        question = reports.result(asking)
    elif player in view.up:
        question = QUESTIONS[view.play.step](asking)
    else:
        question = reports.waiting(asking)
    choices = list(question.choices)
    if member := view.play.member(player):
        choices.append(Choice("sheet", "My sheet", partial(reports.sheet, asking, member), meta=True))
    if view.play.statements:
        choices.append(Choice("so-far", "The story so far", partial(reports.so_far, asking), meta=True))
    return follow(Question(question.lines, choices), path)
