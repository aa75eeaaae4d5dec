"""The questions before Landfall."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from pi_app.games.horizon import commands, dice, lessons
from pi_app.games.horizon.dice import Pool
from pi_app.games.horizon.roles import ROLE_DESCRIPTIONS, CharacterRole
from pi_app.games.horizon.rules import set_up
from pi_app.games.horizon.rules.order import FEWEST_COMPETENCIES
from pi_app.games.horizon.state import World
from pi_app.games.horizon.view import MenuContext
from pi_app.games.interface import Command
from pi_app.games.story.questions import Choice, Question
from pi_app.games.story.views import shortened

DICE_A_PLAYER_BY_LENGTH = {"Quick": 3, "Short": 6, "Long": 18}
STATEMENT_KINDS = {World.OLD: "Add a fact about the Old World", World.NEW: "Add a rumour about the New World"}


def worlds(context: MenuContext) -> Question:
    view, seat, openings = context.view, context.seat, context.own.openings
    assert openings

    by_label = {each.label: each for each in context.play.statements}

    def which(verb: str, effect: str, labels: tuple[str, ...], move: Callable[..., Command]) -> list[Choice]:
        statements = [
            Choice(
                f"statement:{label}",
                view.brief(label, 60),
                move(label, seat=seat),
                phone=view.say(label),
                note=f"{by_label[label].world.label}, by {view.name(by_label[label].author)}",
            )
            for label in labels
        ]
        question = Question([f"{verb} which?"], statements, [f"Which statement do you {verb.lower()}?", effect])
        return [Choice(verb.lower(), f"{verb}...", lambda: question, note=effect)] if labels else []

    writes = [
        Choice(
            f"write:{world}",
            f"Write: {world.label}",
            commands.Propose(world, seat=seat),
            "Your statement",
            phone=STATEMENT_KINDS[world],
        )
        for world in openings.write
    ]
    ratify = which("Ratify", "Make another player's statement true.", openings.ratify, commands.Ratify)
    deny = which("Deny", "Strike a statement out.", openings.deny, commands.Deny)
    short = [f"{world.title()} {count}" for world, count in context.play.shortfall.items() if count]
    needed = f"Ratify {', '.join(short)}" if short else f"Ratify any {context.play.still_to_ratify}"
    latest = [shortened(f"Last: {view.say(each.label)}") for each in context.play.statements[-1:]]
    return Question(
        ["Build the Worlds", needed, *latest],
        [*ratify, *writes, *deny],
        ["What are the two Worlds like?", f"Statements still to ratify: {context.play.worlds_need}."],
    )


def roles(context: MenuContext) -> Question:
    choices = [
        Choice(f"role:{role}", role, partial(_role, context, role), note=ROLE_DESCRIPTIONS[role].goal)
        for role in context.play.free_roles
    ]
    return Question(["Pick your role"], choices, ["Which role do you play?"])


def _role(context: MenuContext, role: CharacterRole) -> Question:
    calling = ROLE_DESCRIPTIONS[role]
    return Question(
        [role, calling.goal, f"Talent: {calling.talent}", f"Restriction: {calling.restriction}"],
        [Choice("pick", "Take this role", commands.PickRole(role, seat=context.seat), "Your character's name")],
        [
            f"Will you be the {role}?",
            f"Goal: {calling.goal}",
            f"Talent, for an extra die: {calling.talent}",
            f"Restriction: {calling.restriction}",
        ],
        replace(lessons.ROLE, aloud="Tell the table your role, and make up your explorer's name."),
    )


def suggest(context: MenuContext) -> Question:
    return Question(
        ["Name a Competency", "to pass round."],
        [Choice("suggest", "Suggest it", commands.Suggest(seat=context.seat), "Something to be good at")],
        ["Which skill do you offer round?", _competencies_held(context)],
    )


def _competencies_held(context: MenuContext) -> str:
    member = context.play.member(context.seat)
    return f"Everyone needs {FEWEST_COMPETENCIES} Competencies. You have {len(member.competencies) if member else 0}."


def offer(context: MenuContext) -> Question:
    offered = context.play.on_offer
    assert offered
    label, take = context.view.brief(offered.label, 60), Choice("take", "Take it", commands.Take(seat=context.seat))
    skill, suggester = context.view.quoted(offered.label), context.view.name(offered.suggester)
    if context.own.must_take:
        return Question(
            [label, "Nobody else took it, so it is yours."], [take], [f"Nobody took {skill}, so it is yours."]
        )
    pass_on = Choice("pass", "Pass it on", commands.Pass(seat=context.seat))
    phone = [f"Is your explorer good at {skill}?", f"{suggester} suggested it. {_competencies_held(context)}"]
    return Question([label, f"from {suggester}"], [take, pass_on], phone)


def introduce(context: MenuContext) -> Question:
    prompt = f"A description, in up to {set_up.MOST_WORDS} words"
    return Question(
        [f"Introduce your {context.character.role} aloud."],
        [Choice("introduce", "Done", commands.Introduce(seat=context.seat), prompt, phone="I have said it")],
        [f"Who is your {context.character.role}?"],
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
            Choice(
                "other",
                "Other Supplies...",
                lambda: Question(["How long a game?"], others),
                meta=True,
                phone="A shorter or longer game...",
                note=f"From {players * min(DICE_A_PLAYER_BY_LENGTH.values())} dice, or your own.",
            ),
        ],
        ["How many dice go into the Supplies?"],
    )


def _count(context: MenuContext, counted: Pool, sizes: Pool) -> Question:
    sides, later = sizes[0], sizes[1:]
    choices = []
    for count in range(0 if counted or later else 1, set_up.MOST_OF_A_SIZE + 1):
        more = counted + (sides,) * count
        then = partial(_count, context, more, later) if later else commands.Stock(more, seat=context.seat)
        choices.append(Choice(f"count:{count}", str(count), then))
    return Question(
        [f"How many d{sides}?", f"{len(counted)} dice so far"],
        choices,
        [f"How many {sides}-sided dice?", f"You have counted {len(counted)} so far."],
    )
