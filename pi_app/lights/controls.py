"""What a ref can set: how the lights look, and which LED is where."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from pi_app.lights.kept import Kept
from pi_app.lights.settings import MOST_LEDS
from pi_app.lights.spots import Address, Ground

Brightness = Annotated[float, Meta(ge=0.1, le=1)]


class Dimmer(Struct, frozen=True):
    brightness: Brightness = 0.7
    blackout: bool = False
    calm: bool = False


class Layout(Struct, frozen=True):
    """The spot of each LED, from the first on the string. An LED with none is spare, and stays dark.

    `unseen` are the LEDs that the camera looked for in vain, because they are dead or hidden.
    """

    leds: Annotated[tuple[Address | None, ...], Meta(max_length=MOST_LEDS)] = ()
    unseen: tuple[int, ...] = ()

    def on(self, ground: Ground) -> tuple[Address | None, ...]:
        """Until it is mapped, the string is taken to visit every spot in the board's own order."""
        return self.leds or tuple(spot.address for spot in ground.spots[:MOST_LEDS])


class Controls:
    def __init__(self, data: Path) -> None:
        self.dimmer = Kept(data / "lights" / "dimmer.json", Dimmer())
        self.layout = Kept(data / "lights" / "layout.json", Layout())

    @property
    def trouble(self) -> str | None:
        return self.layout.trouble or self.dimmer.trouble
