"""Building the Old World and the New: write, ratify or deny."""

from __future__ import annotations

from msgspec import Struct

from pi_app.games.horizon import commands
from pi_app.games.horizon.events import StatementSettled, StatementWritten
from pi_app.games.horizon.rules.order import Ruling, call, carry_on, expect, left_of
from pi_app.games.horizon.state import Expedition, Standing, Statement, Step, World
from pi_app.games.interface import Refusal

FEWEST_IN_A_WORLD = 2
# Writing and denying could go on for ever. Past this, each move must bring the end nearer.
FULL_PAGE = 40


class Openings(Struct, frozen=True):
    """What a player may do. The World that most needs a statement comes first."""

    write: tuple[World, ...]
    ratify: tuple[str, ...]
    deny: tuple[str, ...]


def shortfall(expedition: Expedition) -> dict[World, int]:
    """How many more ratified statements each World needs."""
    return {world: max(0, FEWEST_IN_A_WORLD - _count(expedition, world, Standing.RATIFIED)) for world in World}


def still_to_ratify(expedition: Expedition) -> int:
    ratified = sum(each.standing is Standing.RATIFIED for each in expedition.statements)
    return max(sum(shortfall(expedition).values()), len(expedition.party) + 1 - ratified)


def openings(expedition: Expedition, seat: int) -> Openings:
    unsettled = [each for each in expedition.statements if each.standing is Standing.OPEN]
    ratify = tuple(each.label for each in unsettled if each.author != seat)
    worlds = sorted(World, key=lambda world: _count(expedition, world, Standing.RATIFIED, Standing.OPEN))
    if len(expedition.statements) < FULL_PAGE:
        return Openings(tuple(worlds), ratify, tuple(each.label for each in unsettled))
    short = [world for world in worlds if shortfall(expedition)[world]]
    return Openings(() if ratify else tuple(short or worlds), ratify, ())


def propose(telling: Ruling, move: commands.Propose) -> None:
    expect(telling, move.seat, Step.WORLDS)
    if move.world not in openings(telling.play, move.seat).write:
        raise _page_full()
    label = telling.label(move.world.label, move.text, move.seat)
    telling.record(StatementWritten(Statement(label, move.world, move.seat)))
    telling.summary = f"{telling.name(move.seat)} writes {telling.say(label)}"
    go_round(telling, move.seat)


def ratify(telling: Ruling, move: commands.Ratify) -> None:
    _require_unsettled(telling, move.seat, move.statement)
    if move.statement not in openings(telling.play, move.seat).ratify:
        raise Refusal("own_statement", "Only another player can ratify your statement.")
    telling.record(StatementSettled(move.statement, Standing.RATIFIED))
    telling.summary = f"{telling.name(move.seat)} ratifies {telling.say(move.statement)}"
    go_round(telling, move.seat)


def deny(telling: Ruling, move: commands.Deny) -> None:
    _require_unsettled(telling, move.seat, move.statement)
    if move.statement not in openings(telling.play, move.seat).deny:
        raise _page_full()
    telling.record(StatementSettled(move.statement, Standing.DENIED))
    telling.summary = f"{telling.name(move.seat)} denies {telling.say(move.statement)}"
    go_round(telling, move.seat)


def go_round(telling: Ruling, after: int) -> None:
    """Whoever completes the Worlds picks the first role."""
    if still_to_ratify(telling.play):
        call(telling, Step.WORLDS, left_of(telling.play, after))
    else:
        carry_on(telling, after)


def _count(expedition: Expedition, world: World, *standings: Standing) -> int:
    return sum(each.world is world and each.standing in standings for each in expedition.statements)


def _require_unsettled(telling: Ruling, seat: int, label: str) -> None:
    expect(telling, seat, Step.WORLDS)
    statement = next((each for each in telling.play.statements if each.label == label), None)
    if statement is None:
        raise Refusal("unknown_statement", 'There is no such statement. Give its label, such as "Old World 1".')
    if statement.standing is not Standing.OPEN:
        raise Refusal("settled", f"{label} has already been {statement.standing}.")


def _page_full() -> Refusal:
    advice = "Ratify one or, if you cannot, write for a World that is short."
    return Refusal("page_full", f"The page is full, with {FULL_PAGE} statements. {advice}")
