"""Keeps the panel at work, and says so when its pins cannot be had."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Any

from pi_app.base.errors import Problem
from pi_app.base.health import Health
from pi_app.base.threads import ChangeSignal
from pi_app.games.ports import RefPort
from pi_app.panel import pins
from pi_app.panel.pins import PanelSettings

if TYPE_CHECKING:
    from pi_app.panel.panel import Panel

POLL_SECONDS = 0.03
CHECKUP_SECONDS = 1.0
RETRY_SECONDS = 5.0

log = logging.getLogger(__name__)


class PanelWorker:
    """It uses the Pi's own pins and power, unless it is given a gpiozero `pin_factory` in their place."""

    def __init__(
        self,
        settings: PanelSettings,
        desk: RefPort,
        changes: ChangeSignal,
        healthy: Callable[[], bool],
        pin_factory: Any = None,
        power_off: Callable[[], None] | None = None,
    ) -> None:
        self._settings = settings
        self._desk = desk
        self._changes = changes
        self._healthy = healthy
        self._pin_factory = pin_factory
        self._power_off = power_off or _stay_on
        self._present = settings.enabled and (pin_factory is not None or pins.is_pi())
        self._trouble: str | None = None

    def health(self) -> Health:
        if not self._present:
            why = (
                "This computer has no GPIO header." if self._settings.enabled else "It is turned off in settings.toml."
            )
            return Health("Panel", "absent", why)
        if self._trouble:
            return Health("Panel", "trouble", self._trouble)
        return Health("Panel", "ok", "Listening on the GPIO pins.")

    def run(self, stopping: threading.Event) -> None:
        while self._present and not stopping.is_set():
            with ExitStack() as opened:
                if panel := self._try_to_open(opened):
                    self._serve(panel, stopping)
            stopping.wait(RETRY_SECONDS)

    def _try_to_open(self, opened: ExitStack) -> Panel | None:
        try:
            return self._open(opened)
        except Problem as problem:
            self._fail(str(problem))
        except Exception as error:  # Each pin library raises errors of its own.
            self._fail(f"The GPIO pins failed ({error}). Free them, or set enabled = false under [panel].")
        return None

    def _open(self, opened: ExitStack) -> Panel:
        from pi_app.panel.panel import Panel

        factory, power_off = self._pin_factory, self._power_off
        # Only the Pi's own pins may ever reach the Pi's own power.
        if factory is None:
            factory, power_off = opened.enter_context(closing(pins.header_pins())), pins.power_off
        return opened.enter_context(closing(Panel(factory, self._desk, power_off, buzzer=self._settings.buzzer)))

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


def _stay_on() -> None:
    log.info("A real panel would now shut the Pi down.")
