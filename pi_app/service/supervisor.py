"""Keeps a table served: across the restarts that its page asks for, and even when it cannot start."""

from __future__ import annotations

import logging
import queue
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from pi_app.base.errors import Problem
from pi_app.base.health import HealthChecks
from pi_app.base.threads import ChangeSignal, Workers
from pi_app.maintenance.damage import Loss, assess
from pi_app.maintenance.diagnostics import ComputerChecks
from pi_app.maintenance.operations import Maintenance, Supervision
from pi_app.maintenance.restore import recover_keys, swap_in
from pi_app.maintenance.routes import MaintenanceRoutes, RescueRoutes
from pi_app.maintenance.settings_file import SettingsFile
from pi_app.service.hardware import Hardware
from pi_app.service.service import Service, running
from pi_app.service.settings import SECTIONS, Settings, TableSettings
from pi_app.service.system import notify_systemd
from pi_app.table import data_folder
from pi_app.table.journal import DamagedJournal
from pi_app.web.access import Access
from pi_app.web.app import create_app
from pi_app.web.keys import Keys, load_keys, new_keys
from pi_app.web.routing import register
from pi_app.web.server import listen, serve

LOOK_SECONDS = 0.1

log = logging.getLogger(__name__)


class Supervisor:
    """With `rescue`, a table that cannot start serves the page from which to mend it, instead of exiting.

    `hardware` and `extra` are given to `running` at each start.
    """

    def __init__(
        self,
        data: Path,
        flags: dict[str, Any],
        *,
        rescue: bool = False,
        hardware: Hardware | None = None,
        extra: Callable[[Service], None] | None = None,
    ) -> None:
        self._running = partial(running, hardware=hardware, extra=extra)
        self._data = data
        self._flags = flags
        self._rescue = rescue
        self._restarts: queue.SimpleQueue[Path | None] = queue.SimpleQueue()
        self._last_address: tuple[str, int] | None = None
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
        """Raises `Problem` if anything in the file is wrong."""
        file = SettingsFile(self._data, SECTIONS)
        file.values()
        return Settings.of(self._data, file.section("table", TableSettings), self._flags)

    def _start(self, stack: ExitStack, staged: Path | None) -> Service | None:
        try:
            if staged:
                with data_folder.locked(self._data):
                    swap_in(self._data, staged)
            settings = Settings.usable(self._data, self._flags)
            service = stack.enter_context(self._running(settings, supervision=self._supervision))
        except Exception as error:
            if not self._rescue or isinstance(error, data_folder.FolderInUse):
                raise
            stack.enter_context(self._rescuing(error))
            notify_systemd("READY=1\nSTATUS=Rescue")
            return None
        self._last_address = service.settings.host, service.port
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
    def _rescuing(self, error: Exception) -> Iterator[None]:
        """It needs nothing of the data folder, which may be full, read-only or missing."""
        settings = Settings.of(self._data, _salvage(SettingsFile(self._data)), self._flags)
        with ExitStack() as stack:
            listener = stack.enter_context(self._listen_somewhere(settings))
            with suppress(Problem):
                stack.enter_context(data_folder.locked(self._data)).note_port(listener.getsockname()[1])
            problem, loss = _diagnose(self._data, error)
            log.error("The table cannot start. %s Its page is on port %d.", error, listener.getsockname()[1])
            keys, no_keys = _rescue_keys(self._data, settings.ref_token)
            access = Access(keys, settings.staff_networks)
            checks, computer = HealthChecks(), ComputerChecks(self._data)
            checks.add(*computer.checks())
            hidden = [*keys.secrets(), *settings.alerts]
            maintenance = Maintenance(
                self._data, settings.file, checks, self._supervision, lambda: hidden, problem=problem, loss=loss
            )
            app, rescue = create_app(access, time.monotonic), RescueRoutes(no_keys)
            app.before_request_funcs[None].insert(0, rescue.turn_away)
            register(app, MaintenanceRoutes(maintenance, access))
            register(app, rescue)
            workers = stack.enter_context(Workers(ChangeSignal()))
            workers.start("computer checks", computer.run)
            workers.start("web server", partial(serve, app, listener))
            yield

    def _listen_somewhere(self, settings: Settings) -> socket.socket:
        """Where it was asked to or, failing that, where open pages and bookmarks are most likely to look."""
        host, usual = settings.host, TableSettings()
        for address in ((host, settings.port), self._last_address, (host, usual.port), (host, 0)):
            if address:
                with suppress(Problem):
                    return listen(*address)
        return listen(usual.host, settings.port)


def _diagnose(data: Path, error: Exception) -> tuple[str, Loss | None]:
    if isinstance(error, DamagedJournal):
        loss = assess(data)
        return f"{error.what} {loss.in_words()}", loss
    if isinstance(error, Problem):
        return str(error), None
    log.error("Starting failed.", exc_info=error)
    return f"Starting failed ({type(error).__name__}). Download the diagnostics, and restore a backup.", None


def _rescue_keys(data: Path, ref_token: str | None) -> tuple[Keys, str | None]:
    """The table's keys or, with the reason why, new ones that only a `ref_token` lets anyone use."""
    try:
        return load_keys(data, ref_token), None
    except Problem as problem:
        with suppress(Problem, OSError):
            recover_keys(data)
            return load_keys(data, ref_token), None
        keys = new_keys()
        return (replace(keys, tokens=keys.tokens | {"ref": ref_token}), None) if ref_token else (keys, str(problem))


def _salvage(file: SettingsFile) -> TableSettings:
    """Where to listen, and for whom, from as much of the settings as can be read."""
    salvaged: dict[str, Any] = {}
    for key, value in file.salvage_section("table").items():
        with suppress(ValueError, TypeError):
            salvaged[key] = getattr(convert({key: value}, TableSettings), key)
    return TableSettings(**salvaged)
