"""Starting a voyage, and players who join, leave or are skipped."""

from __future__ import annotations

from pi_app.games.atlantis import commands, events
from pi_app.games.atlantis.rules import flow, stakes, turns
from pi_app.games.atlantis.rules.flow import Context
from pi_app.games.atlantis.voyage import Stage


def set_sail(context: Context, seats: tuple[int, ...], start: commands.SetSail) -> None:
    context.record(events.VoyageStarted(start.blocks_per_side), *map(events.PlayerJoined, seats))
    flow.begin_turn(context, seats[0])


def join(context: Context, seat: int) -> None:
    """A new player takes part from the next conflict. Someone who returns has their old sheet."""
    context.record(events.PlayerJoined(seat))


def leave(context: Context, seat: int) -> None:
    voyage = context.play
    context.record(events.PlayerLeft(seat))
    if voyage.may_yield(seat):
        stakes.withdraw(context, seat)
    else:
        flow.wait_for(context, voyage.stage, voyage.queue)
    turns.apply_vote_if_agreed(context)


def skip(context: Context, seat: int) -> None:
    match context.play.awaited[0]:
        case Stage.PREPARING:
            if not context.play.sheets[seat].corners:
                turns.arrange(context, commands.Arrange(seat=seat))
            while len(context.play.sheets[seat].globe) < context.play.quarters:
                turns.label_quarter(context, commands.LabelQuarter(seat=seat))
        case Stage.VOTE:
            turns.answer(context, commands.Answer(seat=seat, agree=True))
        case Stage.ARRIVALS | Stage.EPILOGUES:
            flow.next_player(context)
        case _:
            turns.pass_(context, commands.Pass(seat=seat))
