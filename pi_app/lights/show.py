"""Rendering the current cue as frames, for both the LEDs and the pages."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec import json

from pi_app.base.threads import ChangeSignal
from pi_app.games.cue import Cue
from pi_app.games.ports import RoomPort
from pi_app.lights.animations import AnimationPlayer
from pi_app.lights.controls import Controls, Dimmer, LedGeometry
from pi_app.lights.safety import FlashGuard
from pi_app.lights.scene import Canvas, Frame, Scene

FADE_SECONDS, CALM_FADE_SECONDS = 0.5, 1.5


class ShowFrame(NamedTuple):
    """One rendered frame. If it is not `moving`, it stays the same until the table changes."""

    now: float
    geometry: LedGeometry
    frame: Frame
    moving: bool
    animating: bool = False


class Show:
    """Renders the room's cue, on any thread. Animations from before table time `since` are not replayed."""

    def __init__(
        self,
        room: RoomPort,
        changes: ChangeSignal,
        geometry: Callable[[], LedGeometry],
        controls: Controls,
        since: float,
    ) -> None:
        self.changes = changes
        self.now = room.now
        self._room = room
        self._geometry = geometry
        self._controls = controls
        self._since = since
        self._lock = threading.Lock()
        self._cue_key: tuple[int, int, Dimmer] | None = None
        self._canvas = Canvas(geometry())
        self._loaded: tuple[Cue, bool] | None = None
        self._scene = Scene(self._canvas, Cue())
        self._animation: AnimationPlayer | None = None
        self._fading_from = self._canvas.dark()
        self._faded_at = -math.inf
        self._fade_seconds = FADE_SECONDS

    def render(self) -> ShowFrame:
        with self._lock:
            dimmer = self._controls.dimmer.value
            self._update(dimmer)
            now = self._room.now()
            if dimmer.blackout:
                return ShowFrame(now, self._canvas.geometry, self._canvas.dark(), moving=False)
            frame = self._paint_scene(now)
            if self._animation and self._animation.playing(now):
                frame = self._animation.paint(frame, now)
                return ShowFrame(now, self._canvas.geometry, frame, moving=True, animating=True)
            return ShowFrame(now, self._canvas.geometry, frame, self._scene.moving or now < self._faded_at)

    def _update(self, dimmer: Dimmer) -> None:
        # A cue may depend on the time, so it is asked for each second even if nothing has happened.
        now = self._room.now()
        cue_key = self.changes.count, int(now), dimmer
        if cue_key == self._cue_key:
            return
        cue, geometry = self._room.cue(), self._geometry()
        if geometry != self._canvas.geometry:
            self._canvas, self._loaded, self._faded_at = Canvas(geometry), None, -math.inf
        if (cue, dimmer.calm) != self._loaded:
            if self._loaded:
                self._fading_from = self._paint_scene(now)
                self._fade_seconds = CALM_FADE_SECONDS if dimmer.calm else FADE_SECONDS
                self._faded_at = now + self._fade_seconds
            self._load_cue(cue, calm=dimmer.calm)
        self._cue_key = cue_key

    def _load_cue(self, cue: Cue, *, calm: bool) -> None:
        self._loaded = cue, calm
        self._scene = Scene(self._canvas, cue, calm=calm)
        self._animation = None
        if cue.animation and cue.animation.at >= self._since:
            self._animation = AnimationPlayer(self._canvas, cue.animation, calm=calm)

    def _paint_scene(self, now: float) -> Frame:
        frame = self._scene.paint(now)
        if now < self._faded_at:
            frame += (self._fading_from - frame) * min((self._faded_at - now) / self._fade_seconds, 1) ** 2
        return frame


class PageFrame(NamedTuple):
    """A frame for pages.

    `spots` is the JSON list of the spots' positions, and `colours` has six hex digits for each.
    """

    spots: bytes
    colours: bytes
    moving: bool


class PageFrames:
    """Encodes the show for pages. Brightness, gamma and the current limit apply only to LEDs."""

    def __init__(self, show: Show) -> None:
        self._show = show
        self._geometry: LedGeometry | None = None
        self._guard = FlashGuard(0)
        self._spots = b""

    def next(self) -> PageFrame:
        rendered = self._show.render()
        if rendered.geometry is not self._geometry:
            spots = [(round(spot.x, 1), round(spot.y, 1)) for spot in rendered.geometry.spots]
            self._geometry, self._guard, self._spots = rendered.geometry, FlashGuard(len(spots)), json.encode(spots)
        frame = self._guard.limit_flashes(rendered.frame.clip(0, 1), rendered.now)
        return PageFrame(self._spots, (255 * frame).round().astype(np.uint8).tobytes().hex().encode(), rendered.moving)
