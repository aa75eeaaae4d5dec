"""Who is aboard: setting sail, and players who join, leave or are away."""

from __future__ import annotations

from pi_app.games.atlantis import commands, events
from pi_app.games.atlantis.rules import flow, stakes, turns
from pi_app.games.atlantis.rules.flow import Sailing
from pi_app.games.atlantis.voyage import Stage


def set_sail(telling: Sailing, seats: tuple[int, ...], start: commands.SetSail) -> None:
    telling.record(events.SailSet(start.blocks_per_side), *map(events.Boarded, seats))
    flow.begin_turn(telling, seats[0])


def join(telling: Sailing, seat: int) -> None:
    """They take part from the next conflict. Someone who returns has their old sheet."""
    telling.record(events.Boarded(seat))


def leave(telling: Sailing, seat: int) -> None:
    voyage = telling.play
    telling.record(events.WentAshore(seat))
    if voyage.may_yield(seat):
        stakes.withdraw(telling, seat)
    else:
        flow.call(telling, voyage.stage, voyage.queue)
    turns.carry_vote(telling)


def skip(telling: Sailing, seat: int) -> None:
    match telling.play.awaited[0]:
        case Stage.PREPARING:
            if not telling.play.sheets[seat].corners:
                turns.arrange(telling, commands.Arrange(seat=seat))
            while len(telling.play.sheets[seat].globe) < telling.play.quarters:
                turns.label_quarter(telling, commands.LabelQuarter(seat=seat))
        case Stage.VOTE:
            turns.answer(telling, commands.Answer(seat=seat, agree=True))
        case Stage.ARRIVALS | Stage.EPILOGUES:
            flow.next_player(telling)
        case _:
            turns.pass_(telling, commands.Pass(seat=seat))
