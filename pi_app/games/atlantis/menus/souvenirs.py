"""The menu for taking souvenirs."""

from __future__ import annotations

from functools import partial

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.island import Page
from pi_app.games.atlantis.menus.hand import Hand
from pi_app.games.atlantis.menus.onlooking import news
from pi_app.games.story.questions import Choice, Question
from pi_app.games.story.telling import clockwise


def take(hand: Hand) -> Question:
    island, cost = hand.voyage.island, hand.voyage.conflict.souvenir_cost
    pages = [island.souvenir(page) for page in reversed(island.removable)]
    price = f"costs {cost}" if cost else "free"
    choices = [
        Choice(page.label, f"Take {hand.valued(page.label, page.value)}: {price}...", partial(_where, hand, page))
        for page in pages
    ]
    if cost:
        no_more = Choice("pass", "Take no more", commands.Pass(seat=hand.seat))
        return Question([f"Another costs {cost}.", f"{hand.sheet.points} points"], [no_more, *choices])
    none = Choice("pass", "Take none", commands.Pass(seat=hand.seat))
    return Question([*news(hand), "Take a souvenir."], [_usual(hand, pages[0]), *choices, none])


def _usual(hand: Hand, page: Page) -> Choice:
    """The newest page, on the Cornerstone that brings the next unlock nearest."""
    sheets = hand.voyage.sheets
    player = max(_others(hand), key=lambda seat: sheets[seat].transformed)
    corner, covered = min(sheets[player].corners.items(), key=lambda each: (each[1].transformed, each[1].value))
    label = f"{hand.valued(page.label, page.value)} on {hand.tale.name(player)}'s {hand.tale.brief(covered.label)}"
    return Choice("best", f"{label}: free", commands.TakeSouvenir(page.label, player, corner, seat=hand.seat))


def _others(hand: Hand) -> tuple[int, ...]:
    return clockwise(hand.voyage.crew, hand.seat)[1:]


def _where(hand: Hand, page: Page) -> Question:
    taking = partial(commands.TakeSouvenir, page.label, seat=hand.seat, quarter=hand.quarter)
    sheets, name = hand.voyage.sheets, hand.tale.name

    def corners(player: int) -> Question:
        choices = [
            Choice(
                f"corner:{corner}",
                hand.valued(each.label, each.value) + (" (changed)" if each.transformed else ""),
                taking(player, corner),
            )
            for corner, each in sheets[player].corners.items()
        ]
        return Question([f"Cover which of {name(player)}'s?"], choices)

    players = [
        Choice(f"player:{seat}", f"{name(seat)}: {sheets[seat].transformed} of 4 changed", partial(corners, seat))
        for seat in _others(hand)
    ]
    return Question(
        [f"Put {hand.valued(page.label, page.value)} on"], [*players, Choice("log", "My own Log", taking())]
    )
