"""The lights' settings, and what a ref can change: the brightness, and which LED lies under which point of the map."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Generic

from msgspec import Meta, Struct

from pi_app.base.errors import NotStored, Problem
from pi_app.base.store import JsonStore, T

MOST_LEDS = 1000

Address = tuple[str, int]
Brightness = Annotated[float, Meta(ge=0.1, le=1)]


class LightSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[lights]` section. The default supply is a small one, so that an unstated supply is safe."""

    supply_amps: Annotated[float, Meta(ge=0.1, le=100)] = 2.0
    channel_milliamps: Annotated[float, Meta(ge=1, le=100)] = 20.0
    order: str = "GRB"
    gamma: Annotated[float, Meta(ge=1, le=3)] = 2.2

    def __post_init__(self) -> None:
        if sorted(self.order.upper()) not in (sorted("RGB"), sorted("RGBW")):
            raise ValueError(f'`order` is "{self.order}", but must have R, G, B and perhaps W once each, as in "GRB"')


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


class LedGeometry(Struct, frozen=True):
    """The spots on the map that can be lit. An LED belongs to a spot only if it is within `reach` pixels of it."""

    spots: tuple[Spot, ...]
    reach: float

    @classmethod
    def of(cls, places: Mapping[str, Sequence[tuple[float, float]]], reach: float) -> LedGeometry:
        spots = (Spot(place, point, x, y) for place, points in places.items() for point, (x, y) in enumerate(points))
        return cls(tuple(spots), reach)

    def nearest(self, x: float, y: float) -> Spot:
        return min(self.spots, key=lambda spot: spot.distance(x, y))


class Dimmer(Struct, frozen=True):
    brightness: Brightness = 0.7
    blackout: bool = False
    calm: bool = False


class LayoutReport(Struct, frozen=True):
    """A layout, for a ref to check. `unlit` are the places that have no LED."""

    mapped: bool
    leds: list[Spot | None]
    unseen: list[int]
    unlit: list[Spot]


class LedLayout(Struct, frozen=True):
    """The spot of each LED, from the first on the string. An LED with none is spare, and stays dark.

    `unseen` are the LEDs that the camera could not find, because they are dead or hidden.
    """

    length: Annotated[int, Meta(ge=1, le=MOST_LEDS)] | None = None
    leds: Annotated[tuple[Address | None, ...], Meta(max_length=MOST_LEDS)] = ()
    unseen: tuple[int, ...] = ()

    def on(self, geometry: LedGeometry) -> tuple[Address | None, ...]:
        """Each LED's address. An unmapped string is assumed to visit every spot in the board's own order."""
        leds = self.leds or tuple(spot.address for spot in geometry.spots[:MOST_LEDS])
        length = self.length or len(leds)
        return (leds + (None,) * length)[:length]

    def with_led(self, led: int, address: Address | None, geometry: LedGeometry) -> LedLayout:
        """A copy with `led` at `address`. Placing the first LED discards the assumed order."""
        leds = [known if self.leds else None for known in self.on(geometry)]
        leds[led] = address
        unseen = tuple(each for each in self.unseen if each != led or address is None)
        return LedLayout(len(leds), tuple(leds), unseen)

    def report(self, geometry: LedGeometry) -> LayoutReport:
        spots = {spot.address: spot for spot in geometry.spots}
        leds = [spots.get(address) if address else None for address in self.on(geometry)]
        lit = {spot.place for spot in leds if spot}
        unlit = [spot for spot in geometry.spots if spot.point == 0 and spot.place not in lit]
        return LayoutReport(bool(self.leds), leds, [led for led in self.unseen if led < len(leds)], unlit)


class StoredValue(Generic[T]):
    """A value kept in a JSON file.

    An unusable file is never overwritten: the default is used, and `trouble` says why.
    """

    def __init__(self, store: JsonStore[T]) -> None:
        self.value = store.kind()
        self.trouble: str | None = None
        self._store = store
        self._lock = threading.Lock()
        try:
            self.value = store.read() or self.value
        except Problem as problem:
            self.trouble = str(problem)
        self._read_trouble = self.trouble

    def change(self, edit: Callable[[T], T]) -> None:
        """The change takes effect even if it cannot be stored, so that a full disk cannot prevent a blackout."""
        with self._lock:
            self.value = edit(self.value)
            self.trouble = self._read_trouble or self._save()
            if self.trouble:
                raise Problem(f"{self.trouble} The change lasts only until the table restarts.")

    def _save(self) -> str | None:
        try:
            self._store.write(self.value)
        except NotStored as error:
            return str(error)
        return None


class Controls:
    """The dimmer and the LED layout, as stored in the data folder."""

    def __init__(self, data: Path) -> None:
        self.dimmer = StoredValue(JsonStore(data / "lights" / "dimmer.json", Dimmer))
        self.layout = StoredValue(JsonStore(data / "lights" / "layout.json", LedLayout))

    @property
    def trouble(self) -> str | None:
        return self.layout.trouble or self.dimmer.trouble
