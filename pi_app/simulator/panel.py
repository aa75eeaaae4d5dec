"""The ref's panel, as gpiozero's mock pins. It outlives any one run of the service."""

from __future__ import annotations

from gpiozero.pins.mock import MockFactory

from pi_app.panel import pins


class SimulatedPanel:
    """Give `pins`, and perhaps `power_off`, to `Hardware`. The buttons are "confirm", "undo" and "shutdown"."""

    def __init__(self) -> None:
        self.pins = MockFactory()
        self.powered_off = False
        lamps = (*pins.STREAK_LAMPS, pins.READY_LAMP, pins.HEALTH_LAMP, pins.BUZZER)
        self._mock_pins = {number: self.pins.pin(number) for number in (*lamps, *pins.BUTTONS.values())}

    def push(self, button: str) -> None:
        self._mock_pins[pins.BUTTONS[button]].drive_low()

    def release(self, button: str) -> None:
        self._mock_pins[pins.BUTTONS[button]].drive_high()

    def power_off(self) -> None:
        self.powered_off = True

    @property
    def streak_lamps(self) -> list[bool]:
        return [self._is_high(number) for number in pins.STREAK_LAMPS]

    @property
    def ready_lamp(self) -> bool:
        return self._is_high(pins.READY_LAMP)

    @property
    def health_lamp(self) -> bool:
        return self._is_high(pins.HEALTH_LAMP)

    @property
    def buzzing(self) -> bool:
        return self._is_high(pins.BUZZER)

    @property
    def beeps(self) -> int:
        """How many times the buzzer has sounded."""
        return sum(bool(change.state) for change in self._mock_pins[pins.BUZZER].states)

    def _is_high(self, number: int) -> bool:
        return bool(self._mock_pins[number].state)
