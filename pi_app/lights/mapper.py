"""Finding which LED is where, by camera or from a ref's taps. While this runs, the string does not play the show."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from pi_app.base.errors import Problem
from pi_app.lights.controls import Controls, LedGeometry, LedLayout
from pi_app.lights.mask import MappingSignal
from pi_app.lights.safety import PowerSupply
from pi_app.lights.scene import Frame, Pixels
from pi_app.lights.show import Show, ShowFrame

if TYPE_CHECKING:
    from pi_app.lights.survey import LedSurvey

SURVEY_LEVEL = 0.6
# A camera that loses the map for a moment is given time to find it again.
MOST_MISSES = 4
# Red, because it also shows up a wrong colour order.
POINTER_COLOUR = (1.0, 0.0, 0.0)
# If the ref is called away, the show comes back by itself.
POINTING_SECONDS = 300


class MappingStatus(Struct, frozen=True):
    """How mapping is going. `progress` is a camera survey's, from 0 to 1. `trouble` says why the last one failed."""

    progress: float | None
    pointing: int | None
    trouble: str | None


@dataclass
class _Surveying:
    survey: LedSurvey
    level: float
    lit_at: float | None = None
    misses: int = 0


@dataclass
class _Pointing:
    led: int
    until: float


class LedMapper:
    """Runs one mapping job at a time. The string's thread calls `step`, and any thread may call the rest."""

    def __init__(
        self,
        show: Show,
        controls: Controls,
        supply: PowerSupply,
        signal: MappingSignal,
        capture: Callable[[], Pixels | None],
    ) -> None:
        self._show = show
        self._controls = controls
        self._supply = supply
        self._signal = signal
        self._capture = capture
        self._lock = threading.Lock()
        self._job: _Surveying | _Pointing | None = None
        self._trouble: str | None = None

    def mapping(self) -> MappingStatus:
        job = self._job
        progress = job.survey.progress if isinstance(job, _Surveying) else None
        return MappingStatus(progress, job.led if isinstance(job, _Pointing) else None, self._trouble)

    def set_length(self, leds: int) -> None:
        self._supply.require_enough_for(leds)
        self.stop()
        self._controls.layout.change(lambda layout: replace(layout, length=leds))

    def survey(self) -> None:
        from pi_app.lights.survey import LedSurvey  # OpenCV is loaded only by a table that uses it.

        geometry = self._show.render().geometry
        leds = self._length(geometry)
        # Every pattern must be equally bright, so the level is one at which all could be lit at once.
        level = float(self._supply.limit_current(np.full((leds, 3), SURVEY_LEVEL))[0, 0])
        self._begin(_Surveying(LedSurvey(leds, geometry), level))

    def point_at(self, led: int) -> None:
        rendered = self._show.render()
        self._require(led, rendered.geometry)
        self._begin(_Pointing(led, rendered.now + POINTING_SECONDS))

    def place(self, led: int, at: tuple[float, float] | None) -> None:
        """Assign an LED to the spot nearest the tap `at`, or to none if that is None."""
        geometry = self._show.render().geometry
        self._require(led, geometry)
        address = geometry.nearest(*at).address if at else None
        self._controls.layout.change(lambda layout: layout.with_led(led, address, geometry))

    def stop(self) -> None:
        with self._lock:
            self._job = self._trouble = None
            self._signal.end()

    def step(self, rendered: ShowFrame, send: Callable[[Frame], None]) -> bool:
        """Send the mapping job's frame, if there is a job. Returns whether there was one."""
        job = self._job
        if job is None:
            return False
        if self._controls.dimmer.value.blackout or (isinstance(job, _Pointing) and rendered.now > job.until):
            self._end(job)
            return False
        frame = np.zeros((self._length(rendered.geometry), 3))
        if isinstance(job, _Pointing):
            frame[job.led : job.led + 1] = POINTER_COLOUR
            send(frame)
        elif rendered.geometry != job.survey.geometry or len(frame) != job.survey.leds:
            self._end(job, "The board changed while the LEDs were being mapped. Map them again.")
        else:
            self._blink(job, frame, rendered.now, send)
        return True

    def _blink(self, job: _Surveying, frame: Frame, now: float, send: Callable[[Frame], None]) -> None:
        assert job.survey.round
        frame[job.survey.round.lit] = job.level
        try:
            send(frame)
        except Problem as problem:
            self._end(job, str(problem))
            raise
        if job.lit_at is None:
            job.lit_at = now
        elif now - job.lit_at >= job.survey.settle_seconds:
            job.lit_at = None
            self._photograph(job)

    def _photograph(self, job: _Surveying) -> None:
        photograph = self._capture()
        job.misses = job.misses + 1 if photograph is None else 0
        if job.misses > MOST_MISSES:
            self._end(job, "No camera has the map in view. Set one up, or map the LEDs by tapping.")
        elif photograph is not None:
            job.survey.take(photograph)
            if job.survey.round is None:
                self._finish(job, job.survey.layout())

    def _finish(self, job: _Surveying, layout: LedLayout) -> None:
        trouble = None
        if not any(layout.leds):
            trouble = "The camera saw no LED on the map, so nothing has changed. Dim the tent and try again."
        elif self._job is job:
            try:
                self._controls.layout.change(lambda _: layout)
            except Problem as problem:
                trouble = str(problem)
        self._end(job, trouble)

    def _begin(self, job: _Surveying | _Pointing) -> None:
        if self._controls.dimmer.value.blackout:
            raise Problem("The lights are blacked out. End the blackout first.")
        with self._lock:
            self._signal.begin()
            self._job, self._trouble = job, None

    def _end(self, job: _Surveying | _Pointing, trouble: str | None = None) -> None:
        with self._lock:
            if self._job is job:
                self._job, self._trouble = None, trouble
                self._signal.end()

    def _length(self, geometry: LedGeometry) -> int:
        return len(self._controls.layout.value.on(geometry))

    def _require(self, led: int, geometry: LedGeometry) -> None:
        if not 0 <= led < (length := self._length(geometry)):
            raise Problem(f"The string has only {length} LEDs. If it has more, set its length first.")
