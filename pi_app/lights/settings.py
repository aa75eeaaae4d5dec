"""The facts about a string of LEDs that only its builder knows."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, Struct

MOST_LEDS = 1000


class LightSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[lights]` section. The default supply is a small one, so that an unstated supply is safe."""

    supply_amps: Annotated[float, Meta(ge=0.1, le=100)] = 2.0
    channel_milliamps: Annotated[float, Meta(ge=1, le=100)] = 20.0
    order: str = "GRB"
    gamma: Annotated[float, Meta(ge=1, le=3)] = 2.2

    def __post_init__(self) -> None:
        if sorted(self.order.upper()) not in (sorted("RGB"), sorted("RGBW")):
            raise ValueError(f'`order` is "{self.order}", but must have R, G, B and perhaps W once each, as in "GRB"')
