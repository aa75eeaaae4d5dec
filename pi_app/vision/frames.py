"""One picture from a source, decoded no further than it has to be."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from pi_app.vision.arrays import shrink
from pi_app.vision.pictures import BadPicture, Picture, jpeg

GLANCE = 4
"""How many times smaller a glance is than its frame."""


@dataclass(frozen=True, eq=False)
class Frame:
    """`content` is a picture, or a camera's own JPEG. A `photo` stands alone: no frame follows to show if it moved."""

    content: Picture | bytes
    at: float = 0
    photo: bool = False

    @cached_property
    def picture(self) -> Picture:
        return _decode(self.content, cv2.IMREAD_COLOR) if isinstance(self.content, bytes) else self.content

    @cached_property
    def glance(self) -> Picture:
        """Enough to see whether anything moved, at a small part of the cost."""
        if isinstance(self.content, bytes):
            return _decode(self.content, cv2.IMREAD_REDUCED_COLOR_4)
        return shrink(shrink(self.content, 2), GLANCE // 2)

    def jpeg(self, quality: int, width: int | None = None) -> bytes:
        too_wide = self.picture.shape[1] / width if width else 1
        return jpeg(shrink(self.picture, too_wide) if too_wide > 1 else self.picture, quality)


def _decode(data: bytes, how: int) -> Picture:
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), how)
    if picture is None:
        raise BadPicture("The camera sent a damaged frame. Check its cable.")
    return np.asarray(picture, np.uint8)
