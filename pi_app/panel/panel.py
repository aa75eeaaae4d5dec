"""The ref's panel: its buttons, its lamps and the worker that polls them.

The whole tent hears the buzzer, so it says only whether a press was accepted: never a verdict, and never the streak.
"""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Any

from pi_app.base.errors import NotStored, Problem
from pi_app.base.health import Health
from pi_app.base.threads import ChangeSignal
from pi_app.games.interface import Refusal
from pi_app.games.ports import RefPort
from pi_app.panel import pins
from pi_app.panel.pins import PanelSettings

HOLD_SECONDS = {"confirm": 0.0, "undo": 1.5, "shutdown": 4.0}
BOUNCE_SECONDS = 0.02
BEEP_SECONDS = 0.07
TAKEN_BEEPS, REFUSED_BEEPS = 1, 3
POLL_SECONDS = 0.03
HEALTH_CHECK_SECONDS = 1.0
RETRY_SECONDS = 5.0
MESSAGE_BLINK_SECONDS = 0.5

log = logging.getLogger(__name__)


class HoldButton:
    """A button that acts once for each press that lasts `seconds`. One that is stuck down at the start never acts."""

    def __init__(self, button: Any, seconds: float, clock: Callable[[], float]) -> None:
        self._seconds = seconds
        self._clock = clock
        self._pressed_at: float | None = None
        button.when_pressed = self._press
        if seconds:
            button.when_released = self._release

    def due(self) -> bool:
        pressed_at = self._pressed_at
        if pressed_at is None or self._clock() - pressed_at < self._seconds:
            return False
        self._pressed_at = None
        return True

    def _press(self) -> None:
        self._pressed_at = self._clock()

    def _release(self) -> None:
        self._pressed_at = None


class Panel:
    """The buttons and lamps, any of which may be left unwired. Holds use their own clock, as table time can jump."""

    def __init__(
        self,
        factory: Any,
        desk: RefPort,
        power_off: Callable[[], None],
        *,
        buzzer: bool = True,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        from gpiozero import LED, Button, Buzzer  # It is loaded only by a table that has a panel.

        self.trouble: str | None = None
        self._desk = desk
        self._clock = clock
        self._actions = {"confirm": desk.confirm, "undo": desk.undo, "shutdown": power_off}
        with ExitStack() as opened:

            def output(kind: Any, pin: int) -> Any:
                device = opened.enter_context(kind(pin, pin_factory=factory))
                opened.callback(device.off)
                return device

            self._streak_lamps = [output(LED, pin) for pin in pins.STREAK_LAMPS]
            self._ready_lamp = output(LED, pins.READY_LAMP)
            self._health_lamp = output(LED, pins.HEALTH_LAMP)
            self._buzzer = output(Buzzer, pins.BUZZER) if buzzer else None
            self._holds = {}
            for name, pin in pins.BUTTONS.items():
                button = opened.enter_context(Button(pin, bounce_time=BOUNCE_SECONDS, pin_factory=factory))
                self._holds[name] = HoldButton(button, HOLD_SECONDS[name], clock)
            self.close = opened.pop_all().close

    def poll_buttons(self) -> None:
        for name, hold in self._holds.items():
            if hold.due():
                self._act(self._actions[name])

    def show_desk(self) -> None:
        streak = self._desk.streak()
        for failures, lamp in enumerate(self._streak_lamps, start=1):
            lamp.value = streak >= failures
        self._ready_lamp.value = self._desk.waiting()

    def show_message(self) -> None:
        """The ready lamp blinks while GameOps waits for an answer."""
        self._ready_lamp.value = self._clock() % MESSAGE_BLINK_SECONDS < MESSAGE_BLINK_SECONDS / 2

    def show_health(self, *, healthy: bool) -> None:
        """Steady when all is well, and blinking once a second otherwise."""
        self._health_lamp.value = healthy or self._clock() % 1 < 0.5

    def _act(self, action: Callable[[], None]) -> None:
        beeps = REFUSED_BEEPS
        try:
            action()
            beeps, self.trouble = TAKEN_BEEPS, None
        except (Refusal, NotStored):
            pass
        except Problem as problem:
            self.trouble = str(problem)
        if self._buzzer:
            self._buzzer.beep(BEEP_SECONDS, BEEP_SECONDS, beeps)


class PanelWorker:
    """Runs the panel, and reports and retries pins that will not open.

    It uses the Pi's own pins and power, unless it is given a gpiozero `pin_factory`.
    """

    def __init__(
        self,
        settings: PanelSettings,
        desk: RefPort,
        changes: ChangeSignal,
        healthy: Callable[[], bool],
        pin_factory: Any = None,
        power_off: Callable[[], None] | None = None,
        message_waiting: Callable[[], bool] = lambda: False,
    ) -> None:
        self._settings = settings
        self._message_waiting = message_waiting
        self._desk = desk
        self._changes = changes
        self._healthy = healthy
        self._pin_factory = pin_factory
        self._power_off = power_off or _log_power_off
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
        factory, power_off = self._pin_factory, self._power_off
        # Only real pins get the real power_off, so a simulated button cannot shut this computer down.
        if factory is None:
            factory, power_off = opened.enter_context(closing(pins.header_pins())), pins.power_off
        return opened.enter_context(closing(Panel(factory, self._desk, power_off, buzzer=self._settings.buzzer)))

    def _serve(self, panel: Panel, stopping: threading.Event) -> None:
        shown, message, healthy, checked_at = None, False, True, -HEALTH_CHECK_SECONDS
        while not stopping.is_set():
            panel.poll_buttons()
            self._trouble = panel.trouble
            if shown != (count := self._changes.count):
                shown, message = count, self._message_waiting()
                panel.show_desk()
            if message:
                panel.show_message()
            if time.monotonic() - checked_at >= HEALTH_CHECK_SECONDS:
                healthy, checked_at = self._healthy(), time.monotonic()
            panel.show_health(healthy=healthy)
            self._changes.wait(count, POLL_SECONDS)

    def _fail(self, trouble: str) -> None:
        if trouble != self._trouble:
            log.warning("%s", trouble)
        self._trouble = trouble


def _log_power_off() -> None:
    log.info("A real panel would now shut the Pi down.")
