"""OpenCV takes seconds to load on a Pi, so the camera and the tracer are loaded only when they are first wanted."""

from __future__ import annotations

import threading
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pi_app.base.health import Health
from pi_app.boards.tracing import Draft, FirstDraft
from pi_app.games.attunement.board import Board
from pi_app.vision.ports import CityLeds, GamePort
from pi_app.vision.settings import CameraSettings

if TYPE_CHECKING:
    from pi_app.vision.camera import Camera
    from pi_app.vision.pictures import Picture

FOLDER = "camera"
POLL_SECONDS = 0.5


class LazyCamera:
    """Stands in for `Camera` until it is needed. With no `source`, only a phone's photo loads it."""

    def __init__(
        self, source: str | None, settings: CameraSettings, game: GamePort, data: Path, leds: CityLeds | None
    ) -> None:
        self.source = source
        self.leds = leds
        self.data = data
        self.loaded: Camera | None = None
        self._settings, self._game, self._folder = settings, game, data / FOLDER
        self._lock = threading.Lock()

    def load(self) -> Camera:
        with self._lock:
            self.loaded = self.loaded or self._make()
            return self.loaded

    def run(self, stopping: threading.Event) -> None:
        while not (self.source or self.loaded):
            if stopping.wait(POLL_SECONDS):
                return
        self.load().run(stopping)

    def close(self) -> None:
        if self.loaded:
            self.loaded.close()

    def health(self) -> Health:
        if self.loaded:
            return self.loaded.health()
        detail = "Starting." if self.source else "None is set up. A phone's photos can stand in."
        return Health("Camera", "absent", detail)

    def evidence(self, sighting: str) -> bytes | None:
        """A sighting's picture. The camera is loaded if it may have stored one before a restart."""
        camera = self.load() if self._folder.exists() else self.loaded
        return camera.evidence(sighting) if camera else None

    def warped_frame(self) -> Picture | None:
        """The next frame, warped to the pixels of the board's picture, or None if there is none."""
        return self.loaded.warped_frame() if self.loaded and self.source else None

    def _make(self) -> Camera:
        from pi_app.vision.camera import Camera
        from pi_app.vision.reader_process import ReaderProcess
        from pi_app.vision.sources import FrameGrabber, open_source

        grabber = FrameGrabber(partial(open_source, self.source, self._settings) if self.source else None)
        return Camera(grabber, self._game, self._folder, self.leds, ReaderProcess)


def trace_photo(photo: bytes, listed: Board) -> FirstDraft:
    from pi_app.vision import pictures
    from pi_app.vision.tracing.first_draft import LONGEST_SIDE, first_draft

    picture = pictures.decode(photo, LONGEST_SIDE)
    height, width = picture.shape[:2]
    return FirstDraft(pictures.jpeg(picture), width, height, first_draft(picture, listed))


def trace_by_example(photo: bytes, draft: Draft, x: float, y: float, listed: Board) -> Draft:
    from pi_app.vision import pictures
    from pi_app.vision.tracing.first_draft import with_cities_like

    return with_cities_like(pictures.decode(photo), draft, x, y, listed)
