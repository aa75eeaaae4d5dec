"""A sticker with an LED shining through it cannot be trusted. This chooses the cities to darken for a reading."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress

import numpy as np

from pi_app.vision.ports import Lamps
from pi_app.vision.stillness import Stillness

WARM_UP_SECONDS = 0.6
"""An LED that is coming on may look like a hand, and must not be put out again for it."""


class Dousing:
    """A city goes dark while a hand is over it, where nobody sees that, and for a moment if it has a new look."""

    def __init__(self, cities: Sequence[str], lamps: Lamps | None) -> None:
        self.lit = np.zeros(len(cities), bool)
        self.wanted = np.zeros(len(cities), bool)
        """To be read in the dark."""
        self._cities, self._lamps = cities, lamps
        self._dark_at = np.zeros(len(cities))
        self._armed = np.zeros(len(cities), bool)
        # What each city has been read as while lit, since it last changed.
        self._guises: dict[int, set[str | None]] = {}

    def follow(self, stillness: Stillness, now: float) -> None:
        if self._lamps is None:
            return
        lit = self._lamps.lit()
        self.lit = np.array([city in lit for city in self._cities])
        self.wanted |= self._armed & stillness.under_a_hand
        self._dark_at[~self.lit | self.wanted] = now
        self._armed = (now - self._dark_at > WARM_UP_SECONDS) & (self._armed | stillness.at_rest)
        self.ask()

    def doubt(self, city: int, guise: str | None) -> None:
        """The first time that a lit city has this look, find out what is really there."""
        known = self._guises.setdefault(city, set())
        self.wanted[city] |= guise not in known
        known.add(guise)

    def changed(self, city: int) -> None:
        self._guises.pop(city, None)

    def forget(self) -> None:
        self._guises, self.wanted[:] = {}, False

    def ask(self) -> None:
        if self._lamps:
            self._lamps.douse(list(compress(self._cities, self.wanted)))
