"""The menus for setting and changing stakes, and for naming who reaches Atlantis."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pi_app.games.atlantis import commands
from pi_app.games.atlantis.conflict import CHANGE_COST, Stance
from pi_app.games.atlantis.menus.tree import Branch, Choice, Hand, Menu
from pi_app.games.atlantis.wording import aim
from pi_app.games.screen import Option

PROMPT = "Your stakes"

# Makes the choice that names these players, given its id and label.
Naming = Callable[[str, str, tuple[int, ...]], Option]


def set_stakes(hand: Hand) -> Menu:
    sit_out = Option("pass", "Sit out", commands.Pass(seat=hand.seat))
    return Menu(
        ["Set your stakes.", f"Difficulty {hand.voyage.island.difficulty}", *_others(hand)], [*_stances(hand), sit_out]
    )


def change_or_ready(hand: Hand) -> Menu:
    change = f"Change: costs {CHANGE_COST}"
    choices: list[Choice] = [
        Option("pass", "Ready", commands.Pass(seat=hand.seat)),
        Branch("change", f"{change}...", lambda: Menu([change, f"{hand.sheet.points} points"], _stances(hand))),
    ]
    own = aim(hand.voyage.conflict.stances[hand.seat], hand.tale.name, hand.tale.brief)
    return Menu(["Keep your stakes?", f"You: {own}", *_others(hand)], choices)


def name_arrivals(hand: Hand) -> Menu:
    def naming(option: str, label: str, seats: tuple[int, ...]) -> Option:
        return Option(option, label, commands.NameArrivals(seats, seat=hand.seat))

    return Menu(["Atlantis is open!", "Who arrives?"], _arrivals(hand, naming))


def _others(hand: Hand) -> list[str]:
    conflict, tale = hand.voyage.conflict, hand.tale
    others = (seat for seat in conflict.contenders if seat != hand.seat)
    return [f"{tale.name(seat)}: {aim(conflict.stances[seat], tale.name, tale.brief)}" for seat in others]


def _stances(hand: Hand) -> list[Choice]:
    voyage, seat, name = hand.voyage, hand.seat, hand.tale.name
    own = voyage.conflict.stances.get(seat)
    supports = [
        Option(f"support:{other}", f"Support {name(other)}", commands.Support(other, seat=seat, quarter=hand.quarter))
        for other in voyage.conflict.contenders
        if voyage.may_support(seat, other) and own != Stance(supports=other)
    ]
    foes = [
        Branch(f"foe:{other}", name(other), partial(_oppose, hand, other))
        for other in voyage.crew
        if voyage.may_oppose(seat, other)
    ]
    oppose = [Branch("oppose", "Oppose...", lambda: Menu(["Oppose whom?"], foes))] if foes else []
    declare, leave = _declare(hand, None), _leave(hand, None)
    if voyage.atlantis_open:
        return [leave, declare, *supports, *oppose]
    return [declare, *supports, *oppose, leave]


def _oppose(hand: Hand, foe: int) -> Menu:
    choices = [_declare(hand, foe), _leave(hand, foe)]
    if hand.voyage.conflict.stances.get(hand.seat) != Stance(opposes=foe):
        just = commands.Oppose(foe, seat=hand.seat, quarter=hand.quarter)
        choices.insert(1, Option("just", "Only oppose: wins no souvenir", just))
    return Menu([f"Against {hand.tale.name(foe)}"], choices)


def _declare(hand: Hand, foe: int | None) -> Option:
    declare = commands.Declare(foe, seat=hand.seat, quarter=hand.quarter)
    return Option("declare", "Declare my stakes", declare, prompt=PROMPT)


def _leave(hand: Hand, foe: int | None) -> Choice:
    def naming(option: str, label: str, seats: tuple[int, ...]) -> Option:
        declare = commands.Declare(foe, leave=True, arrive=seats, seat=hand.seat, quarter=hand.quarter)
        return Option(option, label, declare, prompt=PROMPT)

    if not hand.voyage.atlantis_open:
        return naming("leave", "Stakes to leave", ())
    return Branch("atlantis", "Sail for Atlantis...", lambda: Menu(["Who would arrive?"], _arrivals(hand, naming)))


def _arrivals(hand: Hand, naming: Naming) -> list[Choice]:
    def ask(chosen: tuple[int, ...], left: tuple[int, ...]) -> Menu:
        seat, rest = left[0], left[1:]
        answers = {"yes": (*chosen, seat), "no": chosen}
        choices = [
            Branch(word, word.title(), partial(ask, seats, rest)) if rest else naming(word, word.title(), seats)
            for word, seats in answers.items()
            if rest or seats
        ]
        return Menu([f"Does {hand.tale.name(seat)} arrive?"], choices)

    return [
        naming("everyone", "Everyone", hand.voyage.crew),
        naming("alone", "Only me", (hand.seat,)),
        Branch("some", "Some of us...", partial(ask, (), hand.voyage.crew)),
    ]
