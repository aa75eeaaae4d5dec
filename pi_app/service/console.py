"""A running console: one GameOps page for every table on a broker."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import NamedTuple

from pi_app.base.errors import Problem
from pi_app.base.threads import Workers
from pi_app.gameops.broker import LOOPBACK, PORTS, Broker, BrokerSettings
from pi_app.gameops.console import Console
from pi_app.gameops.joining.mosquitto import OwnBroker
from pi_app.gameops.joining.routes import InvitationRoutes
from pi_app.gameops.messages.routes import ConsoleMessageRoutes
from pi_app.gameops.routes import ConsoleRoutes, MonitorRoutes
from pi_app.service.settings import Settings
from pi_app.table import data_folder
from pi_app.table.clock import Clock
from pi_app.web.access import Access
from pi_app.web.addresses import own_addresses
from pi_app.web.app import create_app
from pi_app.web.keys import Keys, load_keys
from pi_app.web.routing import register
from pi_app.web.server import listen, serve
from pi_app.web.streams import Streams


class RunningConsole(NamedTuple):
    console: Console
    keys: Keys
    port: int


class BrokerToRun(NamedTuple):
    """`hosts` are where tables reach this computer. With none, they are its own addresses."""

    hosts: Sequence[str] = ()
    port: int = PORTS["mqtts"]


@contextmanager
def running_console(
    settings: Settings, wall: Callable[[], float] = time.time, to_run: BrokerToRun | None = None
) -> Iterator[RunningConsole]:
    broker = settings.section("broker", BrokerSettings)
    if not (broker.url or to_run):
        raise Problem(
            f"{settings.file.path} names no broker. Add --run-broker for the console to run its own, or give that "
            "file a [broker] section. One table needs no console: its own page is at /gameops."
        )
    with ExitStack() as cleanup:
        cleanup.enter_context(data_folder.locked(settings.data))
        listener = cleanup.enter_context(listen(settings.host, settings.port))
        own = None
        if to_run:
            own = OwnBroker(settings.data, to_run.hosts or own_addresses() or LOOPBACK[:1], to_run.port)
            cleanup.enter_context(own.running())
            broker = own.console_settings()
        clock = Clock(wall, ntp=lambda: None)
        clock.resume(wall(), None)
        console = Console(Broker(broker, settings.data), settings.data, clock)
        keys = _gameops_only(load_keys(settings.data))
        app = create_app(Access(keys), clock.now)
        register(app, MonitorRoutes(console, Streams(console.changes, clock.now), own_broker=own is not None))
        register(app, ConsoleRoutes(console))
        register(app, ConsoleMessageRoutes(console.threads, console.tables, clock))
        workers = cleanup.enter_context(Workers(console.changes))
        if own:
            register(app, InvitationRoutes(own))
            workers.start("Mosquitto", own.run)
        workers.start("console", console.run)
        workers.start("web server", partial(serve, app, listener))
        yield RunningConsole(console, keys, listener.getsockname()[1])


def _gameops_only(keys: Keys) -> Keys:
    return Keys(keys.table, {"gameops": keys.tokens["gameops"]}, {"gameops": keys.pins["gameops"]})
