"""A character sheet: four Cornerstones with traits between them, a Log, and the Globe."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from pi_app.games.atlantis.island import Page

FIRST_CORNERSTONES = ("Talents", "Knowledges", "Gear", "Tricks")
# Corners run clockwise from the top left. A side has the number of the corner that it runs clockwise from.
CORNERS = (1, 2, 3, 4)
QUARTERS = 4
ROWS = 5
POINTS_PER_ROW = 5
POINTS_PER_QUARTER = ROWS * POINTS_PER_ROW
MAX_TRAIT_VALUE = 5
QUARTER_MEANINGS = {1: "claimed destination", 2: "apparent reason", 3: "believed purpose", 4: "suspected purpose"}

# One point of the Globe, as its quarter's number and its row's index.
Tick = tuple[int, int]


def neighbours(corner: int) -> tuple[int, int]:
    """The next corner clockwise, and the next the other way."""
    return corner % 4 + 1, (corner - 2) % 4 + 1


class Cornerstone(Struct, frozen=True):
    """A corner of the sheet. It is `transformed` if it has been covered since the last unlock."""

    label: str
    value: int = 0
    transformed: bool = False


class Block(Struct, frozen=True):
    side: int
    index: int


class Trait(Struct, frozen=True):
    """A trait on the sheet. `corner` is the Cornerstone that it was built off."""

    label: str
    value: int
    corner: int
    block: Block


class Quarter(Struct, frozen=True):
    """A quarter of the Globe. `rows` holds the points spent from each row."""

    label: str
    rows: tuple[int, ...] = (0,) * ROWS

    @property
    def blank_rows(self) -> int:
        return self.rows.count(0)

    @property
    def points(self) -> int:
        return POINTS_PER_QUARTER - sum(self.rows)


class Sheet(Struct, frozen=True):
    """The Globe holds only labelled quarters, so no other can be spent or tapped. The Log's top page is its last."""

    blocks_per_side: int
    corners: dict[int, Cornerstone] = {}
    traits: tuple[Trait, ...] = ()
    globe: dict[int, Quarter] = {}
    log: tuple[Page, ...] = ()

    @property
    def points(self) -> int:
        return sum(quarter.points for quarter in self.globe.values())

    @property
    def blank_blocks(self) -> int:
        return len(CORNERS) * self.blocks_per_side - len(self.traits)

    @property
    def transformed(self) -> int:
        return sum(corner.transformed for corner in self.corners.values())

    def next_block(self, corner: int, toward: int) -> Block | None:
        """The first blank block outward from a Cornerstone, on the side that it shares with a neighbour."""
        indices = range(self.blocks_per_side)
        side, outward = (corner, indices) if toward == neighbours(corner)[0] else (toward, indices[::-1])
        taken = {trait.block for trait in self.traits}
        return next((block for index in outward if (block := Block(side, index)) not in taken), None)

    def ends(self, trait: Trait) -> tuple[int, ...]:
        """The Cornerstones that a trait, written or about to be, may be used off. The more valuable comes first."""
        side = trait.block.side
        filled = {other.block for other in self.traits if other.block.side == side} | {trait.block}
        if len(filled) < self.blocks_per_side:
            return (trait.corner,)
        ends = (side, neighbours(side)[0])
        return tuple(sorted(ends, key=lambda end: (-self.corners[end].value, end != trait.corner)))

    def ticks_for(self, points: int, first: int | None = None) -> tuple[Tick, ...]:
        """Where to spend points from: quarter `first`, then begun rows (which cannot be tapped), then the oldest."""
        unspent = sorted(
            (number != first, spent == 0, number, row)
            for number, quarter in self.globe.items()
            for row, spent in enumerate(quarter.rows)
            for _ in range(POINTS_PER_ROW - spent)
        )
        return tuple((number, row) for _, _, number, row in unspent[:points])

    def ticked(self, ticks: tuple[Tick, ...]) -> Sheet:
        globe = {
            number: replace(each, rows=tuple(spent + ticks.count((number, row)) for row, spent in enumerate(each.rows)))
            for number, each in self.globe.items()
        }
        return replace(self, globe=globe)

    def with_trait(self, trait: Trait) -> Sheet:
        return replace(self, traits=(*(other for other in self.traits if other.block != trait.block), trait))
