"""The menu for taking souvenirs."""

from __future__ import annotations

from functools import partial

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.island import Page
from pi_app.games.atlantis.menus.reports import last_result, result_in_full
from pi_app.games.atlantis.view import MenuContext
from pi_app.games.story.context import clockwise
from pi_app.games.story.questions import Choice, Question
from pi_app.games.story.views import counted


def take(context: MenuContext) -> Question:
    island, cost = context.voyage.island, context.voyage.conflict.souvenir_cost
    pages = [island.souvenir(page) for page in reversed(island.removable)]
    price = f"costs {cost}" if cost else "free"
    choices = [
        Choice(
            page.label,
            f"Take {context.with_value(page.label, page.value)}: {price}...",
            partial(_where, context, page),
            phone=f"Take {context.in_full(page.label, page.value)}...",
            note=f"Costs {counted(cost, 'point')}." if cost else "Choose where it goes.",
        )
        for page in pages
    ]
    if cost:
        no_more = Choice("pass", "Take no more", commands.Pass(seat=context.seat))
        points = counted(context.sheet.points, "point")
        phone = ["Do you take another souvenir?", f"You have {points}."]
        return Question([f"Another costs {cost}.", points], [no_more, *choices], phone)
    none = Choice("pass", "Take none", commands.Pass(seat=context.seat))
    return Question(
        [*last_result(context), "Take a souvenir."],
        [_default_choice(context, pages[0]), *choices, none],
        ["You won! Which souvenir do you take?", *result_in_full(context)],
    )


def _default_choice(context: MenuContext, page: Page) -> Choice:
    """The newest page, on the Cornerstone that brings the next unlock nearest."""
    sheets = context.voyage.sheets
    player = max(_others(context), key=lambda seat: sheets[seat].transformed)
    corner, covered = min(sheets[player].corners.items(), key=lambda each: (each[1].transformed, each[1].value))
    name = context.tale.name(player)
    where = f"{name}'s {context.tale.brief(covered.label)}"
    label = f"{context.with_value(page.label, page.value)} on {where}"
    return Choice(
        "best",
        f"{label}: free",
        commands.TakeSouvenir(page.label, player, corner, seat=context.seat),
        phone=f"Put {context.in_full(page.label, page.value)} over {name}'s {context.tale.quoted(covered.label)}",
        note="This brings Atlantis nearest." if not context.voyage.atlantis_open else None,
    )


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
                phone=context.in_full(each.label, each.value),
                note="Already changed: covering it brings Atlantis no nearer." if each.transformed else None,
            )
            for corner, each in sheets[player].corners.items()
        ]
        return Question(
            [f"Cover which of {name(player)}'s?"], choices, [f"Which of {name(player)}'s Cornerstones does it cover?"]
        )

    players = [
        Choice(
            f"player:{seat}",
            f"{name(seat)}: {sheets[seat].transformed} of 4 changed",
            partial(corners, seat),
            phone=name(seat),
            note=f"{sheets[seat].transformed} of their 4 Cornerstones changed",
        )
        for seat in _others(context)
    ]
    return Question(
        [f"Put {context.with_value(page.label, page.value)} on"],
        [*players, Choice("log", "My own Log", taking(), note="Keep it, to play when you are next Captain.")],
        [f"Whom does {context.in_full(page.label, page.value)} change?"],
    )
