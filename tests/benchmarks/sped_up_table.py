"""A table whose clock runs fast, for the weekend benchmark. Files in its folder pull its plugs and move NTP."""

import sys
import time
from pathlib import Path

from pi_app.boards.folder import read_board
from pi_app.cli.serve import stop_signal
from pi_app.maintenance.operations import Supervision
from pi_app.service.hardware import Hardware
from pi_app.service.service import running
from pi_app.service.settings import Settings
from pi_app.simulator.leds import SimulatedStrip
from pi_app.simulator.panel import SimulatedPanel
from pi_app.table.clock import Clock
from tests.support.processes import TOKEN

SEATS = (1, 2, 3, 4)


def main(folder, speed):
    strip, panel = SimulatedStrip(read_board().board), SimulatedPanel()
    # gpiozero's mock pins remember every change, which a real pin does not.
    for pin in panel.pins.pins.values():
        pin.states = type("Forgetful", (list,), {"append": lambda *_: None})(pin.states)

    def spi():
        bus = strip.spi()
        write = bus.writebytes2

        def write_if_plugged_in(data):
            (folder / "lights").stat()
            write(data)

        bus.writebytes2 = write_if_plugged_in
        return bus

    def ntp():
        return time.time() + float((folder / "ntp").readlink().name)

    seats = tuple(str(folder / f"box{seat}") for seat in SEATS)
    settings = Settings(folder / "data", camera=str(folder / "camera"), seats=seats, lights="spi", ref_token=TOKEN)
    hardware, clock = Hardware(spi, panel.pins, panel.power_off), Clock(lambda: speed * time.monotonic(), ntp)
    with running(settings, hardware, clock, supervision=Supervision(print)) as service:
        print(service.port, flush=True)
        stop_signal().wait()


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]))
