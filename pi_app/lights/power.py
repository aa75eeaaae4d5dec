"""Gamma, and the current that a frame draws."""

from __future__ import annotations

import numpy as np

from pi_app.lights.canvas import Frame, Pixels
from pi_app.lights.settings import LightSettings
from pi_app.problem import Problem

# A supply that runs all night in a warm tent is given headroom.
USABLE_SHARE = 0.8
DARK_LED_MILLIAMPS = 1.0


class Supply:
    def __init__(self, settings: LightSettings) -> None:
        self._settings = settings
        self.limit_milliamps = 1000 * settings.supply_amps * USABLE_SHARE

    def require_enough_for(self, leds: int) -> None:
        if leds * DARK_LED_MILLIAMPS >= self.limit_milliamps:
            raise Problem(
                f"{leds} LEDs need more than a {self._settings.supply_amps:g} A supply gives, even when dark. "
                "Fit a larger one, and state it as supply_amps under [lights] in settings.toml."
            )

    def afford(self, frame: Frame) -> Frame:
        """The frame, dimmed evenly if it would draw too much."""
        spare = max(self.limit_milliamps - len(frame) * DARK_LED_MILLIAMPS, 0)
        wanted = float((frame**self._settings.gamma).sum()) * self._settings.channel_milliamps
        return frame if wanted <= spare else frame * (spare / wanted) ** (1 / self._settings.gamma)

    def pixels(self, frame: Frame) -> Pixels:
        """Levels are rounded down, since rounding up could pass the limit."""
        return np.asarray(255 * frame**self._settings.gamma, dtype=np.uint8)

    def milliamps(self, pixels: Pixels) -> float:
        return len(pixels) * DARK_LED_MILLIAMPS + int(pixels.sum()) / 255 * self._settings.channel_milliamps
