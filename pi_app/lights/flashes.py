"""The last word on flashing: no light may rise more than three times in a second, whatever it is asked to do."""

from __future__ import annotations

import numpy as np

from pi_app.lights.canvas import Frame

MOST_FLASHES = 3
# A little over a second, as frames do not reach the eye exactly when they are painted.
WINDOW_SECONDS = 1.1
# At full brightness this step is 9% of the light, under the 10% at which WCAG 2 counts a flash. Lower down it is less.
STEP = 0.04


class FlashGuard:
    """It only ever holds a light down, so it cannot delay a blackout or break the current limit."""

    def __init__(self, lights: int) -> None:
        self.lights = lights
        self._rising = np.zeros(lights, bool)
        # Each channel's peak while its light is rising, and its trough otherwise.
        self._extreme = np.zeros((lights, 3))
        self._last_rises = np.full((MOST_FLASHES, lights), -np.inf)

    def admit(self, frame: Frame, now: float) -> Frame:
        change = frame - self._extreme
        rises = ~self._rising & (change > STEP).any(axis=1)
        turns = self._rising & (change < -STEP).any(axis=1)
        if rises.any():
            held = rises & (now - self._last_rises[0] < WINDOW_SECONDS)
            frame = np.where(held[:, None], np.minimum(frame, self._extreme + STEP), frame)
            rises &= ~held
            self._last_rises[:-1, rises] = self._last_rises[1:, rises]
            self._last_rises[-1, rises] = now
            turns |= rises
        self._rising ^= turns
        self._extreme = np.where(
            self._rising[:, None], np.maximum(self._extreme, frame), np.minimum(self._extreme, frame)
        )
        self._extreme[turns] = frame[turns]
        return frame
