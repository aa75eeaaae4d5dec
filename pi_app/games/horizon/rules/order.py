"""Whose move it is."""

from __future__ import annotations

from pi_app.games.horizon.events import StepAwaited
from pi_app.games.horizon.roles import CharacterRole
from pi_app.games.horizon.state import Expedition, Step
from pi_app.games.interface import Refusal
from pi_app.games.story.context import RuleContext, clockwise

FEWEST_COMPETENCIES = 2
# Steps at which nothing is half done, so that a player who joins or leaves takes effect at once.
BETWEEN_MOVES = (Step.ROLE, Step.SUGGEST, Step.INTRODUCE, Step.SUPPLIES, Step.NARRATE)
TASKS = {
    Step.WORLDS: "build the Worlds",
    Step.ROLE: "pick a role",
    Step.SUGGEST: "suggest a Competency",
    Step.OFFER: "take a Competency or pass it",
    Step.INTRODUCE: "introduce a character",
    Step.SUPPLIES: "load the Supplies",
    Step.NARRATE: "narrate",
    Step.ROLL: "roll",
    Step.QUALIFY: "Qualify or pass",
    Step.DRAW: "draw more dice or stop",
    Step.JUDGE: "accept or reject",
    Step.ROLL_OFF: "roll off",
}

Context = RuleContext[Expedition]


def require_turn(context: Context, seat: int, *steps: Step) -> None:
    context.require_up(seat)
    if context.play.step not in steps:
        raise Refusal(
            "wrong_step", f"That move does not fit now. {context.name(seat)} must {TASKS[context.play.step]}."
        )


def wait_for(context: Context, step: Step, seat: int) -> None:
    context.record(StepAwaited(step, seat))


def left_of(expedition: Expedition, seat: int) -> int:
    return clockwise(expedition.party, seat + 1)[0]


def lacks_competencies(expedition: Expedition, seat: int) -> bool:
    return len(expedition.competencies_of(seat)) < FEWEST_COMPETENCIES


def advance(context: Context, first: int) -> None:
    """Wait for the next unfinished step of set-up, going round from `first`, or else for the next turn.

    Someone who joins late lacks what everyone lacked at the start, so the same steps set them up.
    """
    expedition = context.play
    seats = clockwise(expedition.party, first)
    if roleless := [seat for seat in seats if seat not in expedition.characters]:
        wait_for(context, Step.ROLE, roleless[0])
    elif any(lacks_competencies(expedition, seat) for seat in seats):
        wait_for(context, Step.SUGGEST, seats[0])
    elif not_introduced := [seat for seat in seats if expedition.characters[seat].description is None]:
        wait_for(context, Step.INTRODUCE, not_introduced[0])
    else:
        wait_for(context, Step.NARRATE if expedition.stocked else Step.SUPPLIES, _narrator(expedition))


def _narrator(expedition: Expedition) -> int:
    if expedition.next_narrator is None:
        return min(expedition.party, key=lambda seat: list(CharacterRole).index(expedition.characters[seat].role))
    return clockwise(expedition.party, expedition.next_narrator)[0]
