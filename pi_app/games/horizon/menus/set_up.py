"""The questions before Landfall."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pi_app.games.horizon import commands, dice
from pi_app.games.horizon.dice import Pool
from pi_app.games.horizon.roles import ROLE_DESCRIPTIONS, CharacterRole
from pi_app.games.horizon.rules import set_up
from pi_app.games.horizon.view import MenuContext
from pi_app.games.interface import Command
from pi_app.games.story.questions import Choice, Question
from pi_app.games.story.views import shortened

DICE_A_PLAYER_BY_LENGTH = {"Quick": 3, "Short": 6, "Long": 18}


def worlds(context: MenuContext) -> Question:
    view, seat, openings = context.view, context.seat, context.own.openings
    assert openings

    def which(verb: str, labels: tuple[str, ...], move: Callable[..., Command]) -> list[Choice]:
        statements = [Choice(f"statement:{label}", view.brief(label, 60), move(label, seat=seat)) for label in labels]
        return [Choice(verb.lower(), f"{verb}...", lambda: Question([f"{verb} which?"], statements))] if labels else []

    writes = [
        Choice(f"write:{world}", f"Write: {world.label}", commands.Propose(world, seat=seat), "Your statement")
        for world in openings.write
    ]
    latest = [shortened(f"Last: {view.say(each.label)}") for each in context.play.statements[-1:]]
    return Question(
        ["Build the Worlds", f"{context.play.still_to_ratify} more to ratify", *latest],
        [*which("Ratify", openings.ratify, commands.Ratify), *writes, *which("Deny", openings.deny, commands.Deny)],
    )


def roles(context: MenuContext) -> Question:
    choices = [Choice(f"role:{role}", role, partial(_role, context, role)) for role in context.play.free_roles]
    return Question(["Pick your role"], choices)


def _role(context: MenuContext, role: CharacterRole) -> Question:
    calling = ROLE_DESCRIPTIONS[role]
    return Question(
        [role, calling.goal, f"Talent: {calling.talent}", f"Restriction: {calling.restriction}"],
        [Choice("pick", "Take this role", commands.PickRole(role, seat=context.seat), "Your character's name")],
    )


def suggest(context: MenuContext) -> Question:
    return Question(
        ["Name a Competency", "to pass round."],
        [Choice("suggest", "Suggest it", commands.Suggest(seat=context.seat), "Something to be good at")],
    )


def offer(context: MenuContext) -> Question:
    offered = context.play.on_offer
    assert offered
    label, take = context.view.brief(offered.label, 60), Choice("take", "Take it", commands.Take(seat=context.seat))
    if context.own.must_take:
        return Question([label, "Nobody else took it, so it is yours."], [take])
    pass_on = Choice("pass", "Pass it on", commands.Pass(seat=context.seat))
    return Question([label, f"from {context.view.name(offered.suggester)}"], [take, pass_on])


def introduce(context: MenuContext) -> Question:
    prompt = f"A description, in up to {set_up.MOST_WORDS} words"
    return Question(
        [f"Introduce your {context.character.role} aloud."],
        [Choice("introduce", "Done", commands.Introduce(seat=context.seat), prompt)],
    )


def supplies(context: MenuContext) -> Question:
    players = len(context.view.present)

    def preset(name: str, each: int) -> Choice:
        stock = commands.Stock(dice.even_mix(players * each), seat=context.seat)
        return Choice(f"stock:{name.lower()}", f"{name}: {players * each} dice", stock)

    others = [preset(name, each) for name, each in DICE_A_PLAYER_BY_LENGTH.items()]
    others.append(Choice("count", "Count our own dice", partial(_count, context, (), dice.SIZES)))
    usual = dice.in_words(dice.even_mix(players * set_up.DICE_A_PLAYER))
    return Question(
        ["Load the Supplies", usual],
        [
            preset("Usual", set_up.DICE_A_PLAYER),
            Choice("other", "Other Supplies...", lambda: Question(["How long a game?"], others), meta=True),
        ],
    )


def _count(context: MenuContext, counted: Pool, sizes: Pool) -> Question:
    sides, later = sizes[0], sizes[1:]
    choices = []
    for count in range(0 if counted or later else 1, set_up.MOST_OF_A_SIZE + 1):
        more = counted + (sides,) * count
        then = partial(_count, context, more, later) if later else commands.Stock(more, seat=context.seat)
        choices.append(Choice(f"count:{count}", str(count), then))
    return Question([f"How many d{sides}?", f"{len(counted)} dice so far"], choices)
