"""The ref's page from which the printable kit is downloaded."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from flask import Response, abort, request
from msgspec.structs import replace

from pi_app.games.attunement.game import GAME
from pi_app.games.interface import Role
from pi_app.games.names import Names
from pi_app.pdf.maker import PdfMaker
from pi_app.printing.geometry import map_size, sticker_size
from pi_app.printing.kit import ITEMS, KitItem, paper_for
from pi_app.table.table import Table
from pi_app.web.access import Access
from pi_app.web.addresses import address_to_share
from pi_app.web.keys import Pass
from pi_app.web.routing import Tool, download, get, page

TOOL = Tool("Print", "/ref/print", "The map, stickers, skill slips, passes, seat cards and your crib", "setup")


@dataclass
class PrintingRoutes:
    """The print page and its PDFs. `host` is the address that the table listens on."""

    table: Table
    pdfs: PdfMaker
    access: Access
    host: str
    passes: Callable[[], dict[str, Pass]]

    @get(TOOL.href, Role.REF)
    def printing_page(self) -> str:
        board = self.table.snapshot.state(GAME).printed
        return page(
            "Print",
            "ref/printing/page.js",
            board=board.name,
            size=[round(side) for side in map_size(board)],
            sticker=round(sticker_size(board)),
            address=self._players_address(),
        )

    @get("/ref/print/<item>.pdf", Role.REF)
    def pdf(self, item: str) -> Response:
        if item not in ITEMS:
            abort(404, f"The kit has {', '.join(ITEMS)}.")
        state, paper = self.table.snapshot.state(GAME), paper_for(item, request.args.get("paper"))
        job = KitItem.of(item, paper, state, self.table.journal.files(*state.printed.artwork.digests))
        if item in ("seats", "passes"):
            job = replace(job, address=self._players_address(), passes=self.passes() if item == "passes" else {})
        if item == "passes" and (typed := request.args.get("character")):
            name = Names("character", job.passes).find(typed)
            job = replace(job, passes={name: job.passes[name]}, skills=state.character(name).skills)
        return download(f"{item}-{paper}.pdf", self.pdfs.make(job), "application/pdf")

    def _players_address(self) -> str:
        return address_to_share(request.host_url, self.host, self.access.staff_networks)
