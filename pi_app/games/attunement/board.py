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

# A map's sizes, in pixels and stickers. At A0, the most stickers across would each be 3 mm wide.
SHORTEST_SIDE, MOST_ELONGATED = 50, 20
FEWEST_STICKERS_ACROSS, MOST_STICKERS_ACROSS = 4, 400

Colour = Annotated[str, Meta(pattern="^#[0-9a-f]{6}$")]
Link = tuple[str, str]


def link_between(one: str, other: str) -> Link:
    """Links and routes have no direction, so their ends are kept in order."""
    return (one, other) if one <= other else (other, one)


class City(Struct, frozen=True, omit_defaults=True):
    """`note` is the writers' word to refs, such as what a claim needs. Players never see it."""

    magisterium: str | None
    element: str
    x: float
    y: float
    aliases: tuple[str, ...] = ()
    claimable: bool = False
    note: str = ""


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
    """One booking. With no `concepts`, the character draws one for each of their `elements`.

    `formerly` has the names, each with its id, that refs have changed to this one and a sheet may still use.
    """

    concepts: tuple[str, ...] = ()
    nation: str = ""
    group: str = ""
    id: str = ""
    blood: str = ""
    elements: tuple[str, ...] = ()
    master_builder: bool = False
    formerly: tuple[str, ...] = ()

    def without_id(self, name: str) -> str:
        return name.removesuffix(f" ({self.id})") if self.id else name

    def with_id(self, name: str) -> str:
        """As in "Nefru (1042)", which is what each of two characters of one name is called."""
        return f"{self.without_id(name)} ({self.id})" if self.id else name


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

    def flaw(self) -> str | None:
        """Why no real map has these sizes, if none does."""
        short, long = sorted((self.width, self.height))
        if short < SHORTEST_SIDE or long > short * MOST_ELONGATED:
            return (
                f"The map is {self.width} by {self.height} pixels. Each side must be at least {SHORTEST_SIDE}, "
                f"and neither more than {MOST_ELONGATED} times the other."
            )
        least, most = self.sticker_range
        if not least <= self.sticker_diameter <= most:
            return (
                f"sticker_diameter is {self.sticker_diameter:g}. It is measured in the map's pixels, "
                f"so on a map {long} across it must be from {least:.3g} to {most:.0f}."
            )
        return None

    @property
    def sticker_range(self) -> tuple[float, float]:
        long = max(self.width, self.height)
        return long / MOST_STICKERS_ACROSS, long / FEWEST_STICKERS_ACROSS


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

    @cached_property
    def roster_aliases(self) -> tuple[tuple[str, str], ...]:
        """A character with an id can be named with it or without."""
        with_ids = ((name, entry) for name, entry in self.roster.items() if entry.id)
        return tuple((alias(name), name) for name, entry in with_ids for alias in (entry.with_id, entry.without_id))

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
            ((element for each in self.roster.values() for element in each.elements), ELEMENTS),
        ]
        for names, known in mentions:
            for name in names:
                if name is not None and name not in known:
                    return f'The board mentions "{name}" but does not list it.'
        if any(route.one >= route.other for route in self.routes) or any(a >= b for a, b in self.links):
            return "The two ends of each route and link must differ, and be in alphabetical order."
        return None
