"""What a seat shows: dial a pass, pick a concept, dial a city if you like, declare, and read the verdict."""

from __future__ import annotations

from string import digits

from pi_app.games.attunement.commands import Declare, LeaveSeat, Withdraw
from pi_app.games.attunement.player_view import PlayerView, SeenMove, Sitter
from pi_app.games.interface import PASS_DIGITS, DialPass, Result
from pi_app.games.names import name_key
from pi_app.games.screen import MenuPath, Option, Screen, Wording, back

DIAL_PASS = Option("pass", "Dial my pass", goto=("pass",), meta=True)
LEAVE_SEAT = Option("leave", "Leave the seat", goto=("leave",), meta=True)


def screen(view: PlayerView, path: MenuPath) -> Screen | None:
    seat, sitter = view.seat, view.sitter
    if view.wheel_started:
        return None if path else Screen(("The Wheel of Fire", "has started."), over=True, idle=True)
    if seat is None or sitter is None:
        return _empty_seat(view, path)

    match path:
        case () if view.paused:
            return _paused(seat, sitter)
        case ():
            return _staked(seat, sitter) or _choose_concept(sitter)
        case ("leave",):
            leave = Option("leave-now", "Yes, leave", LeaveSeat(seat, sitter.name), meta=True)
            return Screen((sitter.name, f"Leave seat {seat}?"), (leave, back(path)))
        case ("sensation",) if sitter.last_move:
            felt = (sitter.concepts.get(concept, "") for concept in sitter.last_move.concepts)
            return Screen(tuple(filter(None, felt)), (back(path),))
        case ("concept", concept, *rest) if concept in sitter.concepts and not view.paused:
            return _declare(view, seat, concept, tuple(rest))
    return None


def _empty_seat(view: PlayerView, path: MenuPath) -> Screen | None:
    if path:
        return _dial_pass(path) if path[0] == "pass" and view.in_use else None
    title = f"Seat {view.seat}: paused" if view.paused else f"Seat {view.seat}"
    if not view.in_use:
        return Screen((title, "Not in use."), idle=True)
    if view.other_game and not view.next_up:
        return Screen((title, f"{view.other_game} is on the table."), (DIAL_PASS,), idle=True)
    if view.unplayed:
        phone = Wording(title, ("Pick a story game, which needs no ref. The map takes a ref, or a pass.",))
        return Screen((title, "Play a story, or the map with a ref."), (DIAL_PASS,), idle=True, phone=phone)
    invitation = f"Next: {view.next_up}" if view.next_up else "Ask a ref to seat you, or use a pass."
    return Screen((title, invitation), (DIAL_PASS,), idle=True)


def _dial_pass(path: MenuPath) -> Screen:
    """The digits are not shown, since the next in the queue is looking over the player's shoulder."""
    dialled = "".join(path[1:])
    if len(dialled) + 1 < PASS_DIGITS:
        options = [Option(digit, digit, goto=(*path, digit)) for digit in digits]
    else:
        options = [Option(digit, digit, DialPass(dialled + digit)) for digit in digits]
    progress = "Pass: " + ("*" * len(dialled)).ljust(PASS_DIGITS, "-")
    return Screen((progress,), (*options, back(path), Option("cancel", "Cancel", meta=True)))


def _paused(seat: int, sitter: Sitter) -> Screen:
    options = (_take_back(seat),) if sitter.stake else (LEAVE_SEAT,)
    return Screen(("Play is paused.", "Wait for the ref."), options, lamp=sitter.stake is not None)


def _take_back(seat: int) -> Option:
    return Option("withdraw", "Take it back", Withdraw(seat), meta=True)


def _choose_concept(sitter: Sitter) -> Screen:
    options = [Option(concept, concept, goto=("concept", concept)) for concept in sitter.concepts]
    move = sitter.last_move
    if move is None:
        lines = [sitter.name, "Choose a concept." if options else "You cannot attune yet."]
    else:
        lines = _verdict(move)
        if any(sitter.concepts.get(concept) for concept in move.concepts):
            options.append(Option("sensation", "What do I feel?", goto=("sensation",), meta=True))
    if sitter.credit:
        lines.append(f"Credit: {sitter.credit} drachma")
    return Screen(tuple(lines), (*options, LEAVE_SEAT), idle=True)


def _verdict(move: SeenMove) -> list[str]:
    word = "Failure" if move.result is Result.FAILURE else "Success"
    subject = move.cities[0] if move.kind == "attune" else move.kind
    gain = ", ".join(f"{amount} {element}" for element, amount in move.reward.items())
    return [f"{word}: {subject}", f"Paid {move.cost}." + (f" Gain {gain}" if gain else "")]


def _staked(seat: int, sitter: Sitter) -> Screen | None:
    stake = sitter.stake
    if stake is None:
        return None
    options = [_take_back(seat)]
    if stake.city:
        return Screen((f"{stake.concept} on", stake.city, "Pay the ref."), tuple(options), lamp=True)
    options.insert(0, Option("dial", "Dial the city", goto=("concept", stake.concept, "city")))
    return Screen((f"Declared {stake.concept}", "Place your sticker."), tuple(options), lamp=True)


def _declare(view: PlayerView, seat: int, concept: str, rest: MenuPath) -> Screen | None:
    here = ("concept", concept, *rest)
    match rest:
        case ():
            options = [
                Option("declare", "Declare", Declare(seat, concept)),
                Option("dial", "Dial the city", goto=(*here, "city")),
            ]
            return Screen((concept, f"Sticker: {view.looks[concept].sticker}"), (*options, back(here[:-1])))
        case ("city",):
            letters = sorted({_initial(city) for city in view.cities})
            options = [Option(letter, letter, goto=(*here, letter)) for letter in letters]
            return Screen((f"{concept} on...", "First letter?"), (*options, back(here)))
        case ("city", letter):
            cities = sorted((city for city in view.cities if _initial(city) == letter), key=name_key)
            options = [Option(f"city:{city}", city, Declare(seat, concept, city)) for city in cities]
            return Screen((f"Declare {concept} on",), (*options, back(here)))
    return None


def _initial(city: str) -> str:
    return name_key(city)[:1].upper()
