"""A running console: one GameOps page for every table on a broker."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from pi_app.gameops.broker import Broker, BrokerSettings
from pi_app.gameops.console import Console
from pi_app.keeping.settings_file import FILE
from pi_app.problem import Problem
from pi_app.service.settings import Settings
from pi_app.table import data_folder
from pi_app.table.clock import Clock
from pi_app.web.gameops.console import console_app
from pi_app.web.keys import Keys, load_keys
from pi_app.web.pin_tries import PinTries
from pi_app.web.server import listen, serving
from pi_app.web.site import Gate
from pi_app.web.streams import Streams

REMEMBER_SECONDS = 2.0


class RunningConsole(NamedTuple):
    console: Console
    gate: Gate
    port: int


@contextmanager
def running_console(settings: Settings, wall: Callable[[], float] = time.time) -> Iterator[RunningConsole]:
    broker = settings.section("broker", BrokerSettings)
    if not broker.url:
        raise Problem(
            f"{settings.data / FILE} names no broker. Give it a [broker] section with a url, user and password. "
            "One table needs no console: its own page is at /gameops."
        )
    with ExitStack() as cleanup:
        cleanup.enter_context(data_folder.locked(settings.data))
        listener = cleanup.enter_context(listen(settings.host, settings.port))
        clock = Clock(wall, ntp=lambda: None)
        clock.resume(wall(), None)
        console = Console(Broker(broker, settings.data), settings.data, clock)
        gate = Gate(_gameops_only(load_keys(settings.data)), PinTries(clock.now), Streams(console.changes, clock))
        console.start()
        cleanup.callback(console.stop)
        cleanup.enter_context(_remembering(console))
        cleanup.enter_context(serving(console_app(console, gate), listener))
        cleanup.callback(gate.streams.close)
        yield RunningConsole(console, gate, listener.getsockname()[1])


def _gameops_only(keys: Keys) -> Keys:
    return Keys(keys.table, {"gameops": keys.tokens["gameops"]}, {"gameops": keys.pins["gameops"]})


@contextmanager
def _remembering(console: Console) -> Iterator[None]:
    stopping = threading.Event()

    def remember() -> None:
        while not stopping.wait(REMEMBER_SECONDS):
            console.remember()

    thread = threading.Thread(target=remember, name="console's memory", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
