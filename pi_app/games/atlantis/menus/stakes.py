"""The menus for setting and changing stakes, and for naming who reaches Atlantis."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.conflict import CHANGE_COST, Stance
from pi_app.games.atlantis.menus.hand import Hand
from pi_app.games.atlantis.wording import aim
from pi_app.games.story.questions import Choice, Question

PROMPT = "Your stakes"

# Makes the choice that names these players, given its id and label.
Naming = Callable[[str, str, tuple[int, ...]], Choice]


def set_stakes(hand: Hand) -> Question:
    sit_out = Choice("pass", "Sit out", commands.Pass(seat=hand.seat))
    return Question(
        ["Set your stakes.", f"Difficulty {hand.voyage.island.difficulty}", *_others(hand)], [*_stances(hand), sit_out]
    )


def change_or_ready(hand: Hand) -> Question:
    change = f"Change: costs {CHANGE_COST}"
    choices = [
        Choice("pass", "Ready", commands.Pass(seat=hand.seat)),
        Choice("change", f"{change}...", lambda: Question([change, f"{hand.sheet.points} points"], _stances(hand))),
    ]
    own = aim(hand.voyage.conflict.stances[hand.seat], hand.tale.name, hand.tale.brief)
    return Question(["Keep your stakes?", f"You: {own}", *_others(hand)], choices)


def name_arrivals(hand: Hand) -> Question:
    def naming(option: str, label: str, seats: tuple[int, ...]) -> Choice:
        return Choice(option, label, commands.NameArrivals(seats, seat=hand.seat))

    return Question(["Atlantis is open!", "Who arrives?"], _arrivals(hand, naming))


def _others(hand: Hand) -> list[str]:
    conflict, tale = hand.voyage.conflict, hand.tale
    others = (seat for seat in conflict.contenders if seat != hand.seat)
    return [f"{tale.name(seat)}: {aim(conflict.stances[seat], tale.name, tale.brief)}" for seat in others]


def _stances(hand: Hand) -> list[Choice]:
    voyage, seat, name = hand.voyage, hand.seat, hand.tale.name
    own = voyage.conflict.stances.get(seat)
    supports = [
        Choice(f"support:{other}", f"Support {name(other)}", commands.Support(other, seat=seat, quarter=hand.quarter))
        for other in voyage.conflict.contenders
        if voyage.may_support(seat, other) and own != Stance(supports=other)
    ]
    foes = [
        Choice(f"foe:{other}", name(other), partial(_oppose, hand, other))
        for other in voyage.crew
        if voyage.may_oppose(seat, other)
    ]
    oppose = [Choice("oppose", "Oppose...", lambda: Question(["Oppose whom?"], foes))] if foes else []
    declare, leave = _declare(hand, None), _leave(hand, None)
    if voyage.atlantis_open:
        return [leave, declare, *supports, *oppose]
    return [declare, *supports, *oppose, leave]


def _oppose(hand: Hand, foe: int) -> Question:
    choices = [_declare(hand, foe), _leave(hand, foe)]
    if hand.voyage.conflict.stances.get(hand.seat) != Stance(opposes=foe):
        just = commands.Oppose(foe, seat=hand.seat, quarter=hand.quarter)
        choices.insert(1, Choice("just", "Only oppose: wins no souvenir", just))
    return Question([f"Against {hand.tale.name(foe)}"], choices)


def _declare(hand: Hand, foe: int | None) -> Choice:
    declare = commands.Declare(foe, seat=hand.seat, quarter=hand.quarter)
    return Choice("declare", "Declare my stakes", declare, prompt=PROMPT)


def _leave(hand: Hand, foe: int | None) -> Choice:
    def naming(option: str, label: str, seats: tuple[int, ...]) -> Choice:
        declare = commands.Declare(foe, leave=True, arrive=seats, seat=hand.seat, quarter=hand.quarter)
        return Choice(option, label, declare, prompt=PROMPT)

    if not hand.voyage.atlantis_open:
        return naming("leave", "Stakes to leave the island", ())
    return Choice("atlantis", "Sail for Atlantis...", lambda: Question(["Who would arrive?"], _arrivals(hand, naming)))


def _arrivals(hand: Hand, naming: Naming) -> list[Choice]:
    def ask(chosen: tuple[int, ...], left: tuple[int, ...]) -> Question:
        seat, rest = left[0], left[1:]
        answers = {"yes": (*chosen, seat), "no": chosen}
        choices = [
            Choice(word, word.title(), partial(ask, seats, rest)) if rest else naming(word, word.title(), seats)
            for word, seats in answers.items()
            if rest or seats
        ]
        return Question([f"Does {hand.tale.name(seat)} arrive?"], choices)

    return [
        naming("everyone", "Everyone", hand.voyage.crew),
        naming("alone", "Only me", (hand.seat,)),
        Choice("some", "Some of us...", partial(ask, (), hand.voyage.crew)),
    ]
