"""The tent's hardware. It outlives any one run of the service, as real hardware would."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from pi_app.boards.folder import read_board
from pi_app.service.hardware import Hardware
from pi_app.service.settings import Settings
from pi_app.simulator.camera import SimulatedCamera
from pi_app.simulator.leds import SimulatedStrip
from pi_app.simulator.panel import SimulatedPanel
from pi_app.simulator.seatbox import SimulatedBox

BOXES = (1, 2, 3, 4)


@dataclass
class SimulatedDevices:
    """`bots` are the seats that nobody real is sitting at."""

    camera: SimulatedCamera
    boxes: dict[int, SimulatedBox]
    strip: SimulatedStrip
    panel: SimulatedPanel
    bots: set[int] = field(default_factory=set)

    @property
    def hardware(self) -> Hardware:
        return Hardware(spi=self.strip.spi, pins=self.panel.pins, power_off=self.panel.power_off)

    def settings(self, data: Path, host: str, port: int) -> Settings:
        seats = tuple(box.port for box in self.boxes.values())
        return Settings(data, host=host, port=port, camera=self.camera.source, seats=seats, lights="spi")


@contextmanager
def simulated_devices() -> Iterator[SimulatedDevices]:
    shipped = read_board()
    with ExitStack() as stack:
        frames = Path(stack.enter_context(TemporaryDirectory(prefix="wondertable-frames-")))
        camera = stack.enter_context(SimulatedCamera(shipped.board, shipped.files, frames))
        boxes = {seat: stack.enter_context(SimulatedBox(seat)) for seat in BOXES}
        yield SimulatedDevices(camera, boxes, SimulatedStrip(shipped.board), SimulatedPanel())
