"""The order of a turn: who acts next, and what follows when a stage has nobody left."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from pi_app.games.atlantis import events
from pi_app.games.atlantis.commands import Paid
from pi_app.games.atlantis.conflict import CHANGE_COST
from pi_app.games.atlantis.island import DIFFICULTY_STEP
from pi_app.games.atlantis.voyage import Stage, Voyage
from pi_app.games.interface import Refusal
from pi_app.games.story.context import RuleContext, clockwise

Context = RuleContext[Voyage]

TASKS = {
    Stage.PREPARING: "fill in the sheet",
    Stage.VOTE: "agree or refuse",
    Stage.BUILD: "build the island",
    Stage.SCENE: "lead the scene",
    Stage.STAKES: "set stakes",
    Stage.CHANGES: "keep or change stakes",
    Stage.TRAITS: "apply a trait",
    Stage.TAPS: "tap the Globe",
    Stage.SOUVENIRS: "take souvenirs",
    Stage.ARRIVALS: "name who arrives",
    Stage.EPILOGUES: "tell an epilogue",
    Stage.OVER: "read the chronicle",
}


def require_turn(context: Context, seat: int, *stages: Stage) -> None:
    context.require_up(seat)
    stage, _ = context.play.awaited
    if stage not in stages:
        raise Refusal("not_now", f"That cannot be done now. It is time to {TASKS[stage]}.")


def pay(context: Context, move: Paid, points: int) -> None:
    sheet = context.play.sheets[move.seat]
    if move.quarter and move.quarter not in sheet.globe:
        raise Refusal("quarter_locked", f"Quarter {move.quarter} is still locked.")
    if points > sheet.points:
        raise Refusal("too_dear", f"That costs {points}, and {context.name(move.seat)} has {sheet.points} left.")
    if points:
        context.record(events.Spent(move.seat, sheet.ticks_for(points, move.quarter)))


def wait_for(context: Context, stage: Stage, seats: Iterable[int]) -> None:
    """Wait for these players in turn, passing over any who have no choice to make."""
    queue = tuple(seat for seat in seats if _has_a_choice(context.play, stage, seat))
    if queue:
        context.record(events.Queued(stage, queue))
    else:
        _AFTER[stage](context)


def next_player(context: Context) -> None:
    wait_for(context, context.play.stage, context.play.queue[1:])


def from_captain(voyage: Voyage) -> tuple[int, ...]:
    return clockwise(voyage.crew, voyage.captain)


def captain_last(voyage: Voyage) -> tuple[int, ...]:
    return clockwise(voyage.crew, voyage.captain + 1)


def begin_turn(context: Context, captain: int) -> None:
    context.record(events.TurnBegan(captain))
    wait_for(context, Stage.BUILD, [captain])


def end_voyage(context: Context) -> None:
    voyage = context.play
    context.record(events.VoyageEnded(voyage.arrived, context.now))
    order = sorted(from_captain(voyage), key=lambda seat: (-voyage.unspent(seat), -voyage.sheets[seat].blank_blocks))
    wait_for(context, Stage.EPILOGUES, order)


def _has_a_choice(voyage: Voyage, stage: Stage, seat: int) -> bool:
    if seat not in voyage.crew:
        return False
    sheet, conflict = voyage.sheets[seat], voyage.conflict
    match stage:
        case Stage.CHANGES:
            return seat in conflict.contenders and sheet.points >= CHANGE_COST
        case Stage.TRAITS:
            has_trait = bool(voyage.unused_traits(seat) or (sheet.points and sheet.blank_blocks))
            return seat in conflict.contenders and has_trait and bool(voyage.free_pages)
        case Stage.TAPS:
            # Someone with no blank row is still asked, as it is their last chance to yield.
            return seat in conflict.contenders and seat not in conflict.taps
        case Stage.SOUVENIRS:
            return bool(voyage.island.removable) and voyage.unspent(seat) >= conflict.souvenir_cost
    return True


def _next_turn(context: Context) -> None:
    begin_turn(context, captain_last(context.play)[0])


def _resolve(context: Context) -> None:
    voyage = context.play
    verdict = voyage.conflict.verdict(voyage.island.difficulty, voyage.captain)
    context.record(events.ConflictResolved(verdict, context.now))
    wait_for(context, Stage.SOUVENIRS, [verdict.taker] if verdict.taker else [])


def _after_souvenirs(context: Context) -> None:
    voyage = context.play
    leavers = voyage.verdict.leavers if voyage.verdict else ()
    if not leavers:
        _next_turn(context)
    elif not voyage.atlantis_open:
        context.record(events.IslandLeft(voyage.island.difficulty + DIFFICULTY_STEP, drifted=False))
        _next_turn(context)
    else:
        # Stakes name nobody only if this conflict's own souvenirs opened Atlantis.
        context.record(events.ArrivalsNamed(tuple(seat for group in leavers for seat in group.stance.arrive)))
        wait_for(context, Stage.ARRIVALS, [group.head for group in leavers if not group.stance.arrive])


def _arrive(context: Context) -> None:
    if not context.play.arrived:
        # Whoever was to name them has been skipped or has left, so nobody is left behind.
        context.record(events.ArrivalsNamed(context.play.crew))
    end_voyage(context)


_AFTER: dict[Stage, Callable[[Context], None]] = {
    Stage.BUILD: _next_turn,
    Stage.SCENE: _next_turn,
    Stage.STAKES: lambda context: wait_for(context, Stage.CHANGES, captain_last(context.play)),
    Stage.CHANGES: lambda context: wait_for(context, Stage.TRAITS, from_captain(context.play)),
    Stage.TRAITS: lambda context: wait_for(context, Stage.TAPS, captain_last(context.play)),
    Stage.TAPS: _resolve,
    Stage.SOUVENIRS: _after_souvenirs,
    Stage.ARRIVALS: _arrive,
    Stage.EPILOGUES: lambda context: context.record(events.Queued(Stage.OVER, ())),
}
