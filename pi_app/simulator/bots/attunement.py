"""A bot that plays the map game one move at a time, and also acts as ref to confirm its own moves."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random

from pi_app.games.attunement import laws
from pi_app.games.attunement.commands import Dismiss
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.state import State
from pi_app.games.interface import Actor, Role
from pi_app.refs.desk import RefDesk
from pi_app.simulator.camera import SimulatedCamera
from pi_app.simulator.seatbox import SimulatedBox
from pi_app.table.requests import Request
from pi_app.table.table import Table

BOTS_REF = Actor(Role.REF, via="bot")
SHARE_OF_GUESSES = 0.25
STEPS_BEFORE_GIVING_UP = 10


class MapBot:
    def __init__(self, table: Table, desk: RefDesk, camera: SimulatedCamera, rng: Random) -> None:
        self._table = table
        self._desk = desk
        self._camera = camera
        self._rng = rng
        self._steps_waited = 0

    def step(self, boxes: Mapping[int, SimulatedBox]) -> None:
        """Do the next small thing: pay, put a card away, tidy the stickers or begin a move."""
        state, agenda = self._table.snapshot.state(GAME), self._desk.agenda()
        names = {seat: state.seated[seat] for seat in boxes if state.concepts_of(state.seated.get(seat, ""))}
        if not names or state.wheel_started:
            return
        staked = [seat for seat in names if seat in state.stakes]
        self._steps_waited = self._steps_waited + 1 if staked else 0

        if proposal := next((each for each in agenda.proposals if each.seat in names), None):
            self._desk.confirm(proposal.id, proposal.choices[0], BOTS_REF)
        elif staked:
            if self._steps_waited > STEPS_BEFORE_GIVING_UP:
                boxes[staked[0]].choose("Take it back", timeout=1)
        elif agenda.chores:
            for chore in agenda.chores:
                self._tidy(chore.city, chore.wanted)
        elif cards := tuple(card.seq for card in state.cards if card.by in names.values()):
            self._table.commit(Request(GAME.name, Dismiss(cards)), BOTS_REF)
        else:
            seat = self._rng.choice(list(names))
            self._begin(state, boxes[seat], self._rng.choice(state.concepts_of(names[seat])))

    def _tidy(self, city: str, wanted: str | None) -> None:
        while self._camera.stickers.get(city) not in (None, wanted):
            self._camera.peel(city)
        if wanted and city not in self._camera.stickers:
            self._camera.place(city, wanted)

    def _begin(self, state: State, box: SimulatedBox, concept: str) -> None:
        """Declare a concept and place its sticker: usually on a city that will succeed, and sometimes at random."""
        board, attunements = state.board, state.attunements
        bare = [city for city in board.cities if city not in attunements and city not in self._camera.stickers]
        legal = [city for city in bare if not laws.faults(board, attunements | {city: concept}, city)]
        if cities := bare if self._rng.random() < SHARE_OF_GUESSES else legal:
            box.choose(concept, timeout=1)
            box.choose("Declare", timeout=1)
            self._camera.place(self._rng.choice(cities), concept)
