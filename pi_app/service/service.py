"""A running table: the writer, the pages and whichever devices are there."""

from __future__ import annotations

import logging
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from flask import Flask

from pi_app.ref_desk import RefDesk
from pi_app.service.hardware import Hardware
from pi_app.service.memory import share_memory_between_threads
from pi_app.service.opening import open_table
from pi_app.service.parts import boards, camera, desk, gameops, lights, panel, printing, seats, watchdog
from pi_app.service.settings import Settings
from pi_app.table import data_folder
from pi_app.table.clock import Clock
from pi_app.table.seats import Seats
from pi_app.table.stage import Stage
from pi_app.table.table import Table
from pi_app.vision.ports import Lamps
from pi_app.web.app import create_app
from pi_app.web.charts import Charts
from pi_app.web.keys import load_keys
from pi_app.web.pin_tries import PinTries
from pi_app.web.server import listen, serving
from pi_app.web.site import Site
from pi_app.web.streams import Streams

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# The ref's page lists their tools and devices in this order.
PARTS = (desk, camera, seats, lights, panel, gameops, boards, printing, watchdog)
RESTART_SECONDS = 1.0
STOP_SECONDS = 5.0

log = logging.getLogger(__name__)


@dataclass
class Service:
    """What a part is given. Whatever it puts on `cleanup` is closed, last first, when the table stops.

    `look` gives the camera's next frame, warped to the board picture's pixels, or None if it has none.
    `lamps` are the LEDs under the cities, if there are any.
    """

    settings: Settings
    hardware: Hardware
    site: Site
    app: Flask
    port: int
    cleanup: ExitStack
    look: Callable[[], NDArray[np.uint8] | None] = lambda: None
    lamps: Lamps | None = None
    joined: threading.Event = field(default_factory=threading.Event)

    @property
    def table(self) -> Table:
        return self.site.table

    def run_in_background(self, name: str, work: Callable[[threading.Event], None]) -> None:
        """Run `work(stopping)` on its own thread until `stopping` is set. If it raises, it is run again.

        It starts once all the parts are `joined`, so it may use what a later part offers.
        """
        stopping = threading.Event()

        def keep_running() -> None:
            self.joined.wait()
            while not stopping.is_set():
                try:
                    work(stopping)
                    return
                except Exception:
                    log.exception("The %s failed, and will be restarted.", name)
                    stopping.wait(RESTART_SECONDS)

        def stop() -> None:
            stopping.set()
            self.joined.set()
            self.table.changes.ring()
            thread.join(STOP_SECONDS)

        thread = threading.Thread(target=keep_running, name=name, daemon=True)
        thread.start()
        self.cleanup.callback(stop)


@contextmanager
def running(
    settings: Settings,
    hardware: Hardware | None = None,
    clock: Clock | None = None,
    extra: Callable[[Service], None] | None = None,
) -> Iterator[Service]:
    """Serve until the block ends. `extra` is attached like a part, after the others."""
    share_memory_between_threads()
    with ExitStack() as cleanup:
        lock = cleanup.enter_context(data_folder.locked(settings.data))
        listener: socket.socket = cleanup.enter_context(listen(settings.host, settings.port))
        journal = cleanup.enter_context(closing(data_folder.open_journal(settings.data)))
        site = _site(settings, open_table(journal, settings.board, clock))
        port = listener.getsockname()[1]
        lock.note_port(port)
        service = Service(settings, hardware or Hardware(), site, create_app(site), port, cleanup)
        for part in PARTS:
            part.attach(service)
        if extra:
            extra(service)
        service.joined.set()
        cleanup.enter_context(serving(service.app, listener))
        cleanup.callback(site.streams.close)
        yield service


def _site(settings: Settings, table: Table) -> Site:
    return Site(
        host=settings.host,
        staff=settings.staff_networks,
        table=table,
        seats=Seats(table),
        stage=Stage(table),
        desk=RefDesk(table),
        keys=load_keys(settings.data, settings.ref_token),
        charts=Charts(table),
        streams=Streams(table.changes, table.clock),
        pin_tries=PinTries(table.clock.now),
    )
