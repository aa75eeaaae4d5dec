"""The ref's page, and the desk behind it."""

from __future__ import annotations

import base64
import hashlib
import re
import zlib
from functools import partial

import msgspec
from flask import Blueprint, Response, render_template
from msgspec import Struct

from pi_app.games.attunement.desk import Choice
from pi_app.games.attunement.game import GAME
from pi_app.games.interface import SEATS, Role
from pi_app.web.access import allow, caller
from pi_app.web.replies import body, json_reply, page
from pi_app.web.site import Site, site

SHEET_KEPT_SECONDS = 365 * 24 * 3600

blueprint = Blueprint("attunement", __name__)


class Confirmation(Struct, forbid_unknown_fields=True):
    choice: Choice
    override: bool = False
    prepaid: bool = False


class Promotion(Struct, forbid_unknown_fields=True):
    city: str


@blueprint.get("/ref")
@allow(Role.REF)
def ref_page() -> str:
    return page("Ref", "ref/ref.js", "ref/ref.css")


@blueprint.get("/ref/sheet")
@allow(Role.REF)
def paper_sheet() -> Response:
    """An empty frame that the phone keeps in its cache, and fills from its own storage when the Pi is off."""
    response = Response(render_template("sheet.html"))
    script = re.findall("<script>(.*)</script>", response.get_data(as_text=True), re.DOTALL)[0]
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; frame-ancestors 'self'"
    response.headers.update(
        {"Cache-Control": f"private, max-age={SHEET_KEPT_SECONDS}", "Content-Security-Policy": policy}
    )
    return response


@blueprint.get("/ref/live")
@allow(Role.REF)
def live() -> Response:
    return site().streams.live("ref", partial(_document, site()))


@blueprint.get("/api/board")
@allow(Role.REF, Role.GAMEOPS)
def board() -> Response:
    return json_reply(site().table.snapshot.state(GAME).board)


@blueprint.get("/api/desk")
@allow(Role.REF)
def agenda() -> Response:
    return json_reply(site().desk.agenda())


@blueprint.post("/api/proposals/<proposal>/confirm")
@allow(Role.REF)
def confirm(proposal: str) -> Response:
    asked = body(Confirmation)
    answer = site().desk.confirm(proposal, asked.choice, caller(), override=asked.override, prepaid=asked.prepaid)
    return json_reply(answer)


@blueprint.post("/api/proposals/<proposal>/decline")
@allow(Role.REF)
def decline(proposal: str) -> Response:
    site().desk.decline(proposal, caller())
    return json_reply(site().desk.agenda())


@blueprint.post("/api/chores/promote")
@allow(Role.REF)
def promote() -> Response:
    site().desk.promote(body(Promotion).city)
    return json_reply(site().desk.agenda())


def _document(site: Site) -> object:
    table = site.table
    snapshot, desk = table.snapshot, site.desk.agenda()
    state, undo = snapshot.state(GAME), table.next_undo(snapshot, GAME.name)
    return {
        "seq": snapshot.seq,
        "opened_at_seq": table.opened_at_seq,
        "view": GAME.ref_view(state, table.clock.now()),
        "undo": undo and {"seq": undo.seq, "summary": undo.summary},
        "proposals": desk.proposals,
        "chores": desk.chores,
        "stories": [
            {"game": game.name, "title": game.title}
            for game in dict.fromkeys(table.on_stage(snapshot, seat) for seat in (None, *SEATS))
            if game is not GAME
        ],
        "trouble": table.trouble,
        "health": [check() for check in site.health],
        "tools": site.tools,
        "chart": site.charts.current().chart.version,
        "board": zlib.crc32(msgspec.json.encode(state.board)),
    } | {name: report() for name, report in site.reports.items()}
