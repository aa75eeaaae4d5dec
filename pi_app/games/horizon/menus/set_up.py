"""The questions before Landfall."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pi_app.games.horizon import commands, dice
from pi_app.games.horizon.dice import Heap
from pi_app.games.horizon.menus.asking import Asking
from pi_app.games.horizon.roles import CALLINGS, Role
from pi_app.games.horizon.rules import outfitting
from pi_app.games.interface import Command
from pi_app.games.story.questions import Choice, Question
from pi_app.games.story.views import shortened

DICE_A_PLAYER_BY_LENGTH = {"Quick": 3, "Short": 6, "Long": 18}


def worlds(asking: Asking) -> Question:
    view, seat, openings = asking.view, asking.seat, asking.own.openings
    assert openings

    def which(verb: str, labels: tuple[str, ...], move: Callable[..., Command]) -> list[Choice]:
        statements = [Choice(f"statement:{label}", view.brief(label, 60), move(label, seat=seat)) for label in labels]
        return [Choice(verb.lower(), f"{verb}...", lambda: Question([f"{verb} which?"], statements))] if labels else []

    writes = [
        Choice(f"write:{world}", f"Write: {world.label}", commands.Propose(world, seat=seat), "Your statement")
        for world in openings.write
    ]
    latest = [shortened(f"Last: {view.say(each.label)}") for each in asking.play.statements[-1:]]
    return Question(
        ["Build the Worlds", f"{asking.play.still_to_ratify} more to ratify", *latest],
        [*which("Ratify", openings.ratify, commands.Ratify), *writes, *which("Deny", openings.deny, commands.Deny)],
    )


def roles(asking: Asking) -> Question:
    choices = [Choice(f"role:{role}", role, partial(_role, asking, role)) for role in asking.play.free_roles]
    return Question(["Pick your role"], choices)


def _role(asking: Asking, role: Role) -> Question:
    calling = CALLINGS[role]
    return Question(
        [role, calling.goal, f"Talent: {calling.talent}", f"Restriction: {calling.restriction}"],
        [Choice("pick", "Take this role", commands.PickRole(role, seat=asking.seat), "Your character's name")],
    )


def suggest(asking: Asking) -> Question:
    return Question(
        ["Name a Competency", "to pass round."],
        [Choice("suggest", "Suggest it", commands.Suggest(seat=asking.seat), "Something to be good at")],
    )


def offer(asking: Asking) -> Question:
    offered = asking.play.on_offer
    assert offered
    label, take = asking.view.brief(offered.label, 60), Choice("take", "Take it", commands.Take(seat=asking.seat))
    if asking.own.must_take:
        return Question([label, "Nobody else took it, so it is yours."], [take])
    pass_on = Choice("pass", "Pass it on", commands.Pass(seat=asking.seat))
    return Question([label, f"from {asking.view.name(offered.suggester)}"], [take, pass_on])


def introduce(asking: Asking) -> Question:
    prompt = f"A description, in up to {outfitting.MOST_WORDS} words"
    return Question(
        [f"Introduce your {asking.character.role} aloud."],
        [Choice("introduce", "Done", commands.Introduce(seat=asking.seat), prompt)],
    )


def supplies(asking: Asking) -> Question:
    players = len(asking.view.present)

    def handful(name: str, each: int) -> Choice:
        stock = commands.Stock(dice.even_mix(players * each), seat=asking.seat)
        return Choice(f"stock:{name.lower()}", f"{name}: {players * each} dice", stock)

    others = [handful(name, each) for name, each in DICE_A_PLAYER_BY_LENGTH.items()]
    others.append(Choice("count", "Count our own dice", partial(_count, asking, (), dice.SIZES)))
    usual = dice.in_words(dice.even_mix(players * outfitting.DICE_A_PLAYER))
    return Question(
        ["Load the Supplies", usual],
        [
            handful("Usual", outfitting.DICE_A_PLAYER),
            Choice("other", "Other Supplies...", lambda: Question(["How long a game?"], others), meta=True),
        ],
    )


def _count(asking: Asking, counted: Heap, sizes: Heap) -> Question:
    sides, later = sizes[0], sizes[1:]
    choices = []
    for count in range(0 if counted or later else 1, outfitting.MOST_OF_A_SIZE + 1):
        more = counted + (sides,) * count
        then = partial(_count, asking, more, later) if later else commands.Stock(more, seat=asking.seat)
        choices.append(Choice(f"count:{count}", str(count), then))
    return Question([f"How many d{sides}?", f"{len(counted)} dice so far"], choices)
