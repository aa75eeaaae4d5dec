"""A table's link to the console, which a ref can make or end while the table runs."""

from __future__ import annotations

import hashlib
import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from msgspec import Struct, to_builtins

from pi_app.base.errors import NotStored, Problem
from pi_app.base.files import write_durably
from pi_app.base.health import Health
from pi_app.base.threads import UNHURRIED_SECONDS
from pi_app.gameops.broker import Broker, BrokerSettings, address_of
from pi_app.gameops.joining.code import Invitation
from pi_app.gameops.monitor import UNNAMED_TABLE, LocalMonitor
from pi_app.gameops.pictures import PictureSender
from pi_app.gameops.uplink import Uplink

log = logging.getLogger(__name__)


class LinkState(Struct, frozen=True):
    name: str
    url: str
    status: Literal["ok", "absent", "trouble"]
    detail: str


class ConsoleLink:
    """Keeps an `Uplink` running. Settings that cannot be used put it in trouble, and the table plays on.

    `read` gives the `[broker]` section, and `save` changes it. Either may raise `Problem`.
    """

    def __init__(
        self,
        monitor: LocalMonitor,
        folder: Path,
        origin: str,
        read: Callable[[], BrokerSettings],
        save: Callable[[dict[str, str]], None],
    ) -> None:
        self.pictures = PictureSender(lambda name: monitor.picture(monitor.name, name))
        self._monitor, self._folder, self._origin = monitor, folder, origin
        self._read, self._save = read, save
        self._changing = threading.Lock()
        self._settings = BrokerSettings()
        self._uplink: Uplink | None = None
        self._trouble: str | None = None
        self._load()

    def health(self) -> list[Health]:
        """Nothing, if the table has joined no console."""
        if self._trouble:
            return [Health("Broker", "trouble", f"{self._trouble} Or join again, under More > GameOps.")]
        return [uplink.health()] if (uplink := self._uplink) else []

    def state(self) -> LinkState:
        health = next(iter(self.health()), Health("Broker", "absent", "This table has joined no console."))
        return LinkState(self._settings.user, self._settings.url, health.status, health.detail)

    def join(self, invitation: Invitation) -> None:
        # Each certificate has a name of its own, so that the settings never name one that is not theirs.
        settings = invitation.settings(f"console-{hashlib.sha256(invitation.certificate).hexdigest()[:8]}.crt")
        address_of(settings)
        try:
            write_durably(self._folder / settings.ca_file, invitation.pem.encode())
        except OSError as error:
            raise NotStored(f"The certificate could not be saved ({error.strerror}). Free some space.") from error
        self._change(settings)

    def leave(self) -> None:
        self._change(BrokerSettings())

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            if uplink := self._uplink:
                uplink.run_until(lambda: stopping.is_set() or self._uplink is not uplink)
            else:
                stopping.wait(UNHURRIED_SECONDS)

    def _change(self, settings: BrokerSettings) -> None:
        with self._changing:
            self._save(to_builtins(settings))
            self._load()
        self._monitor.table.changes.notify()

    def _load(self) -> None:
        self._uplink = self._trouble = None
        try:
            self._settings = settings = self._read()
            self._monitor.name = settings.user or UNNAMED_TABLE
            if settings != BrokerSettings():
                self._uplink = Uplink(self._monitor, Broker(settings, self._folder), self._origin, self.pictures)
        except Problem as problem:
            self._trouble = str(problem)
            log.warning("%s", problem)
