"""A phone as a seat: the same menus as its box, and that seat's view of the game."""

from __future__ import annotations

from functools import partial

from flask import Blueprint, Response, abort
from msgspec import Struct

from pi_app.games.interface import SEATS, Role
from pi_app.games.ports import SeatPort
from pi_app.web.access import allow, caller
from pi_app.web.replies import body, json_reply, page
from pi_app.web.site import Site, site

blueprint = Blueprint("seat", __name__)


class Press(Struct):
    revision: int
    option: str
    text: str | None = None


@blueprint.get("/seat/<int:seat>")
@allow(Role.SEAT, Role.REF)
def seat_page(seat: int) -> str:
    _port(seat)
    return page(f"Seat {seat}", "seat/seat.js", "seat/seat.css", seat=seat)


@blueprint.get("/api/seats/<int:seat>")
@allow(Role.SEAT, Role.REF)
def shown(seat: int) -> Response:
    return json_reply(_port(seat).shown())


@blueprint.post("/api/seats/<int:seat>")
@allow(Role.SEAT, Role.REF)
def press(seat: int) -> Response:
    port, pressed = _port(seat), body(Press)
    return json_reply(port.press(pressed.revision, pressed.option, pressed.text))


@blueprint.get("/api/seats/<int:seat>/live")
@allow(Role.SEAT, Role.REF)
def live(seat: int) -> Response:
    return site().streams.live(f"seat{seat}", partial(_document, site(), _port(seat), seat))


def _port(seat: int) -> SeatPort:
    if seat not in SEATS:
        abort(404, f"The seats are numbered {SEATS[0]} to {SEATS[-1]}.")
    return site().seats.port(seat, "ref" if caller().role is Role.REF else "phone")


def _document(site: Site, port: SeatPort, seat: int) -> object:
    game, view = site.stage.view(seat)
    return {"game": game.name, "title": game.title, "shown": port.shown(), "view": view}
