"""The ref's page, the desk behind it, and the QR codes with which a ref signs others in."""

from __future__ import annotations

import base64
import hashlib
import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import msgspec
from flask import Response, abort, render_template, request
from msgspec import Struct

from pi_app.api.map import MapCache
from pi_app.api.routes import receipt_reply
from pi_app.base.health import Health, HealthChecks
from pi_app.games.attunement.commands import Seq
from pi_app.games.attunement.desk import Choice, Chore, Proposal
from pi_app.games.attunement.game import GAME
from pi_app.games.attunement.ref_view import RefView
from pi_app.games.interface import SEATS, Actor, Role
from pi_app.refs.desk import RefDesk
from pi_app.table.table import Table
from pi_app.web.access import STAFF, Access, caller
from pi_app.web.addresses import address_to_share, qr_picture
from pi_app.web.keys import HOLDERS, sign_in_path
from pi_app.web.routing import FOR_A_YEAR, Tool, body, get, json_reply, page, post
from pi_app.web.streams import Streams


class NextUndo(Struct, frozen=True):
    seq: int
    summary: str
    actor: Actor | None


class StoryInPlay(Struct, frozen=True):
    game: str
    title: str


class RefDocument(Struct, frozen=True):
    """`chart` and `board` change when the map and the board do, which the page fetches apart.

    `alerts` says how far each open card's alert has got on its way to GameOps, by the card's seq. `gameops` has
    their messages and who is watching, and `display` what has been announced there.
    """

    seq: int
    opened_at_seq: int
    view: RefView
    undo: NextUndo | None
    proposals: list[Proposal]
    handlers: Mapping[str, str]
    chores: list[Chore]
    wonder_chores: list[str]
    stories: list[StoryInPlay]
    trouble: str | None
    health: list[Health]
    tools: Sequence[Tool]
    chart: str
    board: int
    alerts: Mapping[int, Struct]
    gameops: Struct
    display: Struct


class Confirmation(Struct, forbid_unknown_fields=True):
    choice: Choice
    override: bool = False
    prepaid: bool = False
    since: Seq | None = None


class Handling(Struct, forbid_unknown_fields=True):
    take_over: bool = False


class Promotion(Struct, forbid_unknown_fields=True):
    city: str


class SignInCode(Struct, frozen=True):
    address: str
    link: str
    picture: str
    pin: str | None


@dataclass
class RefPageRoutes:
    table: Table
    desk: RefDesk
    maps: MapCache
    checks: HealthChecks
    tools: Sequence[Tool]
    alerts_on_cards: Callable[[], Mapping[int, Struct]]
    gameops: Callable[[], Struct]
    display: Callable[[], Struct]
    streams: Streams

    @get("/ref", Role.REF)
    def ref_page(self) -> str:
        return page(
            "Ref", "ref/ref.js", "ref/ref.css", "ref/record/record.css", "ref/setup/prompt.css", name=caller().name
        )

    @get("/ref/sheet", Role.REF)
    def paper_sheet(self) -> Response:
        """An empty frame that the phone keeps in its cache, and fills from its own storage when the Pi is off."""
        html = render_template("sheet.html")
        script = re.findall("<script>(.*)</script>", html, re.DOTALL)[0]
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        policy = f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; frame-ancestors 'self'"
        return Response(html, headers={"Cache-Control": FOR_A_YEAR, "Content-Security-Policy": policy})

    @get("/ref/live", Role.REF)
    def live(self) -> Response:
        return self.streams.live("ref", self._document)

    @get("/api/board", *STAFF)
    def board(self) -> Response:
        return json_reply(self.table.snapshot.state(GAME).board)

    def _document(self) -> RefDocument:
        table = self.table
        snapshot, agenda = table.snapshot, self.desk.agenda()
        state, undo = snapshot.state(GAME), table.next_undo(snapshot, GAME.name)
        in_play = dict.fromkeys(table.active_game(snapshot, seat) for seat in (None, *SEATS))
        return RefDocument(
            seq=snapshot.seq,
            opened_at_seq=table.opened_at_seq,
            view=GAME.ref_view(state, table.clock.now()),
            undo=NextUndo(undo.seq, undo.summary, undo.actor) if undo else None,
            proposals=agenda.proposals,
            handlers=agenda.handlers,
            chores=agenda.chores,
            wonder_chores=agenda.wonder_chores,
            stories=[StoryInPlay(game.name, game.title) for game in in_play if game is not GAME],
            trouble=table.trouble,
            health=self.checks.all(),
            tools=self.tools,
            chart=self.maps.version(),
            board=zlib.crc32(msgspec.json.encode(state.board)),
            alerts=self.alerts_on_cards(),
            gameops=self.gameops(),
            display=self.display(),
        )


@dataclass
class DeskRoutes:
    desk: RefDesk

    @get("/api/desk", Role.REF)
    def agenda(self) -> Response:
        return json_reply(self.desk.agenda())

    @post("/api/proposals/<proposal>/confirm", Role.REF)
    def confirm(self, proposal: str) -> Response:
        asked = body(Confirmation)
        return receipt_reply(
            self.desk.confirm(
                proposal, asked.choice, caller(), override=asked.override, prepaid=asked.prepaid, since=asked.since
            )
        )

    @post("/api/proposals/<proposal>/handle", Role.REF)
    def handle(self, proposal: str) -> Response:
        self.desk.handle(proposal, caller(), take_over=body(Handling).take_over)
        return self.agenda()

    @post("/api/proposals/<proposal>/release", Role.REF)
    def release(self, proposal: str) -> Response:
        self.desk.release(proposal, caller())
        return self.agenda()

    @post("/api/proposals/<proposal>/decline", Role.REF)
    def decline(self, proposal: str) -> Response:
        self.desk.decline(proposal, caller())
        return self.agenda()

    @post("/api/chores/promote", Role.REF)
    def promote(self) -> Response:
        self.desk.promote(body(Promotion).city)
        return self.agenda()


@dataclass
class SignInCodeRoutes:
    """`host` is the address that the table listens on."""

    access: Access
    host: str

    @get("/ref/codes/<holder>", Role.REF)
    def code(self, holder: str) -> Response:
        keys = self.access.keys
        if holder != "display" and holder not in HOLDERS:
            abort(404, f"Codes are for display, {', '.join(HOLDERS)}.")
        address = address_to_share(
            request.host_url, self.host, () if holder in keys.pins else self.access.staff_networks
        )
        link = address + ("/display" if holder == "display" else self._sign_in_path(holder))
        return json_reply(SignInCode(address, link, qr_picture(link), keys.pins.get(holder)))

    def _sign_in_path(self, holder: str) -> str:
        """A seat's code lasts for one sitting, unless it is asked for as `lasting`, for a device that stays there."""
        seat, players = HOLDERS[holder].seat, self.access.player_keys
        if seat and players and "lasting" not in request.args:
            return sign_in_path(players.sitting_key(seat))
        return self.access.keys.sign_in_path(holder)
