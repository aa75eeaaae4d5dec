"""The ref's page from which the printable kit is downloaded."""

from __future__ import annotations

import io

from flask import Blueprint, Response, abort, request, send_file
from msgspec.structs import replace

from pi_app.games.attunement.game import GAME
from pi_app.games.interface import Role
from pi_app.printing.kit import ITEMS, Order, paper_for
from pi_app.printing.paper import map_size, sticker_size
from pi_app.printing.press import Press
from pi_app.web.access import allow
from pi_app.web.codes import address_for
from pi_app.web.keys import HOLDERS, Keys
from pi_app.web.replies import page
from pi_app.web.site import site


def printing_routes(press: Press) -> Blueprint:
    blueprint = Blueprint("printing", __name__, url_prefix="/ref/print")
    blueprint.get("")(printing_page)

    @blueprint.get("/<item>.pdf")
    @allow(Role.REF)
    def download(item: str) -> Response:
        if item not in ITEMS:
            abort(404, f"The kit has {', '.join(ITEMS)}.")
        table, paper = site().table, paper_for(item, request.args.get("paper"))
        state = table.snapshot.state(GAME)
        order = Order.of(item, paper, state, table.journal.files(*state.printed.artwork.digests))
        if item == "seats":
            order = replace(order, links=seat_links(site().keys, address_for(players=True)))
        reply = send_file(io.BytesIO(press.run(order)), as_attachment=True, download_name=f"{item}-{paper}.pdf")
        reply.headers["Cache-Control"] = "no-store"
        return reply

    return blueprint


def seat_links(keys: Keys, address: str) -> dict[int, str]:
    return {actor.seat: address + keys.sign_in_path(holder) for holder, actor in HOLDERS.items() if actor.seat}


@allow(Role.REF)
def printing_page() -> str:
    board = site().table.snapshot.state(GAME).printed
    return page(
        "Print",
        "ref/printing/page.js",
        board=board.name,
        size=[round(side) for side in map_size(board)],
        sticker=round(sticker_size(board)),
        address=address_for(players=True),
    )
