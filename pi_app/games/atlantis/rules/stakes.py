"""Setting, changing and yielding stakes."""

from __future__ import annotations

from pi_app.games.atlantis import commands, events
from pi_app.games.atlantis.conflict import CHANGE_COST, Stance
from pi_app.games.atlantis.rules import flow
from pi_app.games.atlantis.rules.flow import Sailing
from pi_app.games.atlantis.voyage import Stage
from pi_app.games.interface import Refusal
from pi_app.games.story.telling import clockwise


def declare(telling: Sailing, move: commands.Declare) -> None:
    flow.require_turn(telling, move.seat, Stage.STAKES, Stage.CHANGES)
    if move.opposes is not None:
        _require_foe(telling, move.seat, move.opposes)
    if move.leave and telling.play.atlantis_open:
        require_arrivals(telling, move.arrive)
    elif move.arrive:
        raise Refusal("bad_arrivals", "Only stakes to leave name who arrives, and only once Atlantis is open.")
    label = telling.label("Stakes", move.text, move.seat)
    stance = Stance(label, opposes=move.opposes, leave=move.leave, arrive=move.arrive)
    _take(telling, move, stance, f"declares {telling.say(label)}")


def support(telling: Sailing, move: commands.Support) -> None:
    flow.require_turn(telling, move.seat, Stage.STAKES, Stage.CHANGES)
    if move.player not in telling.play.conflict.contenders:
        raise Refusal("bad_stakes", f"{telling.name(move.player)} has no stakes to support.")
    if not telling.play.may_support(move.seat, move.player):
        raise Refusal("bad_stakes", "Support cannot run in a circle.")
    _take(telling, move, Stance(supports=move.player), f"supports {telling.name(move.player)}")


def oppose(telling: Sailing, move: commands.Oppose) -> None:
    flow.require_turn(telling, move.seat, Stage.STAKES, Stage.CHANGES)
    _require_foe(telling, move.seat, move.player)
    _take(telling, move, Stance(opposes=move.player), f"opposes {telling.name(move.player)}")


def yield_(telling: Sailing, move: commands.Yield) -> None:
    if not telling.play.may_yield(move.seat):
        raise Refusal("not_now", f"{telling.name(move.seat)} has no stakes to yield.")
    telling.summary = f"{telling.name(move.seat)} yields"
    withdraw(telling, move.seat)


def withdraw(telling: Sailing, seat: int) -> None:
    """A group goes with its head. Freed pages give everyone who remains another turn at traits."""
    voyage = telling.play
    conflict = voyage.conflict
    supporters = (other for other in conflict.contenders if other != seat and conflict.head(other) == seat)
    telling.record(events.Yielded((seat, *supporters)))
    if len(telling.play.conflict.uses) == len(conflict.uses):
        flow.call(telling, voyage.stage, voyage.queue)
    else:
        first = voyage.queue[0] if voyage.stage is Stage.TRAITS else voyage.captain
        flow.call(telling, Stage.TRAITS, clockwise(voyage.crew, first))


def require_arrivals(telling: Sailing, arrive: tuple[int, ...]) -> None:
    if not arrive or len(set(arrive)) < len(arrive) or not set(arrive) <= set(telling.play.crew):
        raise Refusal("bad_arrivals", "Name at least one of the players to reach Atlantis, each once.")


def _require_foe(telling: Sailing, seat: int, foe: int) -> None:
    if not telling.play.may_oppose(seat, foe):
        raise Refusal("bad_stakes", "Oppose another player who is in this conflict.")


def _take(telling: Sailing, move: commands.Paid, stance: Stance, deed: str) -> None:
    changed = telling.play.stage is Stage.CHANGES
    if stance == telling.play.conflict.stances.get(move.seat):
        raise Refusal("bad_stakes", "That would change nothing. Pass to keep these stakes.")
    flow.pay(telling, move, CHANGE_COST if changed else 0)
    telling.record(events.StanceTaken(move.seat, stance, changed))
    telling.summary = f"{telling.name(move.seat)} {'now ' if changed else ''}{deed}"
    flow.next_player(telling)
