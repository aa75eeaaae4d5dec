"""Keeps the panel at work, and says so when its pins cannot be had."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from typing import TYPE_CHECKING

from pi_app.games.ports import Changes
from pi_app.health import Health
from pi_app.problem import Problem

if TYPE_CHECKING:
    from pi_app.panel.panel import Panel

POLL_SECONDS = 0.03
CHECKUP_SECONDS = 1.0
RETRY_SECONDS = 5.0

log = logging.getLogger(__name__)


class Keeper:
    def __init__(
        self, open_panel: Callable[[], AbstractContextManager[Panel]], changes: Changes, healthy: Callable[[], bool]
    ) -> None:
        self._open_panel = open_panel
        self._changes = changes
        self._healthy = healthy
        self._trouble: str | None = None

    def health(self) -> Health:
        if self._trouble:
            return Health("Panel", "trouble", self._trouble)
        return Health("Panel", "ok", "Listening on the GPIO pins.")

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            with ExitStack() as opened:
                if panel := self._open(opened):
                    self._serve(panel, stopping)
            stopping.wait(RETRY_SECONDS)

    def _open(self, opened: ExitStack) -> Panel | None:
        try:
            return opened.enter_context(self._open_panel())
        except Problem as problem:
            self._fail(str(problem))
        except Exception as error:  # Each pin library raises errors of its own.
            self._fail(f"The GPIO pins failed ({error}). Free them, or set enabled = false under [panel].")
        return None

    def _serve(self, panel: Panel, stopping: threading.Event) -> None:
        shown, healthy, checked_at = None, True, -CHECKUP_SECONDS
        while not stopping.is_set():
            panel.obey_buttons()
            self._trouble = panel.trouble
            if shown != (count := self._changes.count):
                shown = count
                panel.show_desk()
            if time.monotonic() - checked_at >= CHECKUP_SECONDS:
                healthy, checked_at = self._healthy(), time.monotonic()
            panel.show_health(healthy=healthy)
            self._changes.wait(count, POLL_SECONDS)

    def _fail(self, trouble: str) -> None:
        if trouble != self._trouble:
            log.warning("%s", trouble)
        self._trouble = trouble
