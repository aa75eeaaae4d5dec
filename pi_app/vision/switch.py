"""A table with no camera should not pay for OpenCV, so the camera is switched on only when it is first wanted."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pi_app.health import Health
from pi_app.vision.ports import GamePort, Lamps
from pi_app.vision.settings import CameraSettings

if TYPE_CHECKING:
    from pi_app.vision.camera import Camera
    from pi_app.vision.pictures import Picture


class CameraSwitch:
    def __init__(
        self,
        source: str | None,
        settings: CameraSettings,
        game: GamePort,
        folder: Path,
        lamps: Callable[[], Lamps | None],
    ) -> None:
        self.source = source
        self.camera: Camera | None = None
        self._settings, self._game, self._folder, self._lamps = settings, game, folder, lamps
        self._lock = threading.Lock()

    def on(self) -> Camera:
        with self._lock:
            self.camera = self.camera or self._make()
            return self.camera

    def run(self, stopping: threading.Event) -> None:
        while not (self.source or self.camera):
            if stopping.wait(0.5):
                return
        self.on().run(stopping)

    def close(self) -> None:
        if self.camera:
            self.camera.feed.close()

    def health(self) -> Health:
        if self.camera:
            return self.camera.health()
        return Health(
            "Camera", "absent", "Starting." if self.source else "None is set up. A phone's photos can stand in."
        )

    def evidence(self, sighting: str) -> bytes | None:
        """Evidence from before a restart is reason enough to switch on."""
        camera = self.on() if self._folder.exists() else self.camera
        return camera.evidence(sighting) if camera else None

    def look(self) -> Picture | None:
        return self.camera.look() if self.camera and self.source else None

    def _make(self) -> Camera:
        from pi_app.vision.camera import Camera
        from pi_app.vision.feed import Feed
        from pi_app.vision.sources import open_source

        feed = Feed(partial(open_source, self.source, self._settings) if self.source else None)
        return Camera(feed, self._game, self._folder, self._lamps())
