"""The menu for taking souvenirs."""

from __future__ import annotations

from functools import partial

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.island import Page
from pi_app.games.atlantis.menus.reports import last_result
from pi_app.games.atlantis.view import MenuContext
from pi_app.games.story.context import clockwise
from pi_app.games.story.questions import Choice, Question


def take(context: MenuContext) -> Question:
    island, cost = context.voyage.island, context.voyage.conflict.souvenir_cost
    pages = [island.souvenir(page) for page in reversed(island.removable)]
    price = f"costs {cost}" if cost else "free"
    choices = [
        Choice(
            page.label,
            f"Take {context.with_value(page.label, page.value)}: {price}...",
            partial(_where, context, page),
        )
        for page in pages
    ]
    if cost:
        no_more = Choice("pass", "Take no more", commands.Pass(seat=context.seat))
        return Question([f"Another costs {cost}.", f"{context.sheet.points} points"], [no_more, *choices])
    none = Choice("pass", "Take none", commands.Pass(seat=context.seat))
    return Question([*last_result(context), "Take a souvenir."], [_default_choice(context, pages[0]), *choices, none])


def _default_choice(context: MenuContext, page: Page) -> Choice:
    """The newest page, on the Cornerstone that brings the next unlock nearest."""
    sheets = context.voyage.sheets
    player = max(_others(context), key=lambda seat: sheets[seat].transformed)
    corner, covered = min(sheets[player].corners.items(), key=lambda each: (each[1].transformed, each[1].value))
    where = f"{context.tale.name(player)}'s {context.tale.brief(covered.label)}"
    label = f"{context.with_value(page.label, page.value)} on {where}"
    return Choice("best", f"{label}: free", commands.TakeSouvenir(page.label, player, corner, seat=context.seat))


def _others(context: MenuContext) -> tuple[int, ...]:
    return clockwise(context.voyage.crew, context.seat)[1:]


def _where(context: MenuContext, page: Page) -> Question:
    taking = partial(commands.TakeSouvenir, page.label, seat=context.seat, quarter=context.quarter)
    sheets, name = context.voyage.sheets, context.tale.name

    def corners(player: int) -> Question:
        choices = [
            Choice(
                f"corner:{corner}",
                context.with_value(each.label, each.value) + (" (changed)" if each.transformed else ""),
                taking(player, corner),
            )
            for corner, each in sheets[player].corners.items()
        ]
        return Question([f"Cover which of {name(player)}'s?"], choices)

    players = [
        Choice(f"player:{seat}", f"{name(seat)}: {sheets[seat].transformed} of 4 changed", partial(corners, seat))
        for seat in _others(context)
    ]
    return Question(
        [f"Put {context.with_value(page.label, page.value)} on"],
        [*players, Choice("log", "My own Log", taking())],
    )
