"""The points of the map that can be lit."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from msgspec import Struct

Address = tuple[str, int]


class Spot(Struct, frozen=True):
    """A city, a dial or one `point` of an arc, in the pixels of the board's picture."""

    place: str
    point: int
    x: float
    y: float

    @property
    def address(self) -> Address:
        return self.place, self.point

    def distance(self, x: float, y: float) -> float:
        return math.hypot(self.x - x, self.y - y)


class Ground(Struct, frozen=True):
    """The map as the lights know it. An LED belongs to a spot only if it is within `reach` of it."""

    spots: tuple[Spot, ...]
    reach: float

    @classmethod
    def of(cls, places: Mapping[str, Sequence[tuple[float, float]]], reach: float) -> Ground:
        spots = (Spot(place, point, x, y) for place, points in places.items() for point, (x, y) in enumerate(points))
        return cls(tuple(spots), reach)

    def nearest(self, x: float, y: float) -> Spot:
        return min(self.spots, key=lambda spot: spot.distance(x, y))
