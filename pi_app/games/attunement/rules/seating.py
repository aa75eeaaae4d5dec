"""Who sits where, and what they have staked. Undo passes over all of these."""

from __future__ import annotations

from pi_app.games.attunement.commands import Declare, SeatCharacter, Withdraw
from pi_app.games.attunement.events import CharacterSeated, StakeSet
from pi_app.games.attunement.ruling import Ruling
from pi_app.games.attunement.state import Stake
from pi_app.games.interface import Refusal


def seat_character(ruling: Ruling, command: SeatCharacter) -> None:
    name = None if command.character is None else ruling.state.character_names.find(command.character)
    left = [seat for seat, sitter in ruling.state.seated.items() if sitter == name and seat != command.seat]
    for seat in left:
        ruling.emit(CharacterSeated(seat, None))
    ruling.withdraw_stakes([command.seat, *left])
    ruling.emit(CharacterSeated(command.seat, name))
    ruling.summary = f"{name} took seat {command.seat}" if name else f"Seat {command.seat} was emptied"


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
