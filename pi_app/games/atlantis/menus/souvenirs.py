"""The menu for taking souvenirs."""

from __future__ import annotations

from functools import partial

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.island import Page
from pi_app.games.atlantis.menus.onlooking import news
from pi_app.games.atlantis.menus.tree import Branch, Choice, Hand, Menu
from pi_app.games.screen import Option
from pi_app.games.story.telling import clockwise


def take(hand: Hand) -> Menu:
    island, cost = hand.voyage.island, hand.voyage.conflict.souvenir_cost
    pages = [island.souvenir(page) for page in reversed(island.removable)]
    price = f"costs {cost}" if cost else "free"
    choices: list[Choice] = [
        Branch(page.label, f"Take {hand.valued(page.label, page.value)}: {price}...", partial(_where, hand, page))
        for page in pages
    ]
    if cost:
        no_more = Option("pass", "Take no more", commands.Pass(seat=hand.seat))
        return Menu([f"Another costs {cost}.", f"{hand.sheet.points} points"], [no_more, *choices])
    none = Option("pass", "Take none", commands.Pass(seat=hand.seat))
    return Menu([*news(hand), "Take a souvenir."], [_usual(hand, pages[0]), *choices, none])


def _usual(hand: Hand, page: Page) -> Option:
    """The newest page, on the Cornerstone that brings the next unlock nearest."""
    sheets = hand.voyage.sheets
    player = max(_others(hand), key=lambda seat: sheets[seat].transformed)
    corner, covered = min(sheets[player].corners.items(), key=lambda each: (each[1].transformed, each[1].value))
    label = f"{hand.valued(page.label, page.value)} on {hand.tale.name(player)}'s {hand.tale.brief(covered.label)}"
    return Option("best", f"{label}: free", commands.TakeSouvenir(page.label, player, corner, seat=hand.seat))


def _others(hand: Hand) -> tuple[int, ...]:
    return clockwise(hand.voyage.crew, hand.seat)[1:]


def _where(hand: Hand, page: Page) -> Menu:
    taking = partial(commands.TakeSouvenir, page.label, seat=hand.seat, quarter=hand.quarter)
    sheets, name = hand.voyage.sheets, hand.tale.name

    def corners(player: int) -> Menu:
        choices = [
            Option(
                f"corner:{corner}",
                hand.valued(each.label, each.value) + (" (changed)" if each.transformed else ""),
                taking(player, corner),
            )
            for corner, each in sheets[player].corners.items()
        ]
        return Menu([f"Cover which of {name(player)}'s?"], choices)

    players = [
        Branch(f"player:{seat}", f"{name(seat)}: {sheets[seat].transformed} of 4 changed", partial(corners, seat))
        for seat in _others(hand)
    ]
    return Menu([f"Put {hand.valued(page.label, page.value)} on"], [*players, Option("log", "My own Log", taking())])
