"""From a photo of the bare map to a tracing's first draft."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist
from statistics import median

from msgspec.structs import replace

from pi_app.base.errors import Problem
from pi_app.boards.artwork import STICKERS_ACROSS
from pi_app.boards.folder import MOST_CITIES, MOST_ROUTES
from pi_app.boards.tracing import Dot, Draft, DraftRoute
from pi_app.games.attunement.board import Board
from pi_app.vision.pictures import Picture
from pi_app.vision.tracing import dots
from pi_app.vision.tracing.by_example import find_alike
from pi_app.vision.tracing.lines import FoundLine, find_lines
from pi_app.vision.tracing.paint import find_paints

# A photo is shrunk to this before it is traced, and kept at that size as the board's picture.
LONGEST_SIDE = 2560
# A sticker hides its dot with room to spare. The ref corrects this guess.
STICKER_IN_RADII = 3.5
# Any picture has some blobs. On a map, nearly all of them are crisp discs, or else most are joined by ink.
CRISP = 0.75
SURELY_CRISP_SHARE, LEAST_CRISP_SHARE = 0.9, 0.25
LEAST_JOINED_SHARE = 0.8


def first_draft(picture: Picture, listed: Board) -> Draft:
    """Dots with no names. A picture that does not look like a map gives an empty draft."""
    found, lines = _network(picture)
    if not found:
        return Draft("Our map", max(picture.shape) / STICKERS_ACROSS)
    return _with_dots(Draft("Our map", _sticker_diameter(found)), found, lines, picture, listed)


def with_cities_like(picture: Picture, draft: Draft, x: float, y: float, listed: Board) -> Draft:
    """The draft with the city at this point, all others that look like it, and their paints and routes."""
    if not (found := find_alike(picture, x, y)):
        raise Problem("Nothing stands out there. Zoom in, and tap the middle of a city.")
    radius = found[0].radius
    new = [each for each in found if all(dist(each[:2], (dot.x, dot.y)) > 2 * radius for dot in draft.dots)]
    new = new[: MOST_CITIES - len(draft.dots)]
    known = [dots.FoundDot(dot.x, dot.y, radius, dot.claimable, 1, 1) for dot in draft.dots]
    sized = draft if draft.dots else replace(draft, sticker_diameter=_sticker_diameter(found))
    return _with_dots(sized, new, find_lines(picture, known + new), picture, listed) if new else draft


def _sticker_diameter(found: Sequence[dots.FoundDot]) -> int:
    return round(median(dot.radius for dot in found) * STICKER_IN_RADII)


def _with_dots(
    draft: Draft, found: Sequence[dots.FoundDot], lines: Sequence[FoundLine], picture: Picture, listed: Board
) -> Draft:
    """`lines` number the draft's dots and then the `found` ones. Those between its own dots are left to the ref."""
    paints = find_paints(picture, found, {name: each.colour for name, each in listed.magisteria.items()})
    first = max((dot.id for dot in draft.dots), default=-1) + 1
    added = (
        Dot(number, round(dot.x, 1), round(dot.y, 1), magisterium=paint, claimable=dot.white)
        for number, (dot, paint) in enumerate(zip(found, paints, strict=True), first)
    )
    every = (*draft.dots, *added)
    routes = (
        DraftRoute(every[one].id, every[other].id, "sea" if dashed else "land", bend)
        for one, other, dashed, bend in lines
        if max(one, other) >= len(draft.dots)
    )
    return replace(draft, dots=every, routes=(*draft.routes, *routes)[:MOST_ROUTES])


def _network(picture: Picture) -> tuple[Sequence[dots.FoundDot], Sequence[FoundLine]]:
    """The dots and their lines, or none of either if they are more likely letters, pebbles or leaves."""
    height, width = picture.shape[:2]
    found = [dot for dot in dots.find_dots(picture) if 0 <= dot.x <= width and 0 <= dot.y <= height]
    crisp = sum(dot.roundness >= CRISP for dot in found)
    if len(found) > MOST_CITIES or crisp < len(found) * LEAST_CRISP_SHARE:
        return (), ()
    lines = find_lines(picture, found)
    joined = len({end for line in lines for end in (line.one, line.other)})
    if crisp < len(found) * SURELY_CRISP_SHARE and joined < len(found) * LEAST_JOINED_SHARE:
        return (), ()
    return found, lines
