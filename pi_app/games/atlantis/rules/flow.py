"""The order of a turn: who acts next, and what follows when a stage has nobody left."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from pi_app.games.atlantis import events
from pi_app.games.atlantis.commands import Paid
from pi_app.games.atlantis.conflict import CHANGE_COST
from pi_app.games.atlantis.island import DIFFICULTY_STEP
from pi_app.games.atlantis.voyage import Stage, Voyage
from pi_app.games.interface import Refusal
from pi_app.games.story.telling import Telling, clockwise

Sailing = Telling[Voyage]

DOING = {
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


def require_turn(telling: Sailing, seat: int, *stages: Stage) -> None:
    telling.require_up(seat)
    stage, _ = telling.play.awaited
    if stage not in stages:
        raise Refusal("not_now", f"That cannot be done now. It is time to {DOING[stage]}.")


def pay(telling: Sailing, move: Paid, points: int) -> None:
    sheet = telling.play.sheets[move.seat]
    if move.quarter and move.quarter not in sheet.globe:
        raise Refusal("quarter_locked", f"Quarter {move.quarter} is still locked.")
    if points > sheet.points:
        raise Refusal("too_dear", f"That costs {points}, and {telling.name(move.seat)} has {sheet.points} left.")
    if points:
        telling.record(events.Spent(move.seat, sheet.ticks_for(points, move.quarter)))


def call(telling: Sailing, stage: Stage, seats: Iterable[int]) -> None:
    """Wait for these players in turn, passing over any who have no choice to make."""
    queue = tuple(seat for seat in seats if _has_a_choice(telling.play, stage, seat))
    if queue:
        telling.record(events.Queued(stage, queue))
    else:
        _AFTER[stage](telling)


def next_player(telling: Sailing) -> None:
    call(telling, telling.play.stage, telling.play.queue[1:])


def from_captain(voyage: Voyage) -> tuple[int, ...]:
    return clockwise(voyage.crew, voyage.captain)


def captain_last(voyage: Voyage) -> tuple[int, ...]:
    return clockwise(voyage.crew, voyage.captain + 1)


def begin_turn(telling: Sailing, captain: int) -> None:
    telling.record(events.TurnBegan(captain))
    call(telling, Stage.BUILD, [captain])


def end_voyage(telling: Sailing) -> None:
    voyage = telling.play
    telling.record(events.VoyageEnded(voyage.arrived, telling.now))
    order = sorted(from_captain(voyage), key=lambda seat: (-voyage.unspent(seat), -voyage.sheets[seat].blank_blocks))
    call(telling, Stage.EPILOGUES, order)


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


def _next_turn(telling: Sailing) -> None:
    begin_turn(telling, captain_last(telling.play)[0])


def _resolve(telling: Sailing) -> None:
    voyage = telling.play
    verdict = voyage.conflict.verdict(voyage.island.difficulty, voyage.captain)
    telling.record(events.Resolved(verdict, telling.now))
    call(telling, Stage.SOUVENIRS, [verdict.taker] if verdict.taker else [])


def _move_on(telling: Sailing) -> None:
    voyage = telling.play
    leavers = voyage.verdict.leavers if voyage.verdict else ()
    if not leavers:
        _next_turn(telling)
    elif not voyage.atlantis_open:
        telling.record(events.IslandLeft(voyage.island.difficulty + DIFFICULTY_STEP, drifted=False))
        _next_turn(telling)
    else:
        # Stakes name nobody only if this conflict's own souvenirs opened Atlantis.
        telling.record(events.ArrivalsNamed(tuple(seat for group in leavers for seat in group.stance.arrive)))
        call(telling, Stage.ARRIVALS, [group.head for group in leavers if not group.stance.arrive])


def _arrive(telling: Sailing) -> None:
    if not telling.play.arrived:
        # Whoever was to name them has been skipped or has left, so nobody is left behind.
        telling.record(events.ArrivalsNamed(telling.play.crew))
    end_voyage(telling)


_AFTER: dict[Stage, Callable[[Sailing], None]] = {
    Stage.BUILD: _next_turn,
    Stage.SCENE: _next_turn,
    Stage.STAKES: lambda telling: call(telling, Stage.CHANGES, captain_last(telling.play)),
    Stage.CHANGES: lambda telling: call(telling, Stage.TRAITS, from_captain(telling.play)),
    Stage.TRAITS: lambda telling: call(telling, Stage.TAPS, captain_last(telling.play)),
    Stage.TAPS: _resolve,
    Stage.SOUVENIRS: _move_on,
    Stage.ARRIVALS: _arrive,
    Stage.EPILOGUES: lambda telling: telling.record(events.Queued(Stage.OVER, ())),
}
