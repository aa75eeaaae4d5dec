"""Buttons in, lamps out.

The whole tent hears the buzzer, so it says only whether a press was taken: never a verdict, and never the streak.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from gpiozero import LED, Button, Buzzer

from pi_app.base.errors import NotStored, Problem
from pi_app.games.interface import Refusal
from pi_app.games.ports import RefPort
from pi_app.panel import pins

HOLD_SECONDS = {"confirm": 0.0, "undo": 1.5, "shutdown": 4.0}
BOUNCE_SECONDS = 0.02
BEEP_SECONDS = 0.07
TAKEN_BEEPS, REFUSED_BEEPS = 1, 3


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
    """Any button or lamp may be left unwired. Holds are not timed by table time, which can leap forward."""

    def __init__(
        self,
        factory: Any,
        desk: RefPort,
        power_off: Callable[[], None],
        *,
        buzzer: bool = True,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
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

    def obey_buttons(self) -> None:
        for name, hold in self._holds.items():
            if hold.due():
                self._act(self._actions[name])

    def show_desk(self) -> None:
        streak = self._desk.streak()
        for failures, lamp in enumerate(self._streak_lamps, start=1):
            lamp.value = streak >= failures
        self._ready_lamp.value = self._desk.waiting()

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
