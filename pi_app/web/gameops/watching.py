"""The GameOps page, which is the same on a table as on the console."""

from __future__ import annotations

from typing import Annotated

from flask import Blueprint, Response, abort, request
from msgspec import Meta, Struct

from pi_app.gameops.alerts import LONGEST_NOTE, Note
from pi_app.gameops.watch import MOST_OPEN_ALERTS, Watch
from pi_app.games.interface import Role
from pi_app.web.access import allow, caller
from pi_app.web.gameops import STAFF
from pi_app.web.gameops.glances import Glances
from pi_app.web.replies import body, json_reply, page
from pi_app.web.site import gate


class Named(Struct, forbid_unknown_fields=True):
    table: str


class Receipt(Named):
    keys: Annotated[list[str], Meta(max_length=MOST_OPEN_ALERTS)]


class Acknowledgement(Receipt):
    note: Note = ""


def routes(watch: Watch, *, console: bool) -> Blueprint:
    blueprint = Blueprint("gameops", __name__)
    glances = Glances(watch)

    @blueprint.get("/gameops")
    @allow(*STAFF)
    def home() -> str:
        data = {"role": caller().role, "console": console, "longestNote": LONGEST_NOTE}
        return page("GameOps", "gameops/watch.js", "gameops/gameops.css", "gameops/watch.css", **data)

    @blueprint.get("/gameops/live")
    @allow(*STAFF)
    def live() -> Response:
        return gate().streams.live("gameops", glances.document)

    @blueprint.get("/gameops/detail")
    @allow(*STAFF)
    def detail() -> Response:
        name = request.args.get("table")
        tile = next((tile for tile in watch.overview().tables if name in (tile.name, None)), None)
        if tile is None:
            abort(404, "No such table has been heard.")
        return json_reply({"vitals": tile.vitals, "returning": tile.returning, "bulletin": watch.bulletin(tile.name)})

    @blueprint.post("/gameops/receive")
    @allow(Role.GAMEOPS)
    def receive() -> Response:
        receipt = body(Receipt)
        watch.receive(receipt.table, receipt.keys)
        return json_reply({"ok": True})

    @blueprint.post("/gameops/acknowledge")
    @allow(Role.GAMEOPS)
    def acknowledge() -> Response:
        answer = body(Acknowledgement)
        watch.acknowledge(answer.table, dict.fromkeys(answer.keys, answer.note.strip()))
        return json_reply({"ok": True})

    @blueprint.get("/metrics")
    @allow(*STAFF)
    def metrics() -> Response:
        from pi_app.gameops.metrics import exposition

        return Response(exposition(watch), content_type="text/plain; version=0.0.4; charset=utf-8")

    return blueprint
