"""What a game asks the lights to show."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct


def city_place(city: str) -> str:
    return f"city:{city}"


def dial_place(sign: str) -> str:
    return f"dial:{sign}"


def arc_place(sign: str) -> str:
    """The arc from `sign` to the next sign of the zodiac."""
    return f"arc:{sign}"


def on_ring(place: str) -> bool:
    return place.startswith((dial_place(""), arc_place("")))


class Rhythm(StrEnum):
    """How a glow varies over time."""

    STEADY = "steady"
    SHIMMER = "shimmer"
    TWINKLE = "twinkle"
    SMOULDER = "smoulder"
    FLAME = "flame"


class Glow(Struct, frozen=True):
    """A lasting light. `colour` is "#rrggbb"."""

    colour: str
    rhythm: Rhythm = Rhythm.STEADY


class AnimationKind(StrEnum):
    SUCCESS = "success"
    PAYOUT = "payout"
    FAILURE = "failure"
    RIPPLE = "ripple"
    LINK = "link"
    SPOTLIGHT = "spotlight"
    FINALE = "finale"
    SWEEP = "sweep"


class FinaleTimes(Struct, frozen=True):
    """Seconds into the finale by which the `arcs` are lit, the fire has reached all the `cities`, and it `ends`.

    The lights and the display both keep to them.
    """

    arcs: float = 7
    cities: float = 16
    ends: float = 24


FINALE = FinaleTimes()


class Animation(Struct, frozen=True):
    """A short effect that began at table time `at`. With no `places`, it fills the whole map.

    A ripple or a link runs through its places in their order.
    """

    kind: AnimationKind
    at: float
    places: tuple[str, ...] = ()


class Gauge(Struct, frozen=True):
    """A progress bar round the zodiac ring. `share` is from 0 to 1."""

    share: float
    colour: str


class Cue(Struct, frozen=True):
    """Everything to light now. The `pulsing` places fade slowly in and out, to show where a chore is waiting."""

    glows: dict[str, Glow] = {}
    gauge: Gauge | None = None
    animation: Animation | None = None
    pulsing: frozenset[str] = frozenset()
