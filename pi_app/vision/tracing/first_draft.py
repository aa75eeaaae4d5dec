"""From a photo of the bare map to a tracing's first draft."""

from __future__ import annotations

from statistics import median

from pi_app.boards.artwork import STICKERS_ACROSS
from pi_app.boards.folder import MOST_CITIES
from pi_app.boards.tracing.draft import Dot, Draft, Stroke
from pi_app.games.attunement.board import Board
from pi_app.vision.pictures import Picture
from pi_app.vision.tracing.dots import find_dots
from pi_app.vision.tracing.ink import find_lines
from pi_app.vision.tracing.paint import find_paints

# A photo is shrunk to this before it is traced, and kept at that size as the board's picture.
LONGEST_SIDE = 2560
# A sticker hides its dot with room to spare. The ref corrects this guess.
STICKER_IN_RADII = 3.5


def first_draft(picture: Picture, listed: Board) -> Draft:
    """Dots with no names. A picture with no dots, or far too many, gives an empty draft."""
    height, width = picture.shape[:2]
    found = [dot for dot in find_dots(picture) if 0 <= dot.x <= width and 0 <= dot.y <= height]
    if not 0 < len(found) <= MOST_CITIES:
        return Draft("Our map", max(width, height) / STICKERS_ACROSS)
    paints = find_paints(picture, found, {name: each.colour for name, each in listed.magisteria.items()})
    return Draft(
        name="Our map",
        sticker_diameter=round(median(dot.radius for dot in found) * STICKER_IN_RADII),
        dots=tuple(
            Dot(index, round(dot.x, 1), round(dot.y, 1), magisterium=paint, claimable=dot.white)
            for index, (dot, paint) in enumerate(zip(found, paints, strict=True))
        ),
        routes=tuple(
            Stroke(one, other, "sea" if dashed else "land", bend)
            for one, other, dashed, bend in find_lines(picture, found)
        ),
    )
