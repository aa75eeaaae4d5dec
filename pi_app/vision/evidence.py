"""The pictures that a proposal shows."""

from __future__ import annotations

import logging
from pathlib import Path

import cv2
import numpy as np

from pi_app.base.files import write_durably
from pi_app.vision.pictures import Picture, jpeg

MOST_KEPT = 2000
EVIDENCE_SIDE, EVIDENCE_GAP = 240, 8

log = logging.getLogger(__name__)


class EvidenceStore:
    """Before-and-after pictures of each sighting, on disk. The oldest are deleted to make room."""

    def __init__(self, folder: Path, most: int = MOST_KEPT) -> None:
        self._folder, self._most = folder, most
        self._kept = sorted(folder.glob("*.jpg"), key=lambda path: path.stat().st_mtime_ns)

    def keep(self, sighting: str, before: Picture, after: Picture) -> None:
        """Store the two crops side by side. A failed write is only logged, so that the sighting still counts."""
        left, right = (
            cv2.resize(crop, (EVIDENCE_SIDE, EVIDENCE_SIDE), interpolation=cv2.INTER_CUBIC) for crop in (before, after)
        )
        path = self._folder / f"{sighting}.jpg"
        try:
            while len(self._kept) >= self._most:
                self._kept.pop(0).unlink(missing_ok=True)
            write_durably(
                path, jpeg(np.hstack([left, np.full((EVIDENCE_SIDE, EVIDENCE_GAP, 3), 24), right]).astype(np.uint8), 85)
            )
            self._kept.append(path)
        except OSError as error:
            log.warning("The camera's evidence could not be stored: %s.", error.strerror)

    def of(self, sighting: str) -> bytes | None:
        path = self._folder / f"{sighting}.jpg"
        return path.read_bytes() if path in self._kept and path.exists() else None
