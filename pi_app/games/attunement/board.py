"""The board: cities, routes, Wonders and the lists that the rules consult."""

from __future__ import annotations

from collections.abc import Container, Iterable
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from pi_app.games.names import Names

ELEMENTS = ("Air", "Earth", "Fire", "Water")
RouteKind = Literal["land", "sea"]
SIGNS = (
    "Aries", "Taurus", "Gemini", "Cancer", "Leo", "Virgo",
    "Libra", "Scorpio", "Sagittarius", "Capricorn", "Aquarius", "Pisces",
)  # fmt: skip
ELEMENT_NAMES = Names("element", ELEMENTS)
SIGN_NAMES = Names("sign", SIGNS)

Colour = Annotated[str, Meta(pattern="^#[0-9a-f]{6}$")]
Link = tuple[str, str]


def link_between(one: str, other: str) -> Link:
    """Links and routes have no direction, so their ends are kept in order."""
    return (one, other) if one <= other else (other, one)


class City(Struct, frozen=True, omit_defaults=True):
    magisterium: str | None
    element: str
    x: float
    y: float
    aliases: tuple[str, ...] = ()
    claimable: bool = False


class Route(Struct, frozen=True, order=True, array_like=True):
    one: str
    other: str
    kind: RouteKind

    @classmethod
    def between(cls, one: str, other: str, kind: RouteKind) -> Route:
        return cls(*link_between(one, other), kind)


class Status(StrEnum):
    INACTIVE = "inactive"
    NEUTRAL = "neutral"
    EXCLUDE = "exclude"
    ENHANCE = "enhance"


class Wonder(Struct, frozen=True):
    city: str | None = None
    title: str = ""
    status: Status = Status.NEUTRAL
    sign: str | None = None
    titan: str | None = None

    def flaw(self) -> str | None:
        if self.sign and self.status is not Status.NEUTRAL:
            return "Only a neutral Wonder can be aligned to a sign."
        if bool(self.titan) != (self.status in (Status.EXCLUDE, Status.ENHANCE)):
            return "Exclude and Enhance need a Titan, and the other statuses take none."
        return None


class Concept(Struct, frozen=True):
    """`sticker` is a colour's name, `colour` its "#rrggbb". Only `available` concepts are drawn."""

    element: str
    available: bool
    sticker: str
    colour: Colour
    glyph: str


class Magisterium(Struct, frozen=True):
    colour: Colour
    allows: tuple[str, ...]


class RosterEntry(Struct, frozen=True):
    concepts: tuple[str, ...]
    nation: str = ""
    group: str = ""
    id: str = ""


class Texts(Struct, frozen=True):
    """What refs read aloud, by concept and by fault."""

    concepts: dict[str, str] = {}
    faults: dict[str, str] = {}


class Artwork(Struct, frozen=True):
    """The size of the bare map, and the digests under which its picture and scenery are kept."""

    width: int = 0
    height: int = 0
    sticker_diameter: float = 0
    picture: str | None = None
    scenery: str | None = None

    @property
    def digests(self) -> tuple[str | None, ...]:
        return self.picture, self.scenery


class Board(Struct, frozen=True, dict=True):
    name: str = ""
    cities: dict[str, City] = {}
    routes: tuple[Route, ...] = ()
    wonders: dict[str, Wonder] = {}
    links: tuple[Link, ...] = ()
    concepts: dict[str, Concept] = {}
    magisteria: dict[str, Magisterium] = {}
    roster: dict[str, RosterEntry] = {}
    texts: Texts = Texts()
    artwork: Artwork = Artwork()

    @cached_property
    def destinations(self) -> dict[str, list[str]]:
        """Where each city's routes lead. A neighbour by land and by sea appears twice."""
        ends: dict[str, list[str]] = {city: [] for city in self.cities}
        for route in self.routes:
            ends[route.one].append(route.other)
            ends[route.other].append(route.one)
        return ends

    @cached_property
    def neighbours(self) -> dict[str, frozenset[str]]:
        return {city: frozenset(ends) for city, ends in self.destinations.items()}

    @cached_property
    def wonder_cities(self) -> frozenset[str]:
        return frozenset(wonder.city for wonder in self.wonders.values() if wonder.city)

    @cached_property
    def city_names(self) -> Names:
        aliases = ((alias, name) for name, city in self.cities.items() for alias in city.aliases)
        return Names("city", self.cities, aliases)

    @cached_property
    def wonder_names(self) -> Names:
        aliases = (
            (alias, name) for name, wonder in self.wonders.items() for alias in (wonder.city, wonder.title) if alias
        )
        return Names("Wonder", self.wonders, aliases)

    @cached_property
    def concept_names(self) -> Names:
        return Names("concept", self.concepts)

    @cached_property
    def magisterium_names(self) -> Names:
        return Names("Magisterium", self.magisteria)

    def allowed(self, city: str) -> tuple[str, ...]:
        magisterium = self.cities[city].magisterium
        return self.magisteria[magisterium].allows if magisterium else ()

    def flaw(self) -> str | None:
        """The first reason why no game could be played on this board, if there is one."""
        if not self.cities:
            return "The board has no cities."
        if min(self.artwork.width, self.artwork.height, self.artwork.sticker_diameter) <= 0:
            return "The board's artwork has no size."
        mentions: list[tuple[Iterable[str | None], Container[str]]] = [
            ((end for route in self.routes for end in (route.one, route.other)), self.cities),
            ((city.magisterium for city in self.cities.values()), self.magisteria),
            ((wonder.city for wonder in self.wonders.values()), self.cities),
            ((wonder.sign for wonder in self.wonders.values()), SIGNS),
            ((end for link in self.links for end in link), self.wonders),
            ((concept for each in self.magisteria.values() for concept in each.allows), self.concepts),
            ((concept for each in self.roster.values() for concept in each.concepts), self.concepts),
        ]
        for names, known in mentions:
            for name in names:
                if name is not None and name not in known:
                    return f'The board mentions "{name}" but does not list it.'
        if any(route.one >= route.other for route in self.routes) or any(a >= b for a, b in self.links):
            return "The two ends of each route and link must differ, and be in alphabetical order."
        return None
