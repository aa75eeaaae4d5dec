"""Building the Old World and the New: write, ratify or deny."""

from __future__ import annotations

from msgspec import Struct

from pi_app.games.horizon import commands
from pi_app.games.horizon.events import StatementSettled, StatementWritten
from pi_app.games.horizon.rules.order import Context, advance, left_of, require_turn, wait_for
from pi_app.games.horizon.state import Expedition, Statement, StatementStatus, Step, World
from pi_app.games.interface import Refusal

FEWEST_IN_A_WORLD = 2
# Writing and denying could go on for ever. Past this, each move must bring the end nearer.
MAX_STATEMENTS = 40


class StatementOptions(Struct, frozen=True):
    """What a player may do. The World that most needs a statement comes first."""

    write: tuple[World, ...]
    ratify: tuple[str, ...]
    deny: tuple[str, ...]


def shortfall(expedition: Expedition) -> dict[World, int]:
    """How many more ratified statements each World needs."""
    return {world: max(0, FEWEST_IN_A_WORLD - _count(expedition, world, StatementStatus.RATIFIED)) for world in World}


def still_to_ratify(expedition: Expedition) -> int:
    ratified = sum(each.standing is StatementStatus.RATIFIED for each in expedition.statements)
    return max(sum(shortfall(expedition).values()), len(expedition.party) + 1 - ratified)


def options_for(expedition: Expedition, seat: int) -> StatementOptions:
    unsettled = [each for each in expedition.statements if each.standing is StatementStatus.OPEN]
    ratify = tuple(each.label for each in unsettled if each.author != seat)
    worlds = sorted(World, key=lambda world: _count(expedition, world, StatementStatus.RATIFIED, StatementStatus.OPEN))
    if len(expedition.statements) < MAX_STATEMENTS:
        return StatementOptions(tuple(worlds), ratify, tuple(each.label for each in unsettled))
    short = [world for world in worlds if shortfall(expedition)[world]]
    return StatementOptions(() if ratify else tuple(short or worlds), ratify, ())


def propose(context: Context, move: commands.Propose) -> None:
    require_turn(context, move.seat, Step.WORLDS)
    if move.world not in options_for(context.play, move.seat).write:
        raise _page_full()
    label = context.label(move.world.label, move.text, move.seat)
    context.record(StatementWritten(Statement(label, move.world, move.seat)))
    context.summary = f"{context.name(move.seat)} writes {context.say(label)}"
    next_writer(context, move.seat)


def ratify(context: Context, move: commands.Ratify) -> None:
    _require_unsettled(context, move.seat, move.statement)
    if move.statement not in options_for(context.play, move.seat).ratify:
        raise Refusal("own_statement", "Only another player can ratify your statement.")
    context.record(StatementSettled(move.statement, StatementStatus.RATIFIED))
    context.summary = f"{context.name(move.seat)} ratifies {context.say(move.statement)}"
    next_writer(context, move.seat)


def deny(context: Context, move: commands.Deny) -> None:
    _require_unsettled(context, move.seat, move.statement)
    if move.statement not in options_for(context.play, move.seat).deny:
        raise _page_full()
    context.record(StatementSettled(move.statement, StatementStatus.DENIED))
    context.summary = f"{context.name(move.seat)} denies {context.say(move.statement)}"
    next_writer(context, move.seat)


def next_writer(context: Context, after: int) -> None:
    """Wait for the next player or, once the Worlds are complete, let the last ratifier pick the first role."""
    if still_to_ratify(context.play):
        wait_for(context, Step.WORLDS, left_of(context.play, after))
    else:
        advance(context, after)


def _count(expedition: Expedition, world: World, *standings: StatementStatus) -> int:
    return sum(each.world is world and each.standing in standings for each in expedition.statements)


def _require_unsettled(context: Context, seat: int, label: str) -> None:
    require_turn(context, seat, Step.WORLDS)
    statement = next((each for each in context.play.statements if each.label == label), None)
    if statement is None:
        raise Refusal("unknown_statement", 'There is no such statement. Give its label, such as "Old World 1".')
    if statement.standing is not StatementStatus.OPEN:
        raise Refusal("settled", f"{label} has already been {statement.standing}.")


def _page_full() -> Refusal:
    advice = "Ratify one or, if you cannot, write for a World that is short."
    return Refusal("page_full", f"The page is full, with {MAX_STATEMENTS} statements. {advice}")
