"""What a seat shows. Only legal choices are offered, and the usual one comes first."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pi_app.games.atlantis.menus import onlooking, scoring, souvenirs, stakes, turns
from pi_app.games.atlantis.menus.hand import Hand
from pi_app.games.atlantis.view import VoyageView
from pi_app.games.atlantis.voyage import Stage
from pi_app.games.screen import MenuPath, Screen
from pi_app.games.story.questions import Choice, Question, follow
from pi_app.games.story.views import TaleView

WHEN_UP: dict[Stage, Callable[[Hand], Question]] = {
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
    hand = Hand(tale, seat)
    menu = WHEN_UP[tale.play.stage](hand) if seat in tale.up else onlooking.waiting(hand)
    return follow(Question(menu.lines, [*menu.choices, *onlooking.asides(hand), *_purse(hand)]), path)


def _purse(hand: Hand) -> list[Choice]:
    """The same menu again, paying from a chosen quarter."""
    stage = hand.tale.play.stage
    costs = stage in (Stage.CHANGES, Stage.TRAITS) or (stage is Stage.SOUVENIRS and hand.voyage.conflict.souvenir_cost)
    quarters = {number: quarter for number, quarter in hand.sheet.globe.items() if quarter.points}
    if hand.seat not in hand.tale.up or not costs or len(quarters) < 2:
        return []

    def paying(number: int) -> Question:
        menu = WHEN_UP[stage](replace(hand, quarter=number))
        return Question([f"Paying from Q{number}", *menu.lines], menu.choices)

    choices = [
        Choice(f"q{number}", f"Q{number}: {quarter.points} left", partial(paying, number))
        for number, quarter in quarters.items()
    ]
    return [Choice("pay", "Pay from...", lambda: Question(["Spend first from which quarter?"], choices), meta=True)]
