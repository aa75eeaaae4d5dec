"""Keeps a table served: across the restarts that its page asks for, and even when it cannot start."""

from __future__ import annotations

import logging
import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from flask import Response, abort, redirect
from msgspec import convert
from werkzeug.wrappers import Response as AnyResponse

from pi_app.games.interface import Role
from pi_app.keeping.bundle import RecentLog
from pi_app.keeping.settings_file import SettingsFile
from pi_app.keeping.swap import recover_keys, swap_in
from pi_app.problem import Problem
from pi_app.service import caretaking
from pi_app.service.parts.watchdog import notify
from pi_app.service.service import Service, running
from pi_app.service.settings import Settings, TableSettings
from pi_app.table import data_folder
from pi_app.table.bell import Bell
from pi_app.table.clock import Clock
from pi_app.web import care
from pi_app.web.access import allow
from pi_app.web.app import guarded_app
from pi_app.web.keys import load_keys
from pi_app.web.pin_tries import PinTries
from pi_app.web.server import listen, serving
from pi_app.web.site import Gate
from pi_app.web.streams import Streams

LOOK_SECONDS = 0.1

log = logging.getLogger(__name__)


class Supervisor:
    """With `rescue`, a table that cannot start serves the page from which to mend it, instead of exiting."""

    def __init__(self, data: Path, flags: dict[str, Any], *, rescue: bool = False) -> None:
        self._data = data
        self._flags = flags
        self._rescue = rescue
        self._restarts: queue.SimpleQueue[Path | None] = queue.SimpleQueue()
        self._log = RecentLog()

    def run(self, stopping: threading.Event, announce: Callable[[Service], None]) -> None:
        logging.getLogger().addHandler(self._log)
        try:
            staged = None
            while not stopping.is_set():
                with ExitStack() as stack:
                    service = self._start(stack, staged)
                    if service:
                        announce(service)
                    staged = self._await_restart(stopping, rescuing=service is None)
                # Whoever asked for this restart has only the page, so it must come back whatever happens.
                self._rescue = True
        finally:
            logging.getLogger().removeHandler(self._log)

    def settings(self) -> Settings:
        file = SettingsFile(self._data, caretaking.SECTIONS)
        file.values()
        return Settings.of(self._data, file.section("table", TableSettings), self._flags)

    def _start(self, stack: ExitStack, staged: Path | None) -> Service | None:
        try:
            if staged:
                with data_folder.locked(self._data):
                    swap_in(self._data, staged)
            attach = partial(caretaking.attach, self._restarts.put, self._log)
            service = stack.enter_context(running(self.settings(), extra=attach))
        except Problem as problem:
            if not self._rescue:
                raise
            log.error("The table cannot start. %s", problem)
            stack.enter_context(self._rescuing(problem))
            notify("READY=1\nSTATUS=Rescue")
            return None
        # A port that the system chose is kept, so that open pages find the table again.
        if service.settings.port == 0:
            self._flags["port"] = service.port
        return service

    def _await_restart(self, stopping: threading.Event, *, rescuing: bool) -> Path | None:
        while not stopping.is_set():
            if rescuing:
                notify("WATCHDOG=1")
            with suppress(queue.Empty):
                return self._restarts.get(timeout=LOOK_SECONDS)
        return None

    @contextmanager
    def _rescuing(self, problem: Problem) -> Iterator[None]:
        settings = Settings.of(self._data, _salvage(SettingsFile(self._data)), self._flags)
        with data_folder.locked(self._data) as lock, listen(settings.host, settings.port) as listener:
            lock.note_port(listener.getsockname()[1])
            try:
                load_keys(self._data)
            except Problem:
                recover_keys(self._data)
            keys, clock = load_keys(self._data, settings.ref_token), Clock()
            app = guarded_app(Gate(keys, PinTries(clock.now), Streams(Bell(), clock), staff=settings.staff_networks))
            care.install(app, caretaking.for_rescue(settings, keys, self._restarts.put, self._log, problem))
            app.add_url_rule("/ref", view_func=_to_the_care_page)
            app.add_url_rule("/healthz", view_func=_unhealthy)
            with serving(app, listener):
                yield


def _salvage(file: SettingsFile) -> TableSettings:
    """Where to listen, and for whom, from as much of the settings as can be read."""
    salvaged: dict[str, Any] = {}
    for key, value in file.legible("table").items():
        with suppress(ValueError, TypeError):
            salvaged[key] = getattr(convert({key: value}, TableSettings), key)
    return TableSettings(**salvaged)


@allow(Role.REF)
def _to_the_care_page() -> AnyResponse:
    return redirect(care.PATH)


@allow(Role.PUBLIC)
def _unhealthy() -> Response:
    abort(503, "The table cannot start. A ref should open its page.")
