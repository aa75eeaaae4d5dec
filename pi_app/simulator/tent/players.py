"""The bots at the tent's seats. Like people, they can only press a box's buttons and handle stickers."""

from __future__ import annotations

import threading
from contextlib import suppress
from importlib import import_module
from random import Random

from pi_app.games.attunement.game import GAME
from pi_app.games.interface import Refusal
from pi_app.service.service import Service
from pi_app.simulator.bots.attunement import MapBot
from pi_app.simulator.seatbox import NotOffered
from pi_app.simulator.tent.devices import SimulatedDevices

SECONDS_TO_THINK = 1.2


class BotPlayers:
    def __init__(self, service: Service, devices: SimulatedDevices, rng: Random) -> None:
        self._service = service
        self._devices = devices
        self._rng = rng
        self._at_the_map = MapBot(service.table, service.desk, devices.camera, rng)

    def run(self, stopping: threading.Event) -> None:
        while not stopping.wait(SECONDS_TO_THINK):
            self.take_turns()

    def take_turns(self) -> None:
        table = self._service.table
        games = {seat: table.active_game(table.snapshot, seat) for seat in sorted(self._devices.bots)}
        # A person may change a screen or a proposal under a bot. It looks again on its next turn.
        with suppress(NotOffered, Refusal):
            self._at_the_map.step({seat: self._devices.boxes[seat] for seat, game in games.items() if game is GAME})
            for seat, game in games.items():
                if game is not GAME:
                    self._play_story(seat, game.name)

    def _play_story(self, seat: int, game: str) -> None:
        shown = self._service.seats.port(seat, "box").shown()
        chosen = import_module(f"pi_app.simulator.bots.{game}").choose(shown, self._rng)
        for option in shown.options:
            if option.id == chosen:
                self._devices.boxes[seat].choose(option.label, patience=1)
