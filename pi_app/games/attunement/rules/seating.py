"""Who sits where, who waits, whose pass holds, and what is staked. Undo passes over all of these."""

from __future__ import annotations

from pi_app.games.attunement.commands import (
    Declare,
    JoinQueue,
    LeaveQueue,
    LeaveSeat,
    ReplacePass,
    Retire,
    SeatCharacter,
    Sit,
    Withdraw,
)
from pi_app.games.attunement.events import (
    CharacterSeated,
    PassReplaced,
    PlaceLost,
    QueueJoined,
    QueueLeft,
    RetirementSet,
    StakeSet,
)
from pi_app.games.attunement.ruling import Ruling
from pi_app.games.attunement.state import Stake
from pi_app.games.interface import Refusal, Stale


def seat_character(ruling: Ruling, command: SeatCharacter) -> None:
    """A ref may seat anyone anywhere, whoever is waiting."""
    name = None if command.character is None else _active(ruling, command.character)
    _seat(ruling, command.seat, name)


def sit(ruling: Ruling, command: Sit) -> None:
    ruling.require_open_map()
    state, seat, name = ruling.state, command.seat, _active(ruling, command.character)
    free, queue = state.free_seats(ruling.occasion.other_games.seats), state.waiting()
    if sitter := state.sitters().get(seat):
        raise Stale("seat_taken", f"{sitter} is at seat {seat}.")
    if seat not in free:
        raise Stale("seat_closed", f"Seat {seat} is not open for the map just now.")
    if (queue.index(name) if name in queue else len(queue)) >= len(free):
        raise Stale("seat_held", f"Seat {seat} is held for the queue.")
    _seat(ruling, seat, name, by_pass=True)


def leave_seat(ruling: Ruling, command: LeaveSeat) -> None:
    seat, name = command.seat, ruling.state.character_names.find(command.character)
    if ruling.state.seated.get(seat) != name:
        raise Stale("not_seated", f"{name} is not at seat {seat}.")
    _vacate(ruling, name)
    if command.idle:
        ruling.emit(PlaceLost(name, "idle"))
    ruling.summary = f"Seat {seat} was freed, as {name} was idle" if command.idle else f"{name} left seat {seat}"


def join_queue(ruling: Ruling, command: JoinQueue) -> None:
    ruling.require_open_map()
    name = _active(ruling, command.character)
    if seat := ruling.state.seat_of(name):
        raise Stale("already_seated", f"{name} is at seat {seat} already.")
    queue = ruling.state.waiting()
    others = [other for other in queue if other != name]
    place = command.place or (queue.index(name) if name in queue else len(queue)) + 1
    ruling.emit(QueueJoined(name, before=others[place - 1] if place <= len(others) else None))
    verb = "moved in" if name in queue else "joined"
    ruling.summary = f"{name} {verb} the queue, at place {min(place, len(others) + 1)}"


def leave_queue(ruling: Ruling, command: LeaveQueue) -> None:
    name = ruling.state.character_names.find(command.character)
    if name not in ruling.state.queue:
        raise Stale("not_queued", f"{name} is not in the queue.")
    ruling.emit(QueueLeft(name))
    if command.passed_over:
        ruling.emit(PlaceLost(name, "passed_over"))
    ruling.summary = f"{name} was passed over" if command.passed_over else f"{name} left the queue"


def replace_pass(ruling: Ruling, command: ReplacePass) -> None:
    name = _active(ruling, command.character)
    ruling.emit(PassReplaced(ruling.state.passes.id_of(name), ruling.occasion.seq))
    ruling.summary = f"The pass of {name} was replaced"


def retire(ruling: Ruling, command: Retire) -> None:
    name = ruling.state.character_names.find(command.character)
    ruling.emit(RetirementSet(ruling.state.passes.id_of(name), command.retired))
    ruling.summary = f"{name} was retired" if command.retired else f"{name} is back in play"
    if command.retired:
        _vacate(ruling, name)
        if name in ruling.state.queue:
            ruling.emit(QueueLeft(name))
        if credit := ruling.state.character(name).credit:
            ruling.reminders.append(f"{name} still has {credit} drachma of credit.")


def declare(ruling: Ruling, command: Declare) -> None:
    ruling.require_open_map()
    if ruling.state.paused:
        raise Refusal("paused", "Play is paused. Wait for the ref.")
    name = ruling.state.seated.get(command.seat)
    if name is None:
        raise Refusal("empty_seat", f"Nobody is at seat {command.seat}. Ask a ref to seat you.")
    concept = ruling.board.concept_names.find(command.concept)
    city = None if command.city is None else ruling.board.city_names.find(command.city)
    if concept not in ruling.state.concepts_of(name):
        raise Refusal("lacks_skill", f"{name} does not have the skill {concept}.")
    ruling.emit(StakeSet(command.seat, Stake(ruling.occasion.seq, name, concept, city)))
    ruling.summary = f"{name} staked {concept}" + (f" on {city}" if city else "")


def withdraw(ruling: Ruling, command: Withdraw) -> None:
    ruling.emit(StakeSet(command.seat, None))
    ruling.summary = f"The stake at seat {command.seat} was withdrawn"


def _active(ruling: Ruling, typed: str) -> str:
    name = ruling.state.character_names.find(typed)
    if ruling.state.passes.is_retired(name):
        raise Refusal("retired", f"{name} is retired. A ref can bring them back, under People.")
    return name


def _seat(ruling: Ruling, seat: int, name: str | None, *, by_pass: bool = False) -> None:
    if name and ruling.state.seat_of(name) != seat:
        _vacate(ruling, name)
    ruling.withdraw_stakes([seat])
    ruling.emit(CharacterSeated(seat, name, by_pass))
    was = ruling.before.sitters().get(seat)
    if name:
        ruling.summary = f"{name} took seat {seat}" + (f" from {was}" if was not in (None, name) else "")
    else:
        ruling.summary = f"Seat {seat} was emptied" + (f" of {was}" if was else "")


def _vacate(ruling: Ruling, name: str) -> None:
    for seat in [seat for seat, sitter in ruling.state.seated.items() if sitter == name]:
        ruling.withdraw_stakes([seat])
        ruling.emit(CharacterSeated(seat, None))
