"""The last word on flashing: no light may rise more than three times in a second, whatever it is asked to do."""

from __future__ import annotations

import numpy as np

from pi_app.lights.canvas import Frame, Values

MOST_FLASHES = 3
# A little over a second, as frames do not reach the eye exactly when they are painted.
WINDOW_SECONDS = 1.05
# At full brightness this step is 9% of the light, under the 10% at which WCAG 2 counts a flash. Lower down it is less.
STEP = 0.04
SCREEN_GAMMA = 2.2
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


def _measures(frame: Frame) -> Values:
    """Red, green and blue are watched as well as luminance, since a flicker of colour alone is harmful too."""
    measures = np.empty((len(frame), 4))
    measures[:, :3] = frame
    measures[:, 3] = (frame**SCREEN_GAMMA @ LUMINANCE) ** (1 / SCREEN_GAMMA)
    return measures


class FlashGuard:
    """It only ever holds a light down, so it cannot delay a blackout or break the current limit."""

    def __init__(self, lights: int) -> None:
        self.lights = lights
        self._shown = np.zeros((lights, 3))
        # Each measure is rising (1) or falling (-1), and has gone as far that way as its extreme.
        self._heading = np.full((lights, 4), -1.0)
        self._extreme = np.zeros((lights, 4))
        self._last_falls = np.full((MOST_FLASHES, lights, 4), -np.inf)

    def admit(self, frame: Frame, now: float) -> Frame:
        measures = _measures(frame)
        too_soon = (measures > self._extreme + STEP) & (self._last_falls[0] > now - WINDOW_SECONDS)
        if np.count_nonzero(too_soon):
            frame = np.where(too_soon.any(axis=1, keepdims=True), np.minimum(frame, self._shown), frame)
            measures = _measures(frame)
        self._follow(measures, now)
        self._shown = frame
        return frame

    def _follow(self, measures: Values, now: float) -> None:
        onward = (measures - self._extreme) * self._heading
        turns = onward < -STEP
        np.copyto(self._extreme, measures, where=turns | (onward > 0))
        if np.count_nonzero(turns):
            falls = turns & (self._heading > 0)
            np.copyto(self._last_falls[:-1], self._last_falls[1:], where=falls)
            self._last_falls[-1][falls] = now
            self._heading[turns] *= -1
