"""What a ref can set: how the lights look, and which LED is where."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from pi_app.lights.kept import Kept
from pi_app.lights.settings import MOST_LEDS
from pi_app.lights.spots import Address, Ground, Spot

Brightness = Annotated[float, Meta(ge=0.1, le=1)]


class Dimmer(Struct, frozen=True):
    brightness: Brightness = 0.7
    blackout: bool = False
    calm: bool = False


class Report(Struct, frozen=True):
    """A layout, for a ref to check. `unlit` are the places that have no LED."""

    mapped: bool
    leds: list[Spot | None]
    unseen: list[int]
    unlit: list[Spot]


class Layout(Struct, frozen=True):
    """The spot of each LED, from the first on the string. An LED with none is spare, and stays dark.

    `unseen` are the LEDs that the camera looked for in vain, because they are dead or hidden.
    """

    length: Annotated[int, Meta(ge=1, le=MOST_LEDS)] | None = None
    leds: Annotated[tuple[Address | None, ...], Meta(max_length=MOST_LEDS)] = ()
    unseen: tuple[int, ...] = ()

    def on(self, ground: Ground) -> tuple[Address | None, ...]:
        """Until it is mapped, the string is taken to visit every spot in the board's own order."""
        leds = self.leds or tuple(spot.address for spot in ground.spots[:MOST_LEDS])
        length = self.length or len(leds)
        return (leds + (None,) * length)[:length]

    def placing(self, led: int, address: Address | None, ground: Ground) -> Layout:
        """The first LED to be placed does away with the assumed order."""
        leds = [known if self.leds else None for known in self.on(ground)]
        leds[led] = address
        unseen = tuple(each for each in self.unseen if each != led or address is None)
        return Layout(len(leds), tuple(leds), unseen)

    def report(self, ground: Ground) -> Report:
        spots = {spot.address: spot for spot in ground.spots}
        leds = [spots.get(address) if address else None for address in self.on(ground)]
        lit = {spot.place for spot in leds if spot}
        unlit = [spot for spot in ground.spots if spot.point == 0 and spot.place not in lit]
        return Report(bool(self.leds), leds, [led for led in self.unseen if led < len(leds)], unlit)


class Controls:
    def __init__(self, data: Path) -> None:
        self.dimmer = Kept(data / "lights" / "dimmer.json", Dimmer())
        self.layout = Kept(data / "lights" / "layout.json", Layout())

    @property
    def trouble(self) -> str | None:
        return self.layout.trouble or self.dimmer.trouble
