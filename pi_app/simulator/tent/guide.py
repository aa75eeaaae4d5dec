"""The demo's tutorial: its starting characters, and the steps that lead through a success and a failure."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pi_app.games.attunement import laws
from pi_app.games.attunement.commands import Grant, SeatCharacter
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import State
from pi_app.games.interface import Actor, Result, Role
from pi_app.refs.desk import Agenda
from pi_app.table.requests import Request
from pi_app.table.table import Table

DEMO_REF = Actor(Role.REF, via="demo")
CONCEPT = "Devotion"
USUAL_CITIES = {Result.SUCCESS: "Rome", Result.FAILURE: "Ostia"}
# Whoever makes more moves than this is playing their own way, and the guide leaves them to it.
MOST_TRIES = 5
CHARACTERS = {
    1: ("Geo", (CONCEPT, "Liminality", "Passion", "oscillate", "road")),
    2: ("Leanna", ("Euphoria", "Ingenuity")),
    3: ("Ikari", ("Serendipity", "Passion", "Delirium")),
    4: ("Farzan", ("Curiosity", "Patriotism", "Ingenuity")),
}


class GuideStep(Struct, frozen=True):
    """One instruction, the part of the page to follow it `at`, and any cities to highlight."""

    number: int
    text: str
    at: Literal["box", "map", "phone"] | None = None
    cities: tuple[str, ...] = ()


LAST_STEP = GuideStep(10, "The tent is yours: play on, let the bots play, try a story game, or watch Saturday night.")
CARDS = {
    Result.SUCCESS: "Success: the city lights up. The card tells the ref what to do. Tap Done.",
    Result.FAILURE: "Failure. Press and hold “Hold for why”, which players never see. Then tap Done.",
}
NEXT = {
    Result.SUCCESS: "That broke a secret rule. Now make a move that works.",
    Result.FAILURE: "Now break a secret rule.",
}
AGAIN = {Result.SUCCESS: "That failed too, so try again.", Result.FAILURE: "That worked too, so try again to fail."}
PEEL = "Choose Peel, and tap the ringed cities. The camera ticks off the ref's chores."


def seat_characters(table: Table) -> None:
    if table.snapshot.seq:
        return
    for seat, (name, skills) in CHARACTERS.items():
        table.commit(Request(GAME.name, Grant(name, skills)), DEMO_REF)
        table.commit(Request(GAME.name, SeatCharacter(seat, name)), DEMO_REF)


def next_step(state: State, agenda: Agenda, stickers: Mapping[str, str]) -> GuideStep:
    """The current step. It depends only on the game's state, so it stays right after an undo or an unexpected move.

    Steps 1 to 4 are the first move, however it goes, and 5 to 8 are a move that goes the other way.
    """
    moves = [move for move in state.recent_moves if move.result in CARDS]
    if not moves:
        return _move(state, agenda, stickers, Result.SUCCESS, "You are Geo, at seat 1.", first=1)
    *earlier, last = moves
    if len({move.result for move in earlier}) > 1 or len(moves) > MOST_TRIES:
        return LAST_STEP
    carded = any(card.seq == last.seq for card in state.cards)
    if last.result is not moves[0].result:
        strays = tuple(city for city in stickers if city not in state.attunements)
        if carded:
            return GuideStep(8, CARDS[last.result], "phone")
        return GuideStep(9, PEEL, "map", strays) if strays else LAST_STEP

    wanted = Result.FAILURE if last.result is Result.SUCCESS else Result.SUCCESS
    if carded:
        step = GuideStep(4, CARDS[last.result], "phone")
    else:
        step = _move(state, agenda, stickers, wanted, AGAIN[wanted] if earlier else NEXT[wanted], first=5)
    return replace(step, number=7) if earlier else step


def _move(
    state: State, agenda: Agenda, stickers: Mapping[str, str], wanted: Result, opening: str, *, first: int
) -> GuideStep:
    if agenda.proposals:
        return GuideStep(first + 2, "The camera saw it. You are the ref too: take the coin, and tap Paid.", "phone")
    stake, chores = state.stakes.get(1), {chore.city for chore in agenda.chores}
    if stake and any(each != state.attunements.get(city) for city, each in stickers.items() if city not in chores):
        return GuideStep(first + 1, "The camera is reading the map.", "map")
    if stake and (city := _city_for(state, stickers, stake.concept, wanted)):
        text = f"Tap the ringed city, {city}, to put a {stake.concept} sticker on it."
        return GuideStep(first + 1, text, "map", (city,))
    return GuideStep(first, f"{opening} On box 1, press Choose for {CONCEPT}, and Choose again to declare it.", "box")


def _city_for(state: State, stickers: Mapping[str, str], concept: str, wanted: Result) -> str | None:
    """A city with no sticker, on which this concept would have the result that is wanted."""
    board = state.board
    for city in sorted(board.cities.keys() - stickers.keys(), key=lambda city: (city != USUAL_CITIES[wanted], city)):
        if bool(laws.faults(board, {**state.attunements, city: concept}, city)) == (wanted is Result.FAILURE):
            return city
    return None
