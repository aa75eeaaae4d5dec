"""The printable kit: what there is to print, and making one item of it."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct

from pi_app.base.errors import Problem
from pi_app.games.attunement.board import Board
from pi_app.games.attunement.house_rules import HouseRules
from pi_app.games.attunement.state import State
from pi_app.pdf.paper import PAPERS, POSTER
from pi_app.web.keys import Pass

ITEMS = ("map", "stickers", "handout", "slips", "passes", "seats", "crib")


class KitItem(Struct, frozen=True):
    """The PDF job for one item. Only the crib may show a secret.

    The codes on seat cards and `passes` lead to `address`. With `skills`, a lone pass is printed with those slips.
    """

    item: str
    paper: str
    board: Board
    files: dict[str, bytes] = {}
    house_rules: HouseRules = HouseRules()
    address: str = ""
    passes: dict[str, Pass] = {}
    skills: tuple[str, ...] = ()

    @classmethod
    def of(cls, item: str, paper: str, state: State, files: Mapping[str, bytes]) -> KitItem:
        """The item for a game in play. The map is as first printed, which is what the camera expects."""
        if item == "map":
            return cls(item, paper, state.printed, dict(files))
        return cls(item, paper, state.board, house_rules=state.house_rules)

    def render(self) -> bytes:
        # Imported late, so that the service can name an item without loading fpdf.
        from pi_app.printing import crib, map_sheets, seat_cards, slips, stickers

        board, paper = self.board, self.paper
        return {
            "map": lambda: map_sheets.map_pdf(board, self.files, paper),
            "stickers": lambda: stickers.stickers_pdf(board, paper),
            "handout": lambda: slips.handout_pdf(paper),
            "slips": lambda: slips.slips_pdf(board, self.house_rules, paper),
            "passes": lambda: slips.passes_pdf(board, self.house_rules, self.passes, self.skills, self.address, paper),
            "seats": lambda: seat_cards.seat_cards_pdf(self.address, paper),
            "crib": lambda: crib.crib_pdf(board, self.house_rules, paper),
        }[self.item]()


def paper_for(item: str, asked: str | None) -> str:
    papers = [paper for paper in PAPERS if item == "map" or paper != POSTER]
    if asked and asked not in papers:
        raise Problem(f"That paper is not one for the {item}. Choose from {', '.join(papers)}.")
    return asked or (POSTER if item == "map" else "a4")
