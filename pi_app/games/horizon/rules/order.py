"""Whose move it is."""

from __future__ import annotations

from pi_app.games.horizon.events import Called
from pi_app.games.horizon.roles import Role
from pi_app.games.horizon.state import Expedition, Step
from pi_app.games.interface import Refusal
from pi_app.games.story.telling import Telling, clockwise

FEWEST_COMPETENCIES = 2
# Steps at which nothing is half done, so that a change of party can be met at once.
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

Ruling = Telling[Expedition]


def expect(telling: Ruling, seat: int, *steps: Step) -> None:
    telling.require_up(seat)
    if telling.play.step not in steps:
        raise Refusal(
            "wrong_step", f"That move does not fit now. {telling.name(seat)} must {TASKS[telling.play.step]}."
        )


def call(telling: Ruling, step: Step, seat: int) -> None:
    telling.record(Called(step, seat))


def left_of(expedition: Expedition, seat: int) -> int:
    return clockwise(expedition.party, seat + 1)[0]


def is_short(expedition: Expedition, seat: int) -> bool:
    return len(expedition.competencies_of(seat)) < FEWEST_COMPETENCIES


def carry_on(telling: Ruling, first: int) -> None:
    """Call for whatever the party still lacks, going round from `first`, and otherwise for the next turn.

    Someone who joins late lacks what everyone lacked at the start, so the same steps deal them in.
    """
    expedition = telling.play
    seats = clockwise(expedition.party, first)
    if roleless := [seat for seat in seats if seat not in expedition.characters]:
        call(telling, Step.ROLE, roleless[0])
    elif any(is_short(expedition, seat) for seat in seats):
        call(telling, Step.SUGGEST, seats[0])
    elif strangers := [seat for seat in seats if expedition.characters[seat].description is None]:
        call(telling, Step.INTRODUCE, strangers[0])
    else:
        call(telling, Step.NARRATE if expedition.stocked else Step.SUPPLIES, _narrator(expedition))


def _narrator(expedition: Expedition) -> int:
    if expedition.next_narrator is None:
        return min(expedition.party, key=lambda seat: list(Role).index(expedition.characters[seat].role))
    return clockwise(expedition.party, expedition.next_narrator)[0]
