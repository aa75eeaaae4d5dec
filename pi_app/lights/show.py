"""The frames that the room sees. LEDs and pages both take them from here."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable
from typing import NamedTuple

from pi_app.games.cue import Cue
from pi_app.games.ports import Changes, StagePort
from pi_app.lights.canvas import Canvas, Frame
from pi_app.lights.controls import Controls, Dimmer
from pi_app.lights.flourishes import Performance
from pi_app.lights.scene import Scene
from pi_app.lights.spots import Ground

FADE_SECONDS, CALM_FADE_SECONDS = 0.5, 1.5


class Moment(NamedTuple):
    """While it is not `moving`, the frame stays as it is until the table changes."""

    now: float
    ground: Ground
    frame: Frame
    moving: bool
    flourishing: bool = False


class Show:
    """Any thread may ask for a moment. Flourishes from before table time `since` are not played again."""

    def __init__(
        self, stage: StagePort, changes: Changes, ground: Callable[[], Ground], controls: Controls, since: float
    ) -> None:
        self.changes = changes
        self.now = stage.now
        self._stage = stage
        self._ground = ground
        self._controls = controls
        self._since = since
        self._lock = threading.Lock()
        self._asked: tuple[int, int, Dimmer] | None = None
        self._canvas = Canvas(ground())
        self._staged: tuple[Cue, bool] | None = None
        self._scene = Scene(self._canvas, Cue())
        self._performance: Performance | None = None
        self._fading_from = self._canvas.dark()
        self._faded_at = -math.inf
        self._fade_seconds = FADE_SECONDS

    def moment(self) -> Moment:
        with self._lock:
            dimmer = self._controls.dimmer.value
            self._follow(dimmer)
            now = self._stage.now()
            if dimmer.blackout:
                return Moment(now, self._canvas.ground, self._canvas.dark(), moving=False)
            frame = self._lasting(now)
            if self._performance and self._performance.playing(now):
                frame = self._performance.paint(frame, now)
                return Moment(now, self._canvas.ground, frame, moving=True, flourishing=True)
            return Moment(now, self._canvas.ground, frame, self._scene.moving or now < self._faded_at)

    def _follow(self, dimmer: Dimmer) -> None:
        # A cue may depend on the time, so it is asked for each second even if nothing has happened.
        now = self._stage.now()
        asked = self.changes.count, int(now), dimmer
        if asked == self._asked:
            return
        cue, ground = self._stage.cue(), self._ground()
        if ground != self._canvas.ground:
            self._canvas, self._staged, self._faded_at = Canvas(ground), None, -math.inf
        if (cue, dimmer.calm) != self._staged:
            if self._staged:
                self._fading_from = self._lasting(now)
                self._fade_seconds = CALM_FADE_SECONDS if dimmer.calm else FADE_SECONDS
                self._faded_at = now + self._fade_seconds
            self._stage_cue(cue, calm=dimmer.calm)
        self._asked = asked

    def _stage_cue(self, cue: Cue, *, calm: bool) -> None:
        self._staged = cue, calm
        self._scene = Scene(self._canvas, cue, calm=calm)
        self._performance = None
        if cue.flourish and cue.flourish.at >= self._since:
            self._performance = Performance(self._canvas, cue.flourish, calm=calm)

    def _lasting(self, now: float) -> Frame:
        frame = self._scene.paint(now)
        if now < self._faded_at:
            frame += (self._fading_from - frame) * min((self._faded_at - now) / self._fade_seconds, 1) ** 2
        return frame
