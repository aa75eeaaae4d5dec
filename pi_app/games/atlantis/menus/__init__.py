"""What a seat shows. Only legal choices are offered, and the usual one comes first."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pi_app.games.atlantis.menus import reports, scoring, souvenirs, stakes, turns
from pi_app.games.atlantis.view import MenuContext, VoyageView
from pi_app.games.atlantis.voyage import Stage
from pi_app.games.screen import MenuPath, Screen
from pi_app.games.story.questions import Choice, Question, follow
from pi_app.games.story.views import TaleView, counted

QUESTIONS: dict[Stage, Callable[[MenuContext], Question]] = {
    Stage.PREPARING: turns.prepare,
    Stage.VOTE: turns.vote,
    Stage.BUILD: turns.captain,
    Stage.SCENE: turns.captain,
    Stage.STAKES: stakes.set_stakes,
    Stage.CHANGES: stakes.change_or_ready,
    Stage.TRAITS: scoring.traits,
    Stage.TAPS: scoring.taps,
    Stage.SOUVENIRS: souvenirs.take,
    Stage.ARRIVALS: stakes.name_arrivals,
    Stage.EPILOGUES: turns.epilogue,
}


def screen(tale: TaleView[VoyageView], seat: int, path: MenuPath) -> Screen | None:
    context = MenuContext(tale, seat)
    menu = (
        replace(QUESTIONS[tale.play.stage](context), lesson=tale.lesson)
        if seat in tale.up
        else reports.waiting(context)
    )
    choices = [*menu.choices, *reports.side_choices(context), *_pay_from_choices(context)]
    step = tale.play.stage, context.voyage.turn, len(context.sheet.corners), len(context.sheet.globe)
    return follow(replace(menu, choices=choices), path, topic=" ".join(map(str, step)))


def _pay_from_choices(context: MenuContext) -> list[Choice]:
    """The same menu again, paying from a chosen quarter."""
    stage = context.tale.play.stage
    costs = stage in (Stage.CHANGES, Stage.TRAITS) or (
        stage is Stage.SOUVENIRS and context.voyage.conflict.souvenir_cost
    )
    quarters = {number: quarter for number, quarter in context.sheet.globe.items() if quarter.points}
    if context.seat not in context.tale.up or not costs or len(quarters) < 2:
        return []

    def paying(number: int) -> Question:
        menu = QUESTIONS[stage](replace(context, quarter=number))
        phone = [*menu.phone, f"You are paying from quarter {number} first."]
        return Question([f"Paying from Q{number}", *menu.lines], menu.choices, phone, context.tale.lesson)

    choices = [
        Choice(
            f"q{number}",
            f"Q{number}: {quarter.points} left",
            partial(paying, number),
            phone=f"Quarter {number}: {context.tale.say(quarter.label)}",
            note=f"{counted(quarter.points, 'point')} left",
        )
        for number, quarter in quarters.items()
    ]
    return [Choice("pay", "Pay from...", lambda: Question(["Spend first from which quarter?"], choices), meta=True)]
