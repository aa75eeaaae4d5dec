"""The demo's tutorial: its starting characters, and the steps that lead through a success and a failure."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from pi_app.games.attunement.commands import Grant, SeatCharacter
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import State
from pi_app.games.interface import Actor, Result, Role
from pi_app.refs.desk import Agenda
from pi_app.table.requests import Request
from pi_app.table.table import Table

DEMO_REF = Actor(Role.REF, via="demo")
CONCEPT, WONDER_CITY, NEIGHBOUR = "Devotion", "Rome", "Ostia"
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


LAST_STEP = GuideStep(10, "The tent is yours: play on, let the bots play, or try a story game.")


def seat_characters(table: Table) -> None:
    if table.snapshot.seq:
        return
    for seat, (name, skills) in CHARACTERS.items():
        table.commit(Request(GAME.name, Grant(name, skills)), DEMO_REF)
        table.commit(Request(GAME.name, SeatCharacter(seat, name)), DEMO_REF)


def next_step(state: State, agenda: Agenda, stickers: Mapping[str, str]) -> GuideStep:
    """The current step. It depends only on the game's state, so it stays right after an undo or an unexpected move."""
    results = [move.result for move in state.recent_moves]
    if Result.SUCCESS not in results:
        return _move(state, agenda, 1, "You are Geo, at seat 1.", WONDER_CITY)
    if Result.FAILURE not in results and len(results) == 1:
        if state.cards:
            return GuideStep(4, "Success: the city lights up. The card tells the ref what to do. Tap Done.", "phone")
        return _move(state, agenda, 5, "Now break a secret rule.", NEIGHBOUR)
    if len(results) == 2 and state.cards:
        return GuideStep(8, "Failure. Press and hold “Hold for why”, which players never see. Then tap Done.", "phone")
    if len(results) == 2 and (strays := tuple(city for city in stickers if city not in state.attunements)):
        return GuideStep(
            9, "Choose Peel, and tap the ringed cities. The camera ticks off the ref's chores.", "map", strays
        )
    return LAST_STEP


def _move(state: State, agenda: Agenda, first: int, opening: str, city: str) -> GuideStep:
    if agenda.proposals:
        return GuideStep(first + 2, "The camera saw it. You are the ref too: take the coin, and tap Paid.", "phone")
    if 1 in state.stakes:
        concept = state.stakes[1].concept
        return GuideStep(first + 1, f"Tap the ringed city, {city}, to put a {concept} sticker on it.", "map", (city,))
    return GuideStep(first, f"{opening} On box 1, press Choose for {CONCEPT}, and Choose again to declare it.", "box")
