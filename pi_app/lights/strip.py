"""The LED string's worker: it puts each frame in LED order, applies the safety limits and sends it."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from pi_app.base.errors import Problem
from pi_app.base.health import Health
from pi_app.lights.controls import Controls, LedGeometry, LedLayout
from pi_app.lights.drivers import Driver
from pi_app.lights.mapper import LedMapper
from pi_app.lights.mask import LedMask, MappingSignal, Places
from pi_app.lights.safety import FlashGuard, PowerSupply
from pi_app.lights.scene import Frame, Pixels, Rows, clipped
from pi_app.lights.show import Show, ShowFrame

FRAME_SECONDS = 1 / 60
# A still frame is sent repeatedly: WLED times out after 2.5 s, and a string may be plugged in at any time.
STILL_SECONDS = 0.1
RETRY_SECONDS = 1.0
# A refused UDP packet is only reported by the next send, so one good frame proves nothing.
FRAMES_TO_RECOVER = 3

log = logging.getLogger(__name__)


class LedStrip:
    """Sends the show to a driver. One thread calls `run` and only reads the table, so a slow driver delays no move."""

    def __init__(
        self,
        show: Show,
        controls: Controls,
        supply: PowerSupply,
        driver: Driver,
        mask: LedMask,
        mapping: MappingSignal,
        capture: Callable[[], Pixels | None],
    ) -> None:
        self.mapper = LedMapper(show, controls, supply, mapping, capture)
        self.mask = mask
        self.supply = supply
        self.milliamps = 0.0
        self._show = show
        self._controls = controls
        self._driver = driver
        self._guard = FlashGuard(0)
        self._layout_cache: tuple[LedGeometry, LedLayout, Places, Rows, Frame] | None = None
        self._trouble: str | None = None
        self._good_frames = 0

    def health(self) -> Health:
        if trouble := self._trouble or self._driver.warning or self._controls.trouble:
            return Health("Lights", "trouble", trouble)
        mapped = "" if self._controls.layout.value.leds else ", not yet mapped"
        return Health("Lights", "ok", f"{self._guard.lights} LEDs on {self._driver.name}{mapped}.")

    def run(self, stopping: threading.Event) -> None:
        changes, due = self._show.changes, time.monotonic()
        try:
            while not stopping.is_set():
                seen, began = changes.count, time.monotonic()
                pause = self.step()
                # Keep to the schedule after waking a little late. Restart it after waking early or very late.
                due = (due if 0 <= began - due < pause else began) + pause
                if self._good_frames:
                    changes.wait(seen, due - time.monotonic())
                else:
                    stopping.wait(pause)
        finally:
            with suppress(Problem):
                self._driver.send(np.zeros((self._guard.lights, 3), np.uint8))
            self._driver.close()

    def step(self) -> float:
        """Send one frame, and return the seconds until the next is due."""
        rendered = self._show.render()
        send = partial(self._send, now=rendered.now)
        try:
            if not self.mapper.step(rendered, send):
                places, frame = self._in_led_order(rendered)
                frame = frame if rendered.animating else self.mask.apply(places, frame)
                send(frame)
                self.mask.record_sent(places, frame)
        except Problem as problem:
            self._fail(str(problem))
            return RETRY_SECONDS
        self._good_frames += 1
        if self._good_frames >= FRAMES_TO_RECOVER:
            self._trouble = None
        return FRAME_SECONDS if rendered.moving or self.mask.busy() else STILL_SECONDS

    def _in_led_order(self, rendered: ShowFrame) -> tuple[Places, Frame]:
        geometry, layout = rendered.geometry, self._controls.layout.value
        if self._layout_cache is None or self._layout_cache[0] is not geometry or self._layout_cache[1] is not layout:
            rows = {spot.address: row for row, spot in enumerate(geometry.spots)}
            leds = layout.on(geometry)
            found = np.array([rows.get(led, -1) if led else -1 for led in leds])
            in_use = (found >= 0)[:, None].astype(float)
            self._layout_cache = geometry, layout, [led[0] if led else None for led in leds], found, in_use
        _, _, places, found, in_use = self._layout_cache
        return places, rendered.frame.take(found, axis=0) * (in_use * self._controls.dimmer.value.brightness)

    def _send(self, frame: Frame, now: float) -> None:
        if len(frame) < self._guard.lights:
            # LEDs beyond the new end would keep their last colours, and draw current that the limit does not count.
            self._driver.send(np.zeros((self._guard.lights, 3), np.uint8))
        if len(frame) != self._guard.lights:
            self._guard = FlashGuard(len(frame))
        self.supply.require_enough_for(len(frame))
        pixels = self.supply.pixels(self._guard.limit_flashes(self.supply.limit_current(clipped(frame)), now))
        self._driver.send(pixels)
        self.milliamps = self.supply.milliamps(pixels)

    def _fail(self, trouble: str) -> None:
        if trouble != self._trouble:
            log.warning("%s", trouble)
        self._trouble, self._good_frames = trouble, 0
        self._driver.close()
