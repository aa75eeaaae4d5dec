"""What is still wrong with a tracing, and at which dots."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Literal

from msgspec import Struct

from pi_app.boards.soundness import some, warnings
from pi_app.boards.tracing.draft import Draft, board_of, city_name
from pi_app.games.attunement.board import Artwork, Board
from pi_app.games.names import name_key


class Snag(Struct, frozen=True):
    """`step` is where on the page to mend it. While any snag `blocks`, the tracing makes no board."""

    text: str
    step: Literal["dots", "names", "paint", "routes", "wonders"]
    dots: tuple[int, ...] = ()
    blocks: bool = False


def snags(draft: Draft, listed: Board, photo: Artwork) -> list[Snag]:
    """Those that block come first."""
    if not draft.dots:
        return [Snag("There are no cities yet. Tap each one's dot.", "dots", blocks=True)]
    found = [snag for snag in _at_dots(draft, listed, photo) if snag.dots]
    if not any(snag.blocks for snag in found):
        found += _of_the_board(board_of(draft, listed, photo), draft, listed, explained=bool(found))
    return found


def _at_dots(draft: Draft, listed: Board, photo: Artwork) -> Iterator[Snag]:
    dots = draft.dots
    names = {dot.id: city_name(dot, listed) for dot in dots}
    uses = Counter(map(name_key, names.values()))
    unlisted = [dot for dot in dots if names[dot.id] and names[dot.id] not in listed.cities]
    outside = tuple(dot.id for dot in dots if dot.x > photo.width or dot.y > photo.height)
    yield Snag("Off the photo", "dots", outside, blocks=True)
    yield Snag("No name yet", "names", tuple(dot for dot, name in names.items() if not name), blocks=True)
    twins = tuple(dot for dot, name in names.items() if name and uses[name_key(name)] > 1)
    yield Snag("The same name as another", "names", twins, blocks=True)
    yield Snag("No element yet", "names", tuple(dot.id for dot in unlisted if not dot.element), blocks=True)

    close = (pair for pair in combinations(dots, 2) if math.dist(*((d.x, d.y) for d in pair)) < draft.sticker_diameter)
    yield Snag("So close that stickers would overlap", "dots", tuple({dot.id: 0 for pair in close for dot in pair}))
    unpainted = tuple(dot.id for dot in dots if not listed.magisterium_names.get(dot.magisterium or ""))
    yield Snag("No Magisterium, so it can never be attuned", "paint", unpainted)
    routed = {end for route in draft.routes for end in (route.one, route.other)}
    yield Snag("No route", "routes", tuple(dot.id for dot in dots if dot.id not in routed))
    yield Snag("Cut off from the rest of the map", "routes", tuple(sorted(routed - _largest_network(draft))))


def _largest_network(draft: Draft) -> set[int]:
    networks = {dot.id: {dot.id} for dot in draft.dots}
    for route in draft.routes:
        smaller, larger = sorted((networks[route.one], networks[route.other]), key=len)
        if smaller is not larger:
            larger |= smaller
            networks.update(dict.fromkeys(smaller, larger))
    return max(networks.values(), key=len)


def _of_the_board(board: Board, draft: Draft, listed: Board, *, explained: bool) -> Iterator[Snag]:
    if missing := listed.cities.keys() - board.cities.keys():
        yield Snag(f"On the list but not on this map: {some(missing)}.", "dots")
    lost = {name for name, wonder in board.wonders.items() if listed.wonders[name].city and not wonder.city}
    if lost := lost - draft.wonders.keys():
        yield Snag(f"These Wonders have lost their city: {some(lost)}.", "wonders")
    # The whole board's warnings would mostly repeat what is already shown at the dots.
    if not explained:
        yield from (Snag(warning, "routes") for warning in warnings(board))
