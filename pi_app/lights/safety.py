"""The limits that every frame must pass: the supply's current, and at most three flashes a second."""

from __future__ import annotations

import numpy as np

from pi_app.base.errors import Problem
from pi_app.lights.controls import LightSettings
from pi_app.lights.scene import Frame, Pixels, Values

# A supply that runs all night in a warm tent is given headroom.
USABLE_SHARE = 0.8
DARK_LED_MILLIAMPS = 1.0


MOST_FLASHES = 3
# A little over a second, as frames do not reach the eye exactly when they are painted.
WINDOW_SECONDS = 1.05
# At full brightness this step is 9% of the light, under the 10% at which WCAG 2 counts a flash. Lower down it is less.
STEP = 0.04
SCREEN_GAMMA = 2.2
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


class PowerSupply:
    """Keeps the string's current within what the supply can give."""

    def __init__(self, settings: LightSettings) -> None:
        self._settings = settings
        self.limit_milliamps = 1000 * settings.supply_amps * USABLE_SHARE

    def require_enough_for(self, leds: int) -> None:
        if leds * DARK_LED_MILLIAMPS >= self.limit_milliamps:
            raise Problem(
                f"{leds} LEDs need more than a {self._settings.supply_amps:g} A supply gives, even when dark. "
                "Fit a larger one, and state it as supply_amps under [lights] in settings.toml."
            )

    def limit_current(self, frame: Frame) -> Frame:
        """The frame, dimmed evenly if it would draw too much."""
        spare = max(self.limit_milliamps - len(frame) * DARK_LED_MILLIAMPS, 0)
        wanted = float((frame**self._settings.gamma).sum()) * self._settings.channel_milliamps
        return frame if wanted <= spare else frame * (spare / wanted) ** (1 / self._settings.gamma)

    def pixels(self, frame: Frame) -> Pixels:
        """The frame as gamma-corrected bytes. Levels are rounded down, since rounding up could pass the limit."""
        return np.asarray(255 * frame**self._settings.gamma, dtype=np.uint8)

    def milliamps(self, pixels: Pixels) -> float:
        return len(pixels) * DARK_LED_MILLIAMPS + int(pixels.sum()) / 255 * self._settings.channel_milliamps


def _measures(frame: Frame) -> Values:
    """Each light's red, green, blue and luminance. Colours count too, since a flicker of colour alone is harmful."""
    measures = np.empty((len(frame), 4))
    measures[:, :3] = frame
    measures[:, 3] = (frame**SCREEN_GAMMA @ LUMINANCE) ** (1 / SCREEN_GAMMA)
    return measures


class FlashGuard:
    """Limits each light to three flashes a second. It only dims, so it cannot delay a blackout or raise the current."""

    def __init__(self, lights: int) -> None:
        self.lights = lights
        self._shown = np.zeros((lights, 3))
        # Each measure is rising (1) or falling (-1), and has gone as far that way as its extreme.
        self._direction = np.full((lights, 4), -1.0)
        self._extreme = np.zeros((lights, 4))
        self._last_falls = np.full((MOST_FLASHES, lights, 4), -np.inf)

    def limit_flashes(self, frame: Frame, now: float) -> Frame:
        measures = _measures(frame)
        too_soon = (measures > self._extreme + STEP) & (self._last_falls[0] > now - WINDOW_SECONDS)
        if np.count_nonzero(too_soon):
            frame = np.where(too_soon.any(axis=1, keepdims=True), np.minimum(frame, self._shown), frame)
            measures = _measures(frame)
        self._update(measures, now)
        self._shown = frame
        return frame

    def _update(self, measures: Values, now: float) -> None:
        onward = (measures - self._extreme) * self._direction
        turns = onward < -STEP
        np.copyto(self._extreme, measures, where=turns | (onward > 0))
        if np.count_nonzero(turns):
            falls = turns & (self._direction > 0)
            np.copyto(self._last_falls[:-1], self._last_falls[1:], where=falls)
            self._last_falls[-1][falls] = now
            self._direction[turns] *= -1
