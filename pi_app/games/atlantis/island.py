"""The island: pages on a square grid, each attached to an earlier one."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct

FIRST_DIFFICULTY = 5
DIFFICULTY_STEP = 5

Cell = tuple[int, int]


class Edge(StrEnum):
    RIGHT = "right"
    BELOW = "below"
    LEFT = "left"
    ABOVE = "above"

    def of(self, cell: Cell) -> Cell:
        across, down = _STEPS[self]
        return cell[0] + across, cell[1] + down


_STEPS = {Edge.RIGHT: (1, 0), Edge.BELOW: (0, 1), Edge.LEFT: (-1, 0), Edge.ABOVE: (0, -1)}


class Page(Struct, frozen=True):
    """A page of an island or a Log. Its value is 0 until it is first taken as a souvenir."""

    label: str
    value: int = 0


class PlacedPage(Page, frozen=True):
    cell: Cell = (0, 0)
    attached_to: str | None = None


class Island(Struct, frozen=True):
    """The current island, which has no pages until the Captain plays one. The first page names it."""

    difficulty: int = FIRST_DIFFICULTY
    pages: tuple[PlacedPage, ...] = ()

    @property
    def removable(self) -> tuple[PlacedPage, ...]:
        with_attachments = {page.attached_to for page in self.pages}
        return tuple(page for page in self.pages[1:] if page.label not in with_attachments)

    def page(self, label: str) -> PlacedPage | None:
        return next((page for page in self.pages if page.label == label), None)

    def exposed(self, page: PlacedPage) -> list[Edge]:
        taken = {other.cell for other in self.pages}
        return [edge for edge in Edge if edge.of(page.cell) not in taken]

    def bordering(self, cell: Cell) -> tuple[str, ...]:
        beside = {edge.of(cell) for edge in Edge}
        return tuple(page.label for page in self.pages if page.cell in beside)

    def most_compact_edge(self) -> tuple[PlacedPage, Edge]:
        """The exposed edge that keeps the island compact, on the newest page that has one there."""

        def distance_from_centre(spot: tuple[PlacedPage, Edge]) -> float:
            across, down = spot[1].of(spot[0].cell)
            # A shared screen is wider than it is tall.
            return (across - 0.4) ** 2 + 1.5 * (down - 0.3) ** 2

        return min(
            ((page, edge) for page in reversed(self.pages) for edge in self.exposed(page)), key=distance_from_centre
        )

    def souvenir(self, page: PlacedPage) -> Page:
        return Page(page.label, page.value or len(self.pages) - 1)
