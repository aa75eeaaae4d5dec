"""A running console: one GameOps page for every table on a broker."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from pi_app.base.errors import Problem
from pi_app.base.threads import Workers
from pi_app.gameops.broker import Broker, BrokerSettings
from pi_app.gameops.console import Console
from pi_app.gameops.routes import ConsoleRoutes, MonitorRoutes
from pi_app.service.settings import Settings
from pi_app.table import data_folder
from pi_app.table.clock import Clock
from pi_app.web.access import Access
from pi_app.web.app import create_app
from pi_app.web.keys import Keys, load_keys
from pi_app.web.routing import register
from pi_app.web.server import listen, serve
from pi_app.web.streams import Streams


class RunningConsole(NamedTuple):
    console: Console
    keys: Keys
    port: int


@contextmanager
def running_console(settings: Settings, wall: Callable[[], float] = time.time) -> Iterator[RunningConsole]:
    broker = settings.section("broker", BrokerSettings)
    if not broker.url:
        raise Problem(
            f"{settings.file.path} names no broker. Give it a [broker] section with a url, user and password. "
            "One table needs no console: its own page is at /gameops."
        )
    with data_folder.locked(settings.data), listen(settings.host, settings.port) as listener:
        clock = Clock(wall, ntp=lambda: None)
        clock.resume(wall(), None)
        console = Console(Broker(broker, settings.data), settings.data, clock)
        keys = _gameops_only(load_keys(settings.data))
        app = create_app(Access(keys), clock.now)
        register(app, MonitorRoutes(console, Streams(console.changes, clock.now)))
        register(app, ConsoleRoutes(console))
        with Workers(console.changes) as workers:
            workers.start("console", console.run)
            workers.start("web server", partial(serve, app, listener))
            yield RunningConsole(console, keys, listener.getsockname()[1])


def _gameops_only(keys: Keys) -> Keys:
    return Keys(keys.table, {"gameops": keys.tokens["gameops"]}, {"gameops": keys.pins["gameops"]})
