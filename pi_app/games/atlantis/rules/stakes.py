"""Setting, changing and yielding stakes."""

from __future__ import annotations

from pi_app.games.atlantis import commands, events
from pi_app.games.atlantis.conflict import CHANGE_COST, Stance
from pi_app.games.atlantis.rules import flow
from pi_app.games.atlantis.rules.flow import Context
from pi_app.games.atlantis.voyage import Stage
from pi_app.games.interface import Refusal
from pi_app.games.story.context import clockwise


def declare(context: Context, move: commands.Declare) -> None:
    flow.require_turn(context, move.seat, Stage.STAKES, Stage.CHANGES)
    if move.opposes is not None:
        _require_foe(context, move.seat, move.opposes)
    if move.leave and context.play.atlantis_open:
        require_arrivals(context, move.arrive)
    elif move.arrive:
        raise Refusal("bad_arrivals", "Only stakes to leave name who arrives, and only once Atlantis is open.")
    label = context.label("Stakes", move.text, move.seat)
    stance = Stance(label, opposes=move.opposes, leave=move.leave, arrive=move.arrive)
    _take_stance(context, move, stance, f"declares {context.say(label)}")


def support(context: Context, move: commands.Support) -> None:
    flow.require_turn(context, move.seat, Stage.STAKES, Stage.CHANGES)
    if move.player not in context.play.conflict.contenders:
        raise Refusal("bad_stakes", f"{context.name(move.player)} has no stakes to support.")
    if not context.play.may_support(move.seat, move.player):
        raise Refusal("bad_stakes", "Support cannot run in a circle.")
    _take_stance(context, move, Stance(supports=move.player), f"supports {context.name(move.player)}")


def oppose(context: Context, move: commands.Oppose) -> None:
    flow.require_turn(context, move.seat, Stage.STAKES, Stage.CHANGES)
    _require_foe(context, move.seat, move.player)
    _take_stance(context, move, Stance(opposes=move.player), f"opposes {context.name(move.player)}")


def yield_(context: Context, move: commands.Yield) -> None:
    if not context.play.may_yield(move.seat):
        raise Refusal("not_now", f"{context.name(move.seat)} has no stakes to yield.")
    context.summary = f"{context.name(move.seat)} yields"
    withdraw(context, move.seat)


def withdraw(context: Context, seat: int) -> None:
    """Take a player out, with their group if they head one. If that frees pages, the rest get more trait turns."""
    voyage = context.play
    conflict = voyage.conflict
    supporters = (other for other in conflict.contenders if other != seat and conflict.head(other) == seat)
    context.record(events.Yielded((seat, *supporters)))
    if len(context.play.conflict.uses) == len(conflict.uses):
        flow.wait_for(context, voyage.stage, voyage.queue)
    else:
        first = voyage.queue[0] if voyage.stage is Stage.TRAITS else voyage.captain
        flow.wait_for(context, Stage.TRAITS, clockwise(voyage.crew, first))


def require_arrivals(context: Context, arrive: tuple[int, ...]) -> None:
    if not arrive or len(set(arrive)) < len(arrive) or not set(arrive) <= set(context.play.crew):
        raise Refusal("bad_arrivals", "Name at least one of the players to reach Atlantis, each once.")


def _require_foe(context: Context, seat: int, foe: int) -> None:
    if not context.play.may_oppose(seat, foe):
        raise Refusal("bad_stakes", "Oppose another player who is in this conflict.")


def _take_stance(context: Context, move: commands.Paid, stance: Stance, verb: str) -> None:
    changed = context.play.stage is Stage.CHANGES
    if stance == context.play.conflict.stances.get(move.seat):
        raise Refusal("bad_stakes", "That would change nothing. Pass to keep these stakes.")
    flow.pay(context, move, CHANGE_COST if changed else 0)
    context.record(events.StanceTaken(move.seat, stance, changed))
    context.summary = f"{context.name(move.seat)} {'now ' if changed else ''}{verb}"
    flow.next_player(context)
