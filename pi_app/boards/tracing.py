"""A ref's tracing of a painted map: the draft, what is still wrong with it, and the board that it becomes."""

from __future__ import annotations

import math
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_app.base.errors import NotStored, Problem
from pi_app.base.files import digest_of, write_durably
from pi_app.base.store import DamagedFile, JsonStore
from pi_app.boards.folder import MOST_CITIES, MOST_ROUTES
from pi_app.boards.review import DEADLOCK, SearchTooLong, deadlocked, map_warnings
from pi_app.boards.sheet import short_list
from pi_app.games.attunement.board import Artwork, Board, City, Route, RouteKind
from pi_app.games.interface import Refusal, Stale
from pi_app.games.names import LONGEST_NAME, exact_key, tidy_name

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


class DraftRoute(Struct, frozen=True):
    """A route between two dots, by their ids. `bend` is the midpoint of the painted line, if it was found."""

    one: int
    other: int
    kind: RouteKind
    bend: tuple[float, float] | None = None


class Draft(Struct, frozen=True):
    """A map as far as it has been traced.

    `wonders` has the dot of each Wonder that the ref has moved from its listed city, or None for no city.
    """

    name: Annotated[str, Meta(max_length=200)]
    sticker_diameter: Annotated[float, Meta(gt=0, le=10_000)]
    dots: Annotated[tuple[Dot, ...], Meta(max_length=MOST_CITIES)] = ()
    routes: Annotated[tuple[DraftRoute, ...], Meta(max_length=MOST_ROUTES)] = ()
    wonders: dict[Name, int | None] = {}

    def __post_init__(self) -> None:
        ids = {dot.id for dot in self.dots}
        if len(ids) < len(self.dots):
            raise ValueError("Two dots have the same id")
        if any(route.one == route.other or not {route.one, route.other} <= ids for route in self.routes):
            raise ValueError("A route must join two of the dots")


def city_name(dot: Dot, listed: Board) -> str:
    """The dot's name, spelt as on the `listed` board if it is there. Empty for a dot with no name."""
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
            aliases, note = (known.aliases, known.note) if known else ((), "")
            names[dot.id], cities[name] = name, City(magisterium, element, dot.x, dot.y, aliases, dot.claimable, note)
    routes = [each for each in draft.routes if each.one in names and each.other in names]
    homes = {name: wonder.city if wonder.city in cities else None for name, wonder in listed.wonders.items()}
    homes |= {name: None if dot is None else names.get(dot) for name, dot in draft.wonders.items()}
    return replace(
        listed,
        name=" ".join(draft.name.split()) or listed.name,
        cities=dict(sorted(cities.items())),
        routes=tuple(sorted({Route.between(names[each.one], names[each.other], each.kind) for each in routes})),
        wonders={name: replace(wonder, city=homes[name]) for name, wonder in listed.wonders.items()},
        artwork=replace(photo, sticker_diameter=draft.sticker_diameter),
    )


class TracingError(Struct, frozen=True):
    """Something wrong with a draft. `step` is the page's step that fixes it, and one that `blocks` stops adoption."""

    text: str
    step: Literal["dots", "names", "paint", "routes", "wonders"]
    dots: tuple[int, ...] = ()
    blocks: bool = False


def tracing_errors(draft: Draft, listed: Board, photo: Artwork) -> list[TracingError]:
    """Everything that is wrong with a draft, blocking errors first."""
    if not draft.dots:
        return [TracingError("There are no cities yet. Tap each one's dot.", "dots", blocks=True)]
    found = [error for error in _dot_errors(draft, listed, photo) if error.dots]
    if replace(photo, sticker_diameter=draft.sticker_diameter).flaw():
        found.insert(0, TracingError("No stickers are the size of these rings. Resize them.", "dots", blocks=True))
    if not any(error.blocks for error in found):
        found += _board_errors(board_of(draft, listed, photo), draft, listed, explained=bool(found))
    return found


def _dot_errors(draft: Draft, listed: Board, photo: Artwork) -> Iterator[TracingError]:
    dots = draft.dots
    names = {dot.id: city_name(dot, listed) for dot in dots}
    uses = Counter(map(exact_key, names.values()))
    unlisted = [dot for dot in dots if names[dot.id] and names[dot.id] not in listed.cities]
    outside = tuple(dot.id for dot in dots if dot.x > photo.width or dot.y > photo.height)
    yield TracingError("Off the photo", "dots", outside, blocks=True)
    yield TracingError("No name yet", "names", tuple(dot for dot, name in names.items() if not name), blocks=True)
    duplicates = tuple(dot for dot, name in names.items() if name and uses[exact_key(name)] > 1)
    yield TracingError("The same name as another", "names", duplicates, blocks=True)
    yield TracingError("No element yet", "names", tuple(dot.id for dot in unlisted if not dot.element), blocks=True)

    close = (pair for pair in combinations(dots, 2) if math.dist(*((d.x, d.y) for d in pair)) < draft.sticker_diameter)
    yield TracingError(
        "So close that stickers would overlap", "dots", tuple({dot.id: 0 for pair in close for dot in pair})
    )
    unpainted = tuple(dot.id for dot in dots if not listed.magisterium_names.get(dot.magisterium or ""))
    yield TracingError("No Magisterium, so it can never be attuned", "paint", unpainted)
    routed = {end for route in draft.routes for end in (route.one, route.other)}
    yield TracingError("No route", "routes", tuple(dot.id for dot in dots if dot.id not in routed))
    yield TracingError("Cut off from the rest of the map", "routes", tuple(sorted(routed - _largest_network(draft))))


def _largest_network(draft: Draft) -> set[int]:
    networks = {dot.id: {dot.id} for dot in draft.dots}
    for route in draft.routes:
        smaller, larger = sorted((networks[route.one], networks[route.other]), key=len)
        if smaller is not larger:
            larger |= smaller
            networks.update(dict.fromkeys(smaller, larger))
    return max(networks.values(), key=len)


def _board_errors(board: Board, draft: Draft, listed: Board, *, explained: bool) -> Iterator[TracingError]:
    if missing := listed.cities.keys() - board.cities.keys():
        yield TracingError(f"On the list but not on this map: {short_list(missing)}.", "dots")
    lost = {name for name, wonder in board.wonders.items() if listed.wonders[name].city and not wonder.city}
    if lost := lost - draft.wonders.keys():
        yield TracingError(f"These Wonders have lost their city: {short_list(lost)}.", "wonders")
    # The whole board's warnings would mostly repeat what is already shown at the dots.
    if not explained:
        stuck = set()
        with suppress(SearchTooLong):
            stuck = deadlocked(board)
        dots = tuple(dot.id for dot in draft.dots if city_name(dot, listed) in stuck)
        for warning in map_warnings(board):
            yield TracingError(warning, "routes", dots if warning.startswith(DEADLOCK) else ())


class Tracing(Struct, frozen=True):
    """A saved draft with its photo. `revision` rises with each change, and `photo.picture` is the photo's digest."""

    revision: int
    photo: Artwork
    draft: Draft


class FirstDraft(NamedTuple):
    """An uploaded photo as it will be stored, its size, and the draft that was detected in it."""

    jpeg: bytes
    width: int
    height: int
    draft: Draft


class DraftStore:
    """The one tracing in progress, kept on disk at each change so that a restart or another phone can carry on."""

    def __init__(self, folder: Path) -> None:
        self._store = JsonStore(folder / "tracing.json", Tracing)
        self._lock = threading.RLock()

    def tracing(self) -> Tracing | None:
        try:
            return self._store.read()
        except DamagedFile as error:
            fix = f"Move {self._store.path} away to start again."
            raise Problem(f"The saved tracing cannot be read ({error.cause}). {fix}") from error

    def with_photo(self) -> tuple[Tracing, bytes]:
        """The tracing and its photo."""
        with self._lock:
            tracing = self._require_tracing()
            try:
                return tracing, self._photo_file(tracing).read_bytes()
            except OSError as error:
                raise Problem(f"The tracing's photo cannot be read: {error.strerror}. Start again.") from error

    def begin(self, jpeg: bytes, width: int, height: int, draft: Draft) -> Tracing:
        """Replace any earlier tracing. The old photo is deleted last, so a power cut leaves one whole tracing."""
        with self._lock:
            earlier = self.tracing()
            photo = Artwork(width, height, picture=digest_of(jpeg))
            tracing = Tracing(earlier.revision + 1 if earlier else 1, photo, draft)
            _store_photo(self._photo_file(tracing), jpeg)
            self._store.write(tracing)
            for old in set(self._store.path.parent.glob("*.jpg")) - {self._photo_file(tracing)}:
                old.unlink()
            return tracing

    def save(self, revision: int, draft: Draft) -> Tracing:
        """Store a change made to `revision`. A change that is sent twice, as after a lost reply, is stored once."""
        with self._lock:
            tracing = self._require_tracing()
            if draft == tracing.draft:
                return tracing
            if revision != tracing.revision:
                raise Stale("stale_screen", "The tracing was changed on another phone.")
            tracing = replace(tracing, revision=revision + 1, draft=draft)
            self._store.write(tracing)
            return tracing

    def _require_tracing(self) -> Tracing:
        if (tracing := self.tracing()) is None:
            raise Refusal("no_tracing", "No map is being traced. Start with a photo.")
        return tracing

    def _photo_file(self, tracing: Tracing) -> Path:
        return self._store.path.with_name(f"{tracing.photo.picture}.jpg")


def _store_photo(path: Path, data: bytes) -> None:
    try:
        write_durably(path, data)
    except OSError as error:
        raise NotStored(f"The tracing could not be saved: {error.strerror}.") from error
