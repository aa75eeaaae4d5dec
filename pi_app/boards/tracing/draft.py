"""A tracing as far as it has got, and the board that it makes."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_app.boards.folder import MOST_CITIES, MOST_ROUTES
from pi_app.games.attunement.board import Artwork, Board, City, Route, RouteKind
from pi_app.games.names import LONGEST_NAME, tidy_name

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Pixels = Annotated[float, Meta(ge=0, le=100_000)]


class Dot(Struct, frozen=True):
    """A city that may not have a name yet. `element` matters only for a name that is not on the list."""

    id: int
    x: Pixels
    y: Pixels
    name: Name = ""
    magisterium: Name | None = None
    claimable: bool = False
    element: Literal["Air", "Earth", "Fire", "Water"] | None = None


class Stroke(Struct, frozen=True):
    """A route between two dots, by their ids. `bend` is the middle of its ink, where that was found."""

    one: int
    other: int
    kind: RouteKind
    bend: tuple[float, float] | None = None


class Draft(Struct, frozen=True):
    """`wonders` holds the dot of each Wonder that the ref has moved from its listed city, or None for no city."""

    name: Annotated[str, Meta(max_length=200)]
    sticker_diameter: Annotated[float, Meta(gt=0, le=10_000)]
    dots: Annotated[tuple[Dot, ...], Meta(max_length=MOST_CITIES)] = ()
    routes: Annotated[tuple[Stroke, ...], Meta(max_length=MOST_ROUTES)] = ()
    wonders: dict[Name, int | None] = {}

    def __post_init__(self) -> None:
        ids = {dot.id for dot in self.dots}
        if len(ids) < len(self.dots):
            raise ValueError("Two dots have the same id")
        if any(route.one == route.other or not {route.one, route.other} <= ids for route in self.routes):
            raise ValueError("A route must join two of the dots")


def city_name(dot: Dot, listed: Board) -> str:
    """The list's own spelling, if the name is on it. Empty for a dot with no name."""
    if not any(map(str.isalnum, dot.name)):
        return ""
    return listed.city_names.get(dot.name) or tidy_name(dot.name)


def board_of(draft: Draft, listed: Board, photo: Artwork) -> Board:
    """The traced map, with all else from the `listed` board. Dots with no name or element are left out."""
    names, cities = {}, {}
    for dot in draft.dots:
        name = city_name(dot, listed)
        known = listed.cities.get(name)
        if name and name not in cities and (element := known.element if known else dot.element):
            magisterium = listed.magisterium_names.get(dot.magisterium or "")
            aliases = known.aliases if known else ()
            names[dot.id], cities[name] = name, City(magisterium, element, dot.x, dot.y, aliases, dot.claimable)
    strokes = [each for each in draft.routes if each.one in names and each.other in names]
    homes = {name: wonder.city if wonder.city in cities else None for name, wonder in listed.wonders.items()}
    homes |= {name: None if dot is None else names.get(dot) for name, dot in draft.wonders.items()}
    return replace(
        listed,
        name=" ".join(draft.name.split()) or listed.name,
        cities=dict(sorted(cities.items())),
        routes=tuple(sorted({Route.between(names[each.one], names[each.other], each.kind) for each in strokes})),
        wonders={name: replace(wonder, city=homes[name]) for name, wonder in listed.wonders.items()},
        artwork=replace(photo, sticker_diameter=draft.sticker_diameter),
    )
