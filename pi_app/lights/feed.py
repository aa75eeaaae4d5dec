"""The show as a page is sent it."""

from __future__ import annotations

import numpy as np
from msgspec import Struct

from pi_app.lights.flashes import FlashGuard
from pi_app.lights.show import Show
from pi_app.lights.spots import Ground


class News(Struct, frozen=True):
    """What differs from last time. `colours` has six hex digits for each of the `spots`."""

    spots: list[tuple[float, float]] | None
    colours: str | None
    moving: bool


class Feed:
    """One page's feed. Brightness, gamma and the current limit are for LEDs alone."""

    def __init__(self, show: Show) -> None:
        self._show = show
        self._ground: Ground | None = None
        self._guard = FlashGuard(0)
        self._colours = ""

    def news(self) -> News:
        moment, spots = self._show.moment(), None
        if moment.ground is not self._ground:
            spots = [(round(spot.x, 1), round(spot.y, 1)) for spot in moment.ground.spots]
            self._ground, self._guard, self._colours = moment.ground, FlashGuard(len(spots)), ""
        frame = self._guard.admit(moment.frame.clip(0, 1), moment.now)
        before, self._colours = self._colours, (255 * frame).round().astype(np.uint8).tobytes().hex()
        return News(spots, None if self._colours == before else self._colours, moment.moving)
