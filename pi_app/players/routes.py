"""The players' pages: their own, a phone as a seat, and the public display."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from flask import Response, abort, redirect, request
from msgspec import Struct
from werkzeug.wrappers import Response as AnyResponse

from pi_app.api.map import MapCache
from pi_app.games.interface import SEATS, Role
from pi_app.games.names import Names
from pi_app.games.ports import SeatPort, ShownScreen
from pi_app.players.own_page import OwnPages
from pi_app.players.passes import PassStore
from pi_app.players.seating import QueueView, Seating
from pi_app.table.seats import Room, Seats
from pi_app.web.access import STAFF, Access, caller
from pi_app.web.addresses import address_to_share, qr_picture
from pi_app.web.keys import change_seat_keys, sign_in_path
from pi_app.web.routing import body, get, json_reply, ok, page, post
from pi_app.web.streams import Streams

# These requests need no body, but a page sends an empty object.
NO_BODY = 1024


class SeatPress(Struct):
    revision: int
    option: str
    text: str | None = None


class SeatDocument(Struct, frozen=True):
    """What a seat's phone is sent. `view` is the game's view for that seat."""

    game: str
    title: str
    shown: ShownScreen
    view: object


class DisplayDocument(Struct, frozen=True):
    """What the public display is sent. `chart` is the version of the map, and `announcer` has what refs announce."""

    game: str
    title: str
    view: object
    chart: str
    announcer: Struct
    queue: QueueView


class PassCode(Struct, frozen=True):
    address: str
    picture: str
    number: str


@dataclass
class SeatRoutes:
    """A phone has the same menus as its seat's box, and that seat's view of the game."""

    seats: Seats
    room: Room
    streams: Streams

    @get("/seat/<int:seat>", Role.SEAT, Role.REF)
    def seat_page(self, seat: int) -> str:
        self._port(seat)
        return page(f"Seat {seat}", "seat/seat.js", "seat/seat.css", seat=seat, by_pass=bool(caller().character))

    @get("/api/seats/<int:seat>", Role.SEAT, Role.REF)
    def shown(self, seat: int) -> Response:
        return json_reply(self._port(seat).shown())

    @post("/api/seats/<int:seat>", Role.SEAT, Role.REF)
    def press(self, seat: int) -> Response:
        port, pressed = self._port(seat), body(SeatPress)
        return json_reply(port.press(pressed.revision, pressed.option, pressed.text))

    @get("/api/seats/<int:seat>/live", Role.SEAT, Role.REF)
    def live(self, seat: int) -> Response:
        return self.streams.live(f"seat{seat}", partial(self._document, self._port(seat), seat))

    def _port(self, seat: int) -> SeatPort:
        return self.seats.port(_existing(seat), "ref" if caller().role is Role.REF else "phone", caller().character)

    def _document(self, port: SeatPort, seat: int) -> SeatDocument:
        game, view = self.room.view(seat)
        return SeatDocument(game.name, game.title, port.shown(), view)


@dataclass
class PlayerRoutes:
    """What a pass opens: the character's own page, a free seat and the queue."""

    seating: Seating
    pages: OwnPages
    access: Access
    streams: Streams

    @get("/player", Role.PLAYER)
    def own_page(self) -> str:
        return page(_character(), "public/player/page.js", "public/player/player.css")

    @get("/sit/<int:seat>", Role.PUBLIC)
    def seat_card(self, seat: int) -> AnyResponse | str:
        """Where a seat's card leads. It changes nothing, since a phone may open a link that nobody tapped."""
        held = self.access.credentials()
        if any(actor.seat == seat for actor in held):
            return redirect(f"/seat/{seat}")
        if any(actor.role is Role.PLAYER for actor in held):
            return redirect(f"/player?seat={_existing(seat)}")
        return page(f"Seat {_existing(seat)}", "public/player/no-pass.js", seat=seat)

    @get("/api/player", Role.PLAYER)
    def document(self) -> Response:
        return json_reply(self.pages.document(_character()))

    @get("/api/player/live", Role.PLAYER)
    def live(self) -> Response:
        return self.streams.live(f"player {_character()}", partial(self.pages.document, _character()))

    @post("/api/seats/<int:seat>/sit", Role.PLAYER, limit=NO_BODY)
    def sit(self, seat: int) -> Response:
        self.seating.sit(_character(), _existing(seat), caller())
        return self.document()

    @post("/api/seats/<int:seat>/leave", Role.PLAYER, limit=NO_BODY)
    def leave(self, seat: int) -> Response:
        self.seating.leave(_character(), _existing(seat), caller())
        return self.document()

    @post("/api/queue/join", Role.PLAYER, limit=NO_BODY)
    def join_queue(self) -> Response:
        self.seating.join_queue(_character(), caller())
        return self.document()

    @post("/api/queue/leave", Role.PLAYER, limit=NO_BODY)
    def leave_queue(self) -> Response:
        self.seating.leave_queue(_character(), caller())
        return self.document()


@dataclass
class PassRoutes:
    """The refs' side of passes and the queue. `host` is the address that the table listens on."""

    passes: PassStore
    seating: Seating
    access: Access
    host: str
    data: Path

    @get("/api/passes", Role.REF)
    def all_passes(self) -> Response:
        return json_reply(self.passes.issue())

    @get("/ref/pass", Role.REF)
    def code(self) -> Response:
        issued = self.passes.issue()
        own = issued[Names("character", issued).find(request.args.get("character", ""))]
        address = address_to_share(request.host_url, self.host, self.access.staff_networks)
        return json_reply(PassCode(address, qr_picture(address + sign_in_path(own.key)), own.number))

    @get("/api/queue", *STAFF)
    def queue(self) -> Response:
        return json_reply(self.seating.queue())

    @post("/ref/seat-keys", Role.REF, limit=NO_BODY)
    def change_seat_keys(self) -> Response:
        change_seat_keys(self.data, self.access.keys)
        return ok()


def _character() -> str:
    return str(caller().character)


def _existing(seat: int) -> int:
    return seat if seat in SEATS else abort(404, f"The seats are numbered {SEATS[0]} to {SEATS[-1]}.")


@dataclass
class DisplayRoutes:
    room: Room
    seating: Seating
    maps: MapCache
    announcer: Callable[[], Struct]
    streams: Streams

    @get("/display", Role.PUBLIC)
    def display_page(self) -> str:
        return page("The table", "public/display.js", "public/queue.css")

    @get("/public/live", Role.PUBLIC)
    def live(self) -> Response:
        return self.streams.live("public", self._document)

    def _document(self) -> DisplayDocument:
        game, view = self.room.view()
        return DisplayDocument(game.name, game.title, view, self.maps.version(), self.announcer(), self.seating.queue())
