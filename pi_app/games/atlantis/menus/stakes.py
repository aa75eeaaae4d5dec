"""The menus for setting and changing stakes, and for naming who reaches Atlantis."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.conflict import CHANGE_COST, Stance, describe_stance
from pi_app.games.atlantis.island import DIFFICULTY_STEP
from pi_app.games.atlantis.view import MenuContext
from pi_app.games.story.questions import Choice, Question
from pi_app.games.story.views import counted

PROMPT = "Your stakes"
ONLY_OPPOSING = "With no stakes of your own, you can win no souvenir."

# Makes the choice that names these players, given its id and label.
ArrivalsChoice = Callable[[str, str, tuple[int, ...]], Choice]


def set_stakes(context: MenuContext) -> Question:
    sit_out = Choice("pass", "Sit out", commands.Pass(seat=context.seat), note="You win nothing, and spend nothing.")
    difficulty = context.voyage.island.difficulty
    return Question(
        ["Set your stakes.", f"Difficulty {difficulty}", *_others(context)],
        [*_stances(context), sit_out],
        ["A conflict! What do you want from it?", f"It takes a score of {difficulty} to win."],
    )


def change_or_ready(context: MenuContext) -> Question:
    change = f"Change: costs {CHANGE_COST}"
    points = counted(context.sheet.points, "point")

    def changing() -> Question:
        return Question([change, points], _stances(context), ["What do you want instead?", f"You have {points}."])

    choices = [
        Choice("pass", "Ready", commands.Pass(seat=context.seat), phone="Keep my stakes"),
        Choice(
            "change", f"{change}...", changing, phone="Change them...", note=f"Costs {CHANGE_COST} of your {points}."
        ),
    ]
    own = describe_stance(context.voyage.conflict.stances[context.seat], context.tale.name, context.tale.brief)
    others = (seat for seat in context.voyage.conflict.contenders if seat != context.seat)
    phone = [
        "Do you keep your stakes?",
        f"You: {context.stance_in_full(context.seat)}",
        *(f"{context.tale.name(seat)}: {context.stance_in_full(seat)}" for seat in others),
    ]
    return Question(["Keep your stakes?", f"You: {own}", *_others(context)], choices, phone)


def name_arrivals(context: MenuContext) -> Question:
    def arrivals_choice(option: str, label: str, seats: tuple[int, ...]) -> Choice:
        return Choice(option, label, commands.NameArrivals(seats, seat=context.seat))

    return Question(
        ["Atlantis is open!", "Who arrives?"], _arrivals(context, arrivals_choice), ["Atlantis is open! Who arrives?"]
    )


def _others(context: MenuContext) -> list[str]:
    conflict, tale = context.voyage.conflict, context.tale
    others = (seat for seat in conflict.contenders if seat != context.seat)
    return [f"{tale.name(seat)}: {describe_stance(conflict.stances[seat], tale.name, tale.brief)}" for seat in others]


def _stances(context: MenuContext) -> list[Choice]:
    voyage, seat, name = context.voyage, context.seat, context.tale.name
    own = voyage.conflict.stances.get(seat)
    supports = [
        Choice(
            f"support:{other}",
            f"Support {name(other)}",
            commands.Support(other, seat=seat, quarter=context.quarter),
            note=context.stance_in_full(other),
        )
        for other in voyage.conflict.contenders
        if voyage.may_support(seat, other) and own != Stance(supports=other)
    ]
    foes = [
        Choice(f"foe:{other}", name(other), partial(_oppose, context, other), note=_wants(context, other))
        for other in voyage.crew
        if voyage.may_oppose(seat, other)
    ]
    oppose = (
        [Choice("oppose", "Oppose...", lambda: Question(["Oppose whom?"], foes), note="Only one of you can win.")]
        if foes
        else []
    )
    declare, leave = _declare(context, None), _leave(context, None)
    if voyage.atlantis_open:
        return [leave, declare, *supports, *oppose]
    return [declare, *supports, *oppose, leave]


def _wants(context: MenuContext, seat: int) -> str:
    return context.stance_in_full(seat) if seat in context.voyage.conflict.stances else "has not spoken yet"


def _oppose(context: MenuContext, foe: int) -> Question:
    choices = [_declare(context, foe), _leave(context, foe)]
    if context.voyage.conflict.stances.get(context.seat) != Stance(opposes=foe):
        just = commands.Oppose(foe, seat=context.seat, quarter=context.quarter)
        choices.insert(
            1, Choice("just", "Only oppose: wins no souvenir", just, phone="Only oppose", note=ONLY_OPPOSING)
        )
    name = context.tale.name(foe)
    return Question(
        [f"Against {name}"], choices, [f"What do you want, against {name}?", f"{name}: {_wants(context, foe)}"]
    )


def _declare(context: MenuContext, foe: int | None) -> Choice:
    declare = commands.Declare(foe, seat=context.seat, quarter=context.quarter)
    return Choice("declare", "Declare my stakes", declare, prompt=PROMPT)


def _leave(context: MenuContext, foe: int | None) -> Choice:
    def arrivals_choice(option: str, label: str, seats: tuple[int, ...]) -> Choice:
        declare = commands.Declare(foe, leave=True, arrive=seats, seat=context.seat, quarter=context.quarter)
        return Choice(option, label, declare, prompt=PROMPT)

    if not context.voyage.atlantis_open:
        note = f"If you win, everyone moves on to an island that is {DIFFICULTY_STEP} harder."
        return replace(arrivals_choice("leave", "Stakes to leave the island", ()), note=note)
    return Choice(
        "atlantis",
        "Sail for Atlantis...",
        lambda: Question(["Who would arrive?"], _arrivals(context, arrivals_choice)),
        note="If you win, the voyage ends.",
    )


def _arrivals(context: MenuContext, arrivals_choice: ArrivalsChoice) -> list[Choice]:
    def ask(chosen: tuple[int, ...], left: tuple[int, ...]) -> Question:
        seat, rest = left[0], left[1:]
        answers = {"yes": (*chosen, seat), "no": chosen}
        choices = [
            Choice(word, word.title(), partial(ask, seats, rest))
            if rest
            else arrivals_choice(word, word.title(), seats)
            for word, seats in answers.items()
            if rest or seats
        ]
        return Question([f"Does {context.tale.name(seat)} arrive?"], choices)

    return [
        arrivals_choice("everyone", "Everyone", context.voyage.crew),
        arrivals_choice("alone", "Only me", (context.seat,)),
        Choice("some", "Some of us...", partial(ask, (), context.voyage.crew)),
    ]
