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
        self._wires = {number: self.pins.pin(number) for number in (*lamps, *pins.BUTTONS.values())}

    def push(self, button: str) -> None:
        self._wires[pins.BUTTONS[button]].drive_low()

    def release(self, button: str) -> None:
        self._wires[pins.BUTTONS[button]].drive_high()

    def power_off(self) -> None:
        self.powered_off = True

    @property
    def streak_lamps(self) -> list[bool]:
        return [self._driven(number) for number in pins.STREAK_LAMPS]

    @property
    def ready_lamp(self) -> bool:
        return self._driven(pins.READY_LAMP)

    @property
    def health_lamp(self) -> bool:
        return self._driven(pins.HEALTH_LAMP)

    @property
    def buzzing(self) -> bool:
        return self._driven(pins.BUZZER)

    @property
    def beeps(self) -> int:
        """How many times the buzzer has sounded."""
        return sum(bool(change.state) for change in self._wires[pins.BUZZER].states)

    def _driven(self, number: int) -> bool:
        return bool(self._wires[number].state)
