"""The demo's simulated devices, which outlive a restart of the service, and the bots that use them."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from pi_app.boards.folder import read_board
from pi_app.games.attunement.game import GAME
from pi_app.games.interface import Refusal
from pi_app.service.hardware import Hardware
from pi_app.service.service import Service
from pi_app.service.settings import Settings
from pi_app.simulator.bots.attunement import MapBot
from pi_app.simulator.camera import SimulatedCamera
from pi_app.simulator.leds import SimulatedStrip
from pi_app.simulator.panel import SimulatedPanel
from pi_app.simulator.seatbox import NotOffered, SimulatedBox

BOXES = (1, 2, 3, 4)

SECONDS_TO_THINK = 1.2


@dataclass
class SimulatedDevices:
    """One of each simulated device. `bots` are the seats that bots play."""

    camera: SimulatedCamera
    boxes: dict[int, SimulatedBox]
    strip: SimulatedStrip
    panel: SimulatedPanel
    bots: set[int] = field(default_factory=set)

    @property
    def hardware(self) -> Hardware:
        """A real stick is left alone, since the demo's backups would push a real game's off it."""
        return Hardware(spi=self.strip.spi, pins=self.panel.pins, power_off=self.panel.power_off, usb_sticks=False)

    @property
    def flags(self) -> dict[str, Any]:
        """The settings that lead a table to these devices."""
        return {"camera": self.camera.source, "seats": tuple(box.port for box in self.boxes.values()), "lights": "spi"}

    def settings(self, data: Path, host: str, port: int) -> Settings:
        return Settings(data, host=host, port=port, **self.flags)


@contextmanager
def simulated_devices() -> Iterator[SimulatedDevices]:
    shipped = read_board()
    with ExitStack() as stack:
        frames = Path(stack.enter_context(TemporaryDirectory(prefix="wondertable-frames-")))
        camera = stack.enter_context(SimulatedCamera(shipped.board, shipped.files, frames))
        boxes = {seat: stack.enter_context(SimulatedBox(seat)) for seat in BOXES}
        yield SimulatedDevices(camera, boxes, SimulatedStrip(shipped.board), SimulatedPanel())


class BotPlayers:
    """Plays the seats that are set to bots. Like people, bots can only press a box's buttons and handle stickers."""

    def __init__(self, service: Service, devices: SimulatedDevices, rng: Random) -> None:
        self._service = service
        self._devices = devices
        self._rng = rng
        self._map_bot = MapBot(service.table, service.desk, devices.camera, rng)

    def run(self, stopping: threading.Event) -> None:
        while not stopping.wait(SECONDS_TO_THINK):
            self.take_turns()

    def take_turns(self) -> None:
        table = self._service.table
        games = {seat: table.active_game(table.snapshot, seat) for seat in sorted(self._devices.bots)}
        # A person may change a screen or a proposal under a bot. It looks again on its next turn.
        with suppress(NotOffered, Refusal):
            self._map_bot.step({seat: self._devices.boxes[seat] for seat, game in games.items() if game is GAME})
            for seat, game in games.items():
                if game is not GAME:
                    self._play_story(seat, game.name)

    def _play_story(self, seat: int, game: str) -> None:
        shown = self._service.seats.port(seat, "box").shown()
        chosen = import_module(f"pi_app.simulator.bots.{game}").choose(shown, self._rng)
        for option in shown.options:
            if option.id == chosen:
                self._devices.boxes[seat].choose(option.label, timeout=1)
