"""The evening in the demo. It has a table of its own, on another port, so the visitor's game is left as it was."""

from __future__ import annotations

import secrets
import threading
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Response

from pi_app.games.interface import Role
from pi_app.service.service import Service
from pi_app.service.settings import Settings
from pi_app.simulator.evening.evening import Evening
from pi_app.web.routing import get, json_reply, page, post, register

PAGE = "/demo/evening"
# The evening's three hours pass in about two and a half minutes.
SPEED = 75
SECONDS_BETWEEN_REPORTS = 60


class WatchEveningRoutes:
    """One evening, played at a speed that can be watched. These routes are on its own table.

    It begins when its page first asks for the report, so a slow browser cannot arrive in the middle of the power cut.
    """

    def __init__(self, tent: Service, cleanup: ExitStack) -> None:
        self._tent = tent
        data = Path(cleanup.enter_context(TemporaryDirectory(prefix="wondertable-evening-")))
        self._evening = Evening(Settings(data, host=tent.settings.host), secrets.randbits(32), on_start=self._add_to)
        cleanup.enter_context(self._evening)
        self._actions = self._evening.play()
        self._report = self._evening.report()
        self._lock = threading.Lock()
        self._begun = False
        self.over = False

    def address(self) -> dict[str, object]:
        """During the power cut it waits, since nothing would answer at the address."""
        self._evening.venue.wait_for_power()
        service = self._evening.venue.service
        return {"port": service.port, "path": f"{service.keys.sign_in_path('ref')}&next={PAGE}"}

    def run(self, stopping: threading.Event) -> None:
        began = time.monotonic()
        for now in self._actions:
            if stopping.wait(max(0, began + now / SPEED - time.monotonic())):
                return
            if self._evening.venue.powered and now >= self._report.seconds + SECONDS_BETWEEN_REPORTS:
                self._publish()
        self._publish()
        self.over = True

    @get(PAGE, Role.REF)
    def evening_page(self) -> str:
        return page("Saturday night", "ref/evening/evening.js", "ref/evening/evening.css", tent_port=self._tent.port)

    @get(f"{PAGE}/live", Role.REF)
    def live(self) -> Response:
        with self._lock:
            if not self._begun:
                self._begun = True
                self._tent.run_in_background("evening", self.run)
        return self._evening.venue.service.streams.live("evening", lambda: self._report)

    def _add_to(self, service: Service) -> None:
        register(service.app, self)

    def _publish(self) -> None:
        self._report = self._evening.report()
        self._evening.venue.service.table.changes.notify()


class StartEveningRoutes:
    """On the demo's table."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._lock = threading.Lock()
        self._cleanup = service.cleanup.enter_context(ExitStack())
        self._playing: WatchEveningRoutes | None = None

    @post(PAGE, Role.REF)
    def start(self) -> Response:
        """Answers with where to watch. An evening that is under way is not begun again."""
        with self._lock:
            if self._playing is None or self._playing.over:
                self._cleanup.close()
                self._playing = WatchEveningRoutes(self._service, self._cleanup)
            return json_reply(self._playing.address())
