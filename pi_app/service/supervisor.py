"""Keeps a table served: across the restarts that its page asks for, and even when it cannot start."""

from __future__ import annotations

import logging
import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import convert

from pi_app.base.errors import Problem
from pi_app.base.health import HealthChecks
from pi_app.base.threads import ChangeSignal, Workers
from pi_app.maintenance.diagnostics import ComputerChecks
from pi_app.maintenance.operations import Maintenance, Supervision
from pi_app.maintenance.restore import recover_keys, swap_in
from pi_app.maintenance.routes import MaintenanceRoutes, RescueRoutes
from pi_app.maintenance.settings_file import SettingsFile
from pi_app.service.service import Service, running
from pi_app.service.settings import SECTIONS, Settings, TableSettings
from pi_app.service.system import notify_systemd
from pi_app.table import data_folder
from pi_app.web.access import Access
from pi_app.web.app import create_app
from pi_app.web.keys import load_keys
from pi_app.web.routing import register
from pi_app.web.server import listen, serve

LOOK_SECONDS = 0.1

log = logging.getLogger(__name__)


class Supervisor:
    """With `rescue`, a table that cannot start serves the page from which to mend it, instead of exiting."""

    def __init__(self, data: Path, flags: dict[str, Any], *, rescue: bool = False) -> None:
        self._data = data
        self._flags = flags
        self._rescue = rescue
        self._restarts: queue.SimpleQueue[Path | None] = queue.SimpleQueue()
        self._supervision = Supervision(self._restarts.put)

    def run(self, stopping: threading.Event, announce: Callable[[Service], None]) -> None:
        logging.getLogger().addHandler(self._supervision.log)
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
            logging.getLogger().removeHandler(self._supervision.log)

    def settings(self) -> Settings:
        file = SettingsFile(self._data, SECTIONS)
        file.values()
        return Settings.of(self._data, file.section("table", TableSettings), self._flags)

    def _start(self, stack: ExitStack, staged: Path | None) -> Service | None:
        try:
            if staged:
                with data_folder.locked(self._data):
                    swap_in(self._data, staged)
            service = stack.enter_context(running(self.settings(), supervision=self._supervision))
        except Problem as problem:
            if not self._rescue:
                raise
            log.error("The table cannot start. %s", problem)
            stack.enter_context(self._rescuing(problem))
            notify_systemd("READY=1\nSTATUS=Rescue")
            return None
        # A port that the system chose is kept, so that open pages find the table again.
        if service.settings.port == 0:
            self._flags["port"] = service.port
        return service

    def _await_restart(self, stopping: threading.Event, *, rescuing: bool) -> Path | None:
        while not stopping.is_set():
            if rescuing:
                notify_systemd("WATCHDOG=1")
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
            access = Access(load_keys(self._data, settings.ref_token), settings.staff_networks)
            checks, computer = HealthChecks(), ComputerChecks(self._data)
            checks.add(*computer.checks())
            hidden = [*access.keys.secrets(), *settings.alerts]
            maintenance = Maintenance(
                self._data, settings.file, checks, self._supervision, hidden, problem=str(problem)
            )
            app = create_app(access, time.monotonic)
            register(app, MaintenanceRoutes(maintenance, access))
            register(app, RescueRoutes())
            with Workers(ChangeSignal()) as workers:
                workers.start("computer checks", computer.run)
                workers.start("web server", partial(serve, app, listener))
                yield


def _salvage(file: SettingsFile) -> TableSettings:
    """Where to listen, and for whom, from as much of the settings as can be read."""
    salvaged: dict[str, Any] = {}
    for key, value in file.salvage_section("table").items():
        with suppress(ValueError, TypeError):
            salvaged[key] = getattr(convert({key: value}, TableSettings), key)
    return TableSettings(**salvaged)
